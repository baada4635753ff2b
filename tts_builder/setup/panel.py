"""The rows and words of the panel, for its XML template."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tts_builder.model.setup import Setup
from tts_builder.saves.urls import in_first_language, join_languages, split_languages
from tts_builder.setup.options import Setting, settings_of
from tts_builder.setup.words import PanelWords, shown_text

_WIDTH, _LINE, _GAP, _MARGIN = 320, 30, 6, 12
_BAR, _SETUP_BUTTON, _PLAY_BUTTON = 44, 40, 34  # Their heights in pixels.
_LETTERS_A_ROW = 30
_MAX_A_ROW, _MAX_ROWS = 5, 4
_ASKING = {"rows": 7, "row": 62, "frame": 100, "prompt": 46, "pages": 36}
_SHEET = {"frame": 170, "column": 76}
_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Not xml.sax.saxutils.escape, whose module imports all of urllib.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class Choice(NamedTuple):
    id: str
    label: str


class Question(NamedTuple):
    label: str
    rows: list[Sequence[Choice]]
    listed: int = 0  # The number of a setting that shows only its chosen value.


class Labels:
    """The labels that the script sets again on load.

    In static XML the game may show language tags, and entities such as &amp;, as they stand.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []

    def is_plain(self, text: str) -> bool:
        return text == attribute(in_first_language(text))

    def add(self, text: str) -> Choice:
        """Return the id that the label needs, if any, and what it shows until it is set."""
        if self.is_plain(text):
            return Choice("", text)
        self.texts.append(text)
        return Choice(f"ttsb_label_{len(self.texts)}", in_first_language(text))


def attribute(text: object) -> str:
    return _NOT_IN_XML.sub(" ", str(text)).translate(_ESCAPES)


def width_in_letters(text: str) -> int:
    """Letters of other scripts are about twice as wide."""
    return len(text) + sum(ord(letter) > 0x2E7F for letter in text)


def _values(setting: Setting, wording: PanelWords, row: int) -> list[Choice]:
    return [
        Choice(f"ttsb_option_{row}_{column}", wording.joined(f"option_{setting.option}_{value}"))
        for column, value in enumerate(setting.values, 1)
    ]


def is_long(setting: Setting, wording: PanelWords) -> bool:
    """Whether a setting shows only its chosen value, and the others on request."""
    if setting.seat or setting.member:
        return bool(setting.seat)
    return len(_rows(_values(setting, wording, 0))) > _MAX_ROWS


def _questions(wording: PanelWords) -> Iterator[Question]:
    counts = [Choice(f"ttsb_players_{count}", str(count)) for count in wording.game.players]
    yield Question(wording.joined("panel_players"), _rows(counts))
    numbered = enumerate(settings_of(wording.game), 1)
    for name, group in itertools.groupby(numbered, lambda pair: pair[1].option):
        settings, label = list(group), wording.joined(f"option_{name}")
        row, first = settings[0]
        if first.member:
            toggles = [
                Choice(f"ttsb_toggle_{row}", wording.joined(f"option_{name}_{setting.member}"))
                for row, setting in settings
            ]
            yield Question(label, _rows(toggles))
        elif not is_long(first, wording):
            yield Question(label, _rows(_values(first, wording, row)))
        else:
            for key in (f"option_{name}", *(f"option_{name}_{value}" for value in first.values)):
                wording.speak(key)
            if first.seat:
                yield Question(label, [[]])
            for row, setting in settings:
                own = wording.joined(f"seat_{setting.seat.lower()}") if setting.seat else label
                yield Question(own, [[]], row)


def panel_content(setup: Setup, wording: PanelWords, *, has_choices: bool) -> dict[str, Any]:
    questions = list(_questions(wording))
    lines = 1 + sum(len(question.rows) for question in questions)
    form = lines * (_LINE + _GAP) + _SETUP_BUTTON + _MARGIN
    buttons = [
        (number, wording.joined(f"button_{name}"))
        for number, (name, button) in enumerate(setup.buttons.items(), 1)
        if "panel" in button.outlets
    ]
    rows = len(buttons) + bool(setup.score)
    play = rows * (_PLAY_BUTTON + _GAP) - _GAP + _MARGIN if rows else 0
    heights = {"open": 2 * _BAR + form + play, "form": form, "play": play}
    return {
        "width": _WIDTH,
        "line": _LINE,
        "gap": _GAP,
        "margin": _MARGIN,
        "heights": {**heights, "line": _LINE + _GAP, "button": _PLAY_BUTTON + _GAP},
        "asking": _ASKING if has_choices else None,
        "sheet": _SHEET if setup.score else None,
        "labels": Labels(),
        "untagged": in_first_language,
        "title": join_languages({game.language: shown_text(game.name) for game in wording.shown}),
        "questions": questions,
        "buttons": buttons,
        "seats": [wording.joined(f"seat_{s.color.lower()}") for s in wording.game.table.seats],
        "score": [wording.joined(f"score_{name}") for name in setup.score],
        "word": wording.joined,
    }


def _rows(choices: list[Choice]) -> list[Sequence[Choice]]:
    """Split choices into even rows in which the longest label fits."""
    labels = (text for choice in choices for text in split_languages(choice.label).values())
    most = min(max(_LETTERS_A_ROW // (max(map(width_in_letters, labels)) + 2), 1), _MAX_A_ROW)
    size = math.ceil(len(choices) / math.ceil(len(choices) / most))
    return [choices[start : start + size] for start in range(0, len(choices), size)]
