"""Where a line may end within a run of letters: by hyphenation, and between Thai words."""

import itertools
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from unicode_segmentation_rs import graphemes

from tts_builder.layout.words import SOFT_HYPHEN, Word, WordPart, make_word

_LONGEST_WORD = 100
_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963]){5,}")
_THAI = re.compile(r"[\u0e01-\u0e4e]{4,}")
_USUAL_DICTIONARY = {"en": "en_US", "de": "de_DE", "no": "nb_NO"}


class Hyphenator(NamedTuple):
    """Splits a word only at the end of a line, so that all others keep their kerning."""

    language: str
    wider_than: float = 0  # Narrower words stay whole.

    def split(self, word: Word, room: float) -> tuple[Word, Word] | None:
        """Return the longest start that fits `room` with its hyphen, and the rest."""
        text = "".join(part[0] for part in word.parts)
        if word.last_width + word.lead + word.trail <= self.wider_than or len(text) > _LONGEST_WORD:
            return None
        for place in reversed(_syllable_ends(text, self.language)):
            *start, last = _slice(word.parts, 0, place)
            head = make_word((*start, (last[0] + SOFT_HYPHEN, *last[1:])), word.is_cjk)
            if head.last_width + head.lead + head.trail <= room:
                return head, make_word(_slice(word.parts, place, len(text)), word.is_cjk)
        return None


def _slice(parts: tuple[WordPart, ...], start: int, end: int) -> tuple[WordPart, ...]:
    starts = itertools.accumulate((len(part[0]) for part in parts), initial=0)
    cut = (
        (part[0][max(start - at, 0) : max(end - at, 0)], *part[1:])
        for part, at in zip(parts, starts, strict=False)
    )
    return tuple(part for part in cut if part[0])


@cache
def dictionary_of(language: str) -> str | None:
    import pyphen

    name = _USUAL_DICTIONARY.get(language.lower()) or pyphen.language_fallback(language)
    return str(name) if name else None


@cache
def _patterns(dictionary: str) -> Any:
    import pyphen

    return pyphen.Pyphen(lang=dictionary, left=2, right=3 if dictionary.startswith("en") else 2)


@lru_cache(maxsize=4096)
def _syllable_ends(text: str, language: str) -> tuple[int, ...]:
    dictionary = dictionary_of(language)
    # Soft hyphens are the writer's own choice.
    if not dictionary or SOFT_HYPHEN in text or _THAI.search(text):
        return ()
    return tuple(
        letters.start() + place
        for letters in _LETTERS.finditer(text)
        for place in _patterns(dictionary).positions(letters[0].replace("İ", "i"))
        if not place.data  # There the spelling would change.
    )


def thai_breaks(text: str) -> list[int]:
    """Return where Thai words end, unless the writer has marked that with zero-width spaces."""
    if text.isascii() or "\u200b" in text:
        return []
    places = []
    for run in _THAI.finditer(text):
        clusters = set(itertools.accumulate(map(len, graphemes(run[0], True))))
        ends = itertools.accumulate(map(len, _thai_parser().parse(run[0])[:-1]))
        places += [run.start() + end for end in ends if end in clusters]
    return places


@cache
def _thai_parser() -> Any:
    import budoux

    return budoux.load_default_thai_parser()
