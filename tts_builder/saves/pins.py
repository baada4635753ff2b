"""What a release fixed, so that later builds leave its cards' sheets and GUIDs alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tts_builder.model.game import Item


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

    def key_of(self, item: Item) -> str:
        """Return the key under which `item` was pinned: its own, or one that it had before."""
        former = (f"{item.component}/{old}" for old in item.former_ids)
        return next((key for key in (item.key, *former) if key in self.guids), item.key)
