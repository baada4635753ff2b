"""Our own words for players: in change notes, on swap sheets and on the players' page."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tts_builder.diagnostics import Report
from tts_builder.saves.urls import language_code

PREFIX = "notes_"  # Of their keys among a game's `words`, which outrank ours.


@cache
def shipped_words() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class NotesWords:
    def __init__(self, language: str, words: Mapping[str, str]) -> None:
        shipped, code = shipped_words(), language_code(language)
        self.language = language
        self._shipped = shipped.get(code) or shipped.get(code.partition("-")[0], {})
        self._own = {k.removeprefix(PREFIX): v for k, v in words.items() if k.startswith(PREFIX)}
        self.all = {**shipped["en"], "language": language, **self._shipped, **self._own}

    def __call__(self, key: str, **values: object) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), self.all[key])

    def tell_if_english(self, report: Report) -> None:
        if not self._shipped and not self._own:
            report.note(
                f"tts-builder has no words of its own in {self.language}, and uses English ones",
                None,
                f'give yours under "words", such as "{PREFIX}added"; the manual lists them',
            )
