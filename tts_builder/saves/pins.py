"""What a release fixed, so that later builds leave its cards' sheets and GUIDs alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Slot(NamedTuple):
    sheet: int
    cell: int


class Grid(NamedTuple):
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Pins:
    """Items are known by "<component>/<id>"."""

    slots: Mapping[str, Slot] = field(default_factory=dict)
    grids: Mapping[int, Grid] = field(default_factory=dict)
    guids: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def key_of(self, keys: Sequence[str]) -> str:
        """Return which of an item's keys, its own or one that it had before, was pinned."""
        return next((key for key in keys if key in self.guids), keys[0])
