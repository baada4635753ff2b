"""Finding a game's keywords in its text, and the characters that stand for icons."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tts_builder.diagnostics import InputError, quoted, suggest
from tts_builder.layout.markup import TextRun, clean, icons_by_character, with_icons
from tts_builder.layout.styles import KEYWORD_MARK
from tts_builder.model.typography import Typography

_WORD_LETTER = r"(?=[\x00-\u2e7f])\w"  # CJK has no spaces, so a word may start anywhere.


class KeywordFinder:
    def __init__(self, typography: Typography) -> None:
        self._typography = typography
        self._keys = {
            clean(form): key
            for key, keyword in typography.keywords.items()
            for form in (key, *keyword.forms)
            if clean(form)
        }
        self._pattern = re.compile(_any_whole_word(self._keys) if self._keys else "")
        self._by_character = icons_by_character(typography.icons)

    def with_icons(self, pieces: Sequence[TextRun]) -> Sequence[TextRun]:
        return with_icons(pieces, self._by_character)

    def marked(self, pieces: Sequence[TextRun]) -> Sequence[TextRun]:
        """Return `pieces` with each keyword in a piece of its own, after its icon."""
        return [part for piece in pieces for part in self._split(piece)] if self._keys else pieces

    def _split(self, piece: TextRun) -> Iterator[TextRun]:
        position = 0
        for match in self._pattern.finditer(piece.text) if piece.kind == "text" else ():
            key = self._keys[match[0]]
            keyword, styles = self._typography.keywords[key], (*piece.styles, KEYWORD_MARK + key)
            yield piece._replace(text=piece.text[position : match.start()])
            if keyword.icon and keyword.icon not in self._typography.icons:
                remedy = suggest(keyword.icon, self._typography.icons) or 'add it under "icons"'
                message = f"there is no icon named {quoted(keyword.icon)}"
                raise InputError(message, keyword.at("icon"), remedy)
            if keyword.icon:
                yield TextRun("icon", keyword.icon, styles)
            yield TextRun("text", "\u202f" * bool(keyword.icon) + match[0], styles)
            position = match.end()
        yield piece._replace(text=piece.text[position:])


def _any_whole_word(forms: Iterable[str]) -> str:
    """Return a pattern for the longest form that neither starts nor ends within a word."""
    choices = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    # Written once for all forms, as so large a class of letters is slow to compile.
    edge = f"(?!(?<={_WORD_LETTER}){_WORD_LETTER})"
    return f"{edge}(?:{choices}){edge}"
