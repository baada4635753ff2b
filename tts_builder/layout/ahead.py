"""Composing faces on another core, before they are asked for."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import BinaryIO

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Compose
from tts_builder.layout.display_list import Drawing, LayerSource
from tts_builder.model.game import Face
from tts_builder.work import forked_output

_FEWEST_FACES = 40  # Fewer are done before a second process has earned its cost.
_BATCH = 500  # Its faces share their words and layers, which both ends hold until it is over.


@contextmanager
def composing_ahead(compose: Compose, faces: Sequence[Face], report: Report) -> Iterator[Compose]:
    """Yield a function like `compose`, for a caller that will want `faces` in about this order.

    A face with a fault is composed again when it is wanted, so `report` is the same either way.
    """
    if len(faces) < _FEWEST_FACES:
        yield compose
        return

    def send(stream: BinaryIO) -> None:
        for start in range(0, len(faces), _BATCH):
            pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
            # A layer's spec holds functions, and serves only the preflight.
            pickler.dispatch_table = {LayerSource: lambda source: (LayerSource, source[:2])}
            for face in faces[start : start + _BATCH]:
                before = report.additions + report.notes
                drawing = compose(face)
                if report.is_over_budget:
                    return  # Later faces would be cut short without a word.
                pickler.dump(drawing if report.additions + report.notes == before else None)
                stream.flush()

    def receive(stream: BinaryIO) -> Iterator[tuple[Face, Drawing | None]]:
        with suppress(EOFError, pickle.UnpicklingError):  # The other process has stopped.
            for start in range(0, len(faces), _BATCH):
                unpickler = pickle.Unpickler(stream)
                yield from ((face, unpickler.load()) for face in faces[start : start + _BATCH])

    def composed(face: Face) -> Drawing:
        while id(face) in expected and (arrival := next(arrivals, None)):
            expected.remove(id(arrival[0]))
            ready[id(arrival[0])] = arrival[1]
        return ready.pop(id(face), None) or compose(face)

    expected, ready = set(map(id, faces)), dict[int, Drawing | None]()
    with forked_output(send) as stream:
        arrivals = receive(stream)
        yield composed
