"""The rows and words of the panel, for its XML template."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tts_builder.model.setup import Setup
from tts_builder.saves.urls import join_languages, split_languages
from tts_builder.setup.words import PanelWords, shown_text

_WIDTH, _LINE, _GAP, _MARGIN = 320, 30, 6, 12
_BAR, _SETUP_BUTTON, _PLAY_BUTTON = 44, 40, 34  # Their heights in pixels.
_LETTERS_A_ROW = 30
_MAX_A_ROW = 5
_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Not xml.sax.saxutils.escape, whose module imports all of urllib.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class Choice(NamedTuple):
    id: str
    label: str


class Question(NamedTuple):
    label: str
    rows: list[Sequence[Choice]]


class Labels:
    """The labels that the script sets again on load.

    In static XML the game may show language tags, and entities such as &amp;, as they stand.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []

    def is_plain(self, text: str) -> bool:
        return text == attribute(untagged(text))

    def add(self, text: str) -> Choice:
        """Return the id that the label needs, if any, and what it shows until it is set."""
        if self.is_plain(text):
            return Choice("", text)
        self.texts.append(text)
        return Choice(f"ttsb_label_{len(self.texts)}", untagged(text))


def untagged(text: str) -> str:
    return next(iter(split_languages(text).values()))


def attribute(text: object) -> str:
    return _NOT_IN_XML.sub(" ", str(text)).translate(_ESCAPES)


def panel_content(setup: Setup, wording: PanelWords) -> dict[str, Any]:
    counts = [Choice(f"ttsb_players_{count}", str(count)) for count in wording.game.players]
    questions = [Question(wording.joined("panel_players"), _rows(counts))]
    for row, (name, values) in enumerate(setup.options.items(), 1):
        choices = [
            Choice(f"ttsb_option_{row}_{column}", wording.joined(f"option_{name}_{value}"))
            for column, value in enumerate(values, 1)
        ]
        questions.append(Question(wording.joined(f"option_{name}"), _rows(choices)))
    lines = 1 + sum(len(question.rows) for question in questions)
    form = lines * (_LINE + _GAP) + _SETUP_BUTTON + _MARGIN
    play = len(setup.buttons) * (_PLAY_BUTTON + _GAP) - _GAP + _MARGIN if setup.buttons else 0
    return {
        "width": _WIDTH,
        "line": _LINE,
        "gap": _GAP,
        "margin": _MARGIN,
        "heights": {"open": 2 * _BAR + form + play, "form": form, "play": play},
        "labels": Labels(),
        "untagged": untagged,
        "title": join_languages({game.language: shown_text(game.name) for game in wording.shown}),
        "questions": questions,
        "buttons": [
            Choice(f"ttsb_button_{number}", wording.joined(f"button_{name}"))
            for number, name in enumerate(setup.buttons, 1)
        ],
        "word": wording.joined,
    }


def _rows(choices: list[Choice]) -> list[Sequence[Choice]]:
    """Part choices into even rows in which the longest label fits."""
    labels = (text for choice in choices for text in split_languages(choice.label).values())
    # Letters of other scripts are about twice as wide.
    longest = max(len(text) + sum(ord(letter) > 0x2E7F for letter in text) for text in labels)
    most = min(max(_LETTERS_A_ROW // (longest + 2), 1), _MAX_A_ROW)
    row_count = -(-len(choices) // most)
    size = -(-len(choices) // row_count)
    return [choices[start : start + size] for start in range(0, len(choices), size)]
