"""A cache of pictures that holds no more than so many bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
_SMALL_BYTES = 256 * 1024
_ENTRY_BYTES = 1024
_MAX_SEEN = 8192


class ImageCache:
    """Drops what was used longest ago. Threads that want the same entry make it only once.

    A large entry is kept only when it is asked for a second time: most cards have art of their
    own, which would otherwise push out the frames and icons that they share. The latest such
    entry waits aside, since the four edges of a bleed ask for one picture in a row.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._bytes = most_bytes, 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._seen: set[int] = set()
        self._aside: dict[Hashable, Any] = {}
        self._making: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(
        self, key: Hashable, make: Callable[[], T], weigh: Callable[[T], int], *, keep: bool = False
    ) -> T:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                return entry[0]  # type: ignore[no-any-return]
            if key in self._aside:
                return self._aside[key]  # type: ignore[no-any-return]
            making = self._making.setdefault(key, threading.Lock())
        with making:
            if entry := self._entries.get(key):
                return entry[0]  # type: ignore[no-any-return]
            try:
                value = make()
                self._store(key, value, weigh(value) + _ENTRY_BYTES, keep)
            finally:
                with self._lock:
                    self._making.pop(key, None)
        return value

    def _store(self, key: Hashable, value: Any, size: int, keep: bool) -> None:
        with self._lock:
            if size > self._most_bytes // 2 or key in self._entries:
                return
            if not keep and size > _SMALL_BYTES and hash(key) not in self._seen:
                if len(self._seen) > _MAX_SEEN:
                    self._seen.clear()
                self._seen.add(hash(key))
                self._aside = {key: value}
                return
            self._entries[key] = value, size
            self._bytes += size
            while self._bytes > self._most_bytes:
                self._bytes -= self._entries.popitem(last=False)[1][1]
