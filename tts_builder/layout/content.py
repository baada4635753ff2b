"""Layers are composed in two steps: measured in the room that they have, then put in a box."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tts_builder.diagnostics import InputError
from tts_builder.geometry.boxes import Box
from tts_builder.layout.display_list import Node
from tts_builder.model.layer_values import Extent, Share
from tts_builder.model.layers import Layer

_SHRINK_STEP = 0.975  # Fixed steps let cards share the pictures of their words.
MIN_DRAFT_SCALE = 0.01


class Room(NamedTuple):
    width: float | None  # None lets the content decide, up to the most.
    height: float | None
    most_width: float
    most_height: float = math.inf
    shrink: float | None = None  # Set by a row or column that shrinks all its text together.
    is_forced: bool = False  # In a draft, `shrink` may go past each text's minimum.
    align: str | None = None
    may_hyphenate: bool = True  # Words too wide for it. A row or column tries shrinking first.


class Content(NamedTuple):
    width: float
    height: float
    place: Callable[[Box], Sequence[Node]]
    fits: bool = True
    least_scale: float = 1.0  # How far shrinking helps.
    texts: tuple[object, ...] = ()  # The `text` values in it, to name in messages.
    own_box: Box | None = None  # Of a shape given by points, from the corner of its place.

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height


def resolve(extent: Extent, whole: float) -> float | None:
    return extent.fraction * whole if isinstance(extent, Share) else extent


def filling(layer: Layer, room: Room) -> tuple[float, float]:
    """Return the size of a layer that has none of its own."""
    height = room.most_height if room.height is None else room.height
    if math.isinf(height):
        remedy = 'give it a size, such as [100%, 5], or "grow: true" in a column of a set height'
        raise InputError("this layer needs a height, as it lies in a column", layer.at(), remedy)
    return room.most_width if room.width is None else room.width, height


def in_proportion(room: Room, natural: tuple[float, float]) -> tuple[float, float]:
    """Return the size of a layer whose own size gives whatever its box leaves open."""
    width, height, aspect = room.width, room.height, natural[0] / natural[1]
    if width is None:
        width = natural[0] if height is None else height * aspect
    return width, width / aspect if height is None else height


def scales(first: float, least: float) -> Iterator[float]:
    """Yield `first`, and ever smaller scales down to exactly `least`."""
    scale = first
    while scale > least:
        yield scale
        scale *= _SHRINK_STEP if scale > 0.5 else _SHRINK_STEP**4
    yield least
