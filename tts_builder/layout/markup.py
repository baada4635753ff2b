"""The light markup of card text. Whatever is not well-formed markup is text."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tts_builder.layout.references import find_items
from tts_builder.model.game import Game

BUILT_IN_STYLES = ("b", "i", "u", "s", "sup", "sub")
DEEPEST_MARKUP = 16

_TOKEN = re.compile(
    r"(?=[\n\\*{}])"  # Spares trying each choice at every letter.
    r"(?:(?P<newline>\n|\\n)"
    r"|\\(?P<escaped>[*{}]|\\(?=[n*{}])|(?<![^\n]\\)-|(?<=\\n\\)-)"
    r"|(?P<stars>\*+)"
    r"|\{(?P<style>[^{}:\s]{1,60}):"
    r"|\{(?P<name>[^{}\n]{1,200})\}"
    r"|(?P<brace>[{}]))"
)
_MARK = re.compile(r"[-•\n\\*{}]")  # Text with none of these is only text.
_COLOR = re.compile(r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_BULLET = re.compile(r" *[-•] +(?=\S)")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufeff\ufffc\ud800-\udfff]")
_LINE_END = re.compile(r"\r*\n|[\r\v\f\x85\u2028\u2029]")
_EMPHASIS = {1: ("i",), 2: ("b",), 3: ("b", "i")}


class TextRun(NamedTuple):
    """`unknown` is text in braces that names no icon: it is drawn as typed."""

    kind: Literal["text", "icon", "reference", "unknown"]
    text: str
    styles: tuple[str, ...] = ()  # Names and colours, the outermost first.


class Paragraph(NamedTuple):
    pieces: tuple[TextRun, ...]
    is_bullet: bool = False


@dataclass(slots=True)
class _Token:
    kind: Literal["text", "icon", "reference", "unknown", "open", "close", "newline", "bullet"]
    text: str
    styles: tuple[str, ...] = ()


def parse(markup: str, styles: Container[str], icons: Container[str]) -> list[Paragraph]:
    text = clean(markup)
    if text and not _MARK.search(text):
        return [Paragraph((TextRun("text", text),))]
    paragraphs: list[Paragraph] = []
    pieces: list[TextRun] = []
    active: list[str] = []
    is_bullet = False
    for token in _tokens(text, styles, icons):
        if token.kind == "newline":
            paragraphs.append(Paragraph(tuple(pieces), is_bullet))
            pieces, is_bullet = [], False
        elif token.kind == "bullet":
            is_bullet = True
        elif token.kind == "open":
            active += token.styles
        elif token.kind == "close":
            for style in token.styles:
                del active[len(active) - 1 - active[::-1].index(style)]
        elif token.text:
            piece = TextRun(token.kind, token.text, tuple(active))
            if piece.kind == "text" and pieces and pieces[-1][::2] == piece[::2]:
                piece = piece._replace(text=pieces.pop().text + piece.text)
            pieces.append(piece)
    return [*paragraphs, Paragraph(tuple(pieces), is_bullet)]


def verbatim(text: str) -> list[Paragraph]:
    """Return text in which only real line breaks mean anything."""
    return [Paragraph((TextRun("text", line),)) for line in clean(text).splitlines()]


def clean(text: str) -> str:
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", text).replace("\t", " ").strip()


def is_in_word(letter: str) -> bool:
    """Tell whether this is a letter or digit of a script that puts spaces between words."""
    return letter.isalnum() and letter < "\u2e80" and not "\u0e00" <= letter <= "\u0eff"


def _tokens(text: str, styles: Container[str], icons: Container[str]) -> list[_Token]:
    """An opening mark starts out as text, and becomes markup once its end is found."""
    tokens: list[_Token] = []
    braces: list[_Token] = []
    stars: list[_Token] = []
    position = _bullet(text, 0, tokens)
    while match := _TOKEN.search(text, position):
        tokens.append(_Token("text", text[position : match.start()]))
        position, token = match.end(), _Token("text", match[0])
        tokens.append(token)
        if match["newline"]:
            token.kind = "newline"
            stars.clear()
            position = _bullet(text, position, tokens)
        elif match["escaped"]:
            token.text = match["escaped"]
        elif match["stars"]:
            before = text[match.start() - 1] if match.start() else " "
            _emphasise(tokens, stars, before, text[position : position + 1] or " ")
        elif (name := match["name"]) and (name in icons or name[0] == "@"):
            token.kind, token.text = ("icon", name) if name in icons else ("reference", name[1:])
        elif name and name.isidentifier():
            token.kind = "unknown"
        elif match["brace"] == "}":
            if braces and (opening := braces.pop()).styles:
                opening.kind, token.kind, token.styles = "open", "close", opening.styles
        else:
            style = match["style"] or ""
            is_known = style in styles or style in BUILT_IN_STYLES or _COLOR.fullmatch(style)
            if is_known and len(braces) < DEEPEST_MARKUP:
                token.styles = (style,)
                if text.startswith(" ", position):
                    token.text, position = token.text + " ", position + 1
            elif style.isidentifier():
                token.kind = "unknown"
            else:
                token.text, position = "{", match.start() + 1
            braces.append(token)
    return [*tokens, _Token("text", text[position:])]


def _bullet(text: str, position: int, tokens: list[_Token]) -> int:
    if match := _BULLET.match(text, position):
        tokens.append(_Token("bullet", ""))
        return match.end()
    return position


def _emphasise(tokens: list[_Token], stars: list[_Token], before: str, after: str) -> None:
    """Let the last token, a run of stars, end what is open or else begin something."""
    token = tokens[-1]
    if len(token.text) not in _EMPHASIS:
        return
    can_close = not before.isspace() and not is_in_word(after)
    if can_close and stars and stars[-1].text == token.text:
        opening = stars.pop()
        opening.kind, token.kind = "open", "close"
        opening.styles = token.styles = _EMPHASIS[len(token.text)]
    elif can_close and len(stars) > 1 and stars[-1].text + stars[-2].text == token.text == "***":
        for opening in (stars.pop(), stars.pop()):
            opening.kind, opening.styles = "open", _EMPHASIS[len(opening.text)]
        token.kind, token.styles = "close", _EMPHASIS[3]
    elif not after.isspace() and not is_in_word(before) and len(stars) < DEEPEST_MARKUP:
        stars.append(token)


def plain_text(markup: str, game: Game, component: str = "") -> str:
    """Return the words of `markup`, for a tooltip. `component` is tried first for references."""
    icons = game.typography.icons

    def words(paragraph: Paragraph) -> Iterator[str]:
        last, was_icon = " ", False
        for kind, text, _ in paragraph.pieces:
            if kind == "icon":
                text = text if icons[text].text is None else icons[text].text or ""
            elif kind == "reference":
                items = find_items(game, text, component)
                text = items[0].name if items else f"{{@{text}}}"
            if (was_icon or kind == "icon") and is_in_word(last) and is_in_word(text[:1]):
                yield " "
            yield text
            last, was_icon = text[-1:] or last, kind == "icon"

    return "\n".join(
        "• " * paragraph.is_bullet + re.sub(" {2,}", " ", "".join(words(paragraph))).strip()
        for paragraph in parse(markup, game.typography.styles, icons)
    )
