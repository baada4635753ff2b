"""GUIDs that are unique in a save and the same on every build."""

import hashlib
import itertools
from collections.abc import Iterable

from tts_builder.model.game import Item
from tts_builder.saves.pins import Pins


class Guids:
    def __init__(self, pins: Pins, reserved: Iterable[str] = ()) -> None:
        self._pins = pins
        self._held = {guid for guids in pins.guids.values() for guid in guids}
        self._given = set(reserved)

    def for_name(self, name: str) -> str:
        """Return a free GUID that depends on `name` alone, unless two names collide."""
        for attempt in itertools.count():
            guid = hashlib.sha256(f"{name}\n{attempt}".encode()).hexdigest()[:6]
            if guid not in self._given and guid not in self._held:
                self._given.add(guid)
                break
        return guid

    def for_copies(self, item: Item) -> tuple[str, ...]:
        pinned = self._pins.guids.get(self._pins.key_of(item.keys), ())
        kept = [guid for guid in dict.fromkeys(pinned) if guid not in self._given][: item.count]
        self._given.update(kept)
        fresh = (self.for_name(f"{item.key}\n{copy}") for copy in range(len(kept), item.count))
        return (*kept, *fresh)
