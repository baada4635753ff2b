"""From a face to its drawing."""

import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, Span
from tts_builder.diagnostics.budget import FACE_SECONDS, OverBudgetError, budgeted
from tts_builder.diagnostics.faults import OVER_BUDGET
from tts_builder.geometry.boxes import Box
from tts_builder.layout.arranger import Arranger
from tts_builder.layout.display_list import Drawing, Node
from tts_builder.layout.overhang import overhang_warnings
from tts_builder.layout.scope import MAX_LAYERS_DRAWN, Job, LayerScope, TooManyLayersError, Usage
from tts_builder.layout.shape_layers import paint_in
from tts_builder.layout.text_layers import Typesetter
from tts_builder.model.colors import known_colors
from tts_builder.model.game import Face, Game
from tts_builder.model.layers import Layer
from tts_builder.source.files import ProjectFiles

Compose = Callable[[Face], Drawing]
_MOST_VARIANTS = 64  # Of one layer. Costs and icons recur; names and rules do not.


class _Composed(NamedTuple):
    layer: Layer  # Held so that its id, which is the key, is not used again.
    nodes: list[Node]
    usage: Usage


class Composer:
    """Composes the faces of one game in one language. Safe to use from several threads.

    Faults go to the report, and the drawing is as complete as they allow.
    """

    def __init__(
        self, game: Game, files: ProjectFiles, report: Report, *, draft: bool = False
    ) -> None:
        self._game, self._files, self._report, self._is_draft = game, files, report, draft
        self._arranger = Arranger(Typesetter(game.typography, files, game.language))
        # For each layer on each kind of face: by the names that it read, and then by their values.
        self._variants: dict[Hashable, dict[frozenset[str], dict[Hashable, _Composed]]] = {}

    def compose(self, face: Face, *, steady: bool = False) -> Drawing:
        """With `steady`, texts show the same number, deck size and version on every face."""
        with known_colors(self._game.typography.colors), budgeted(FACE_SECONDS, self._report):
            return self._compose(face, steady)

    def _compose(self, face: Face, steady: bool) -> Drawing:
        start, job = time.thread_time(), Job(self._game, face, self._files, self._is_draft)
        size = {"width": face.width_mm, "height": face.height_mm}
        given = {"words": self._game.words, "language": self._game.language}
        scope = LayerScope(job, {**given, **size, "face": size, "parent": size, **face.fields})
        if steady and face.running:
            scope.steady = scope.adding(
                {name: "1" if name == "version" else 1 for name in face.running}
            )
        background = None
        try:
            whole = Box(0, 0, face.width_mm, face.height_mm)
            background = paint_in(scope.get(face.layout.background), whole)
        except InputError as error:
            self._report.add(*error.diagnostics)
        except OverBudgetError:
            self._give_up(face, face.layout.at("background"))
        nodes: list[Node] = []
        total = Usage()
        for layer in face.layout.layers:
            try:
                composed = self._layer(layer, scope)
            except OverBudgetError:
                self._give_up(face, layer.at())
                break
            except TooManyLayersError:
                self._report.error(
                    f"{face.owner} draws more than {MAX_LAYERS_DRAWN:,} layers",
                    layer.at("repeat"),
                    "repeat less, or draw the pattern as an image",
                    cause=OVER_BUDGET,
                )
                break
            nodes += composed.nodes
            total.files |= composed.usage.files
            total.references |= composed.usage.references
            self._report.add(*composed.usage.faults)
        files, references = tuple(total.files), tuple(total.references.items())
        drawn = face.width_mm, face.height_mm, background, tuple(nodes)
        return Drawing(*drawn, files, references, face.owner, time.thread_time() - start)

    def _give_up(self, face: Face, span: Span | None) -> None:
        if not self._report.is_over_budget:
            self._report.add(*OverBudgetError(span=span).explained(face.owner).diagnostics)

    def _layer(self, layer: Layer, scope: LayerScope) -> _Composed:
        """Compose a layer, but only once for faces that agree in the fields that it reads."""
        job, face = scope.job, scope.job.face
        size = face.width_mm, face.height_mm
        variants = self._variants.setdefault((id(layer), size, bool(scope.steady)), {})
        for names, by_values in list(variants.items()):
            if known := by_values.get(_values(face, names)):
                job.spend(known.usage.layers)
                return known
        job.usage = usage = Usage()
        layers_left = job.layers_left
        nodes = self._arranger.place([layer], scope, size)
        if not usage.faults:  # Text that is too long has been reported.
            usage.faults += overhang_warnings(layer, nodes, scope)
        usage.layers = layers_left - job.layers_left
        # A fault names its item, and a reference depends on its component.
        is_shared = not usage.faults and not usage.references
        if is_static := is_shared and usage.names.isdisjoint(face.fields):
            nodes = [replace(node, is_static=True) for node in nodes]
        composed = _Composed(layer, nodes, usage)
        if is_static or (is_shared and sum(map(len, list(variants.values()))) < _MOST_VARIANTS):
            names = frozenset(usage.names)
            variants.setdefault(names, {})[_values(face, names)] = composed
        return composed


def _values(face: Face, names: frozenset[str]) -> Hashable:
    """With the file of each, beside which a picture that it names may lie."""
    fields, spans = face.fields, face.spans
    return frozenset(
        (name, repr(fields[name]), name in spans and spans[name].file)
        for name in names
        if name in fields
    )
