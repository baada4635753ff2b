"""How to read a card list, where guessing will not do."""

from typing import NamedTuple

NONE, ALL = "none", "all"


class TableOptions(NamedTuple):
    """Each is a flag for a lone table and, but for the last three, a key under `data`."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: str | None = None
    name: str | None = None
    count: str | None = None  # type: ignore[assignment]  # It hides tuple.count.
    skip: str | None = None
    where: str | None = None
    formatting: str | None = None
    grid: str | None = None
    template: str | None = None
    size: str | None = None
    fit: str | None = None

    @property
    def given(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value}


def is_word(option: str | None, word: str) -> bool:
    return (option or "").strip().lower() == word
