"""The light markup of card text. Whatever is not well-formed markup is text."""

import itertools
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tts_builder.layout.references import find_items
from tts_builder.loading.icon_book import declared_icons
from tts_builder.model.game import Game
from tts_builder.model.typography import Icon

BUILT_IN_STYLES = ("b", "i", "u", "s", "sup", "sub", "emoji")
DEEPEST_MARKUP = 16

_AS_EMOJI = "\ufe0f"
_DEEPEST_LIST = 5
_LIST_STEP = 2  # So many more spaces nest an entry. One more is a slip.

_TAG_STYLES = {name: name for name in ("b", "i", "u", "s", "sup", "sub")}
_TAG_STYLES |= {"strong": "b", "em": "i", "del": "s", "strike": "s"}
_TAG_NAMES = f"(?i:{'|'.join(_TAG_STYLES)})"
_TOKEN = re.compile(
    r"(?=[\n\\*{}<])"  # Spares trying each choice at every letter.
    r"(?:(?P<newline>\n|\\n|(?i:<br ?/?>)\n?)"
    r"|\\(?P<escaped>[*{}]|\\(?=[n*{}])|(?<![^\n]\\)-|(?<=\\n\\)-|(?<=>\\)-"
    rf"|<(?=/?{_TAG_NAMES}>|(?i:br ?/?>)))"
    r"|(?P<stars>\*+)"
    rf"|<(?P<end>/?)(?P<tag>{_TAG_NAMES})>"
    r"|\{(?P<style>[^{}:\s]{1,60}):"
    r"|\{(?P<name>[^{}\n]{1,200})\}"
    r"|(?P<brace>[{}]))"
)
_MARK = re.compile(r"[-•\n\\*{}<]")  # Text with none of these is only text.
_LABEL = re.compile(r"([^{}\n]{0,20})\}")
_COLOR = re.compile(r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_MARKER = re.compile(r" *(?:[-•]|(?:\d{1,2}|[a-z])[.)]) +(?=\S)", re.ASCII)
_INDENT = re.compile(r"(?m)^[ \t]+(?=(?:[-•]|\w{1,2}[.)])[ \t])")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufeff\ufffc\ud800-\udfff]")
_LINE_END = re.compile(r"\r*\n|[\r\v\f\x85\u2028\u2029]")
_EMPHASIS = {1: ("i",), 2: ("b",), 3: ("b", "i")}


class TextRun(NamedTuple):
    """`unknown` is text in braces that names no icon: it is drawn as typed."""

    kind: Literal["text", "icon", "reference", "unknown"]
    text: str
    styles: tuple[str, ...] = ()  # Names and colours, the outermost first.
    label: str = ""  # What stands inside an icon.


class Paragraph(NamedTuple):
    pieces: tuple[TextRun, ...]
    marker: str = ""  # Of an entry of a list: "•", or its number as typed.
    depth: int = 0  # How many lists lie round its own.


@dataclass(slots=True)
class _Token:
    kind: Literal["text", "icon", "reference", "unknown", "open", "close", "newline", "marker"]
    text: str
    styles: tuple[str, ...] = ()
    label: str = ""


def parse(
    markup: str, styles: Container[str], icons: Container[str], colors: Container[str] = ()
) -> list[Paragraph]:
    if "\t" in markup:
        markup = _INDENT.sub(lambda indent: indent[0].expandtabs(4), markup)
    text = clean(markup)
    if text and not _MARK.search(text):
        return [Paragraph((TextRun("text", text),))]
    paragraphs: list[Paragraph] = []
    pieces: list[TextRun] = []
    active: list[str] = []
    indents: list[int] = []
    marker = ""
    lead = markup[: len(markup) - len(markup.lstrip())]
    stripped = len(lead) - len(lead.rstrip(" "))
    for token in (*_tokens(text, styles, icons, colors), _Token("newline", "")):
        if token.kind == "newline":
            paragraphs.append(Paragraph(tuple(pieces), marker, len(indents) - 1 if marker else 0))
            if pieces and not marker:
                indents.clear()
            pieces, marker, stripped = [], "", 0
        elif token.kind == "marker":
            marker = token.text.strip().replace("-", "•")
            _nest(indents, stripped + len(token.text) - len(token.text.lstrip()))
        elif token.kind == "open":
            active += token.styles
        elif token.kind == "close":
            for style in token.styles:
                del active[len(active) - 1 - active[::-1].index(style)]
        elif token.text:
            piece = TextRun(token.kind, token.text, tuple(active), token.label)
            if piece.kind == "text" and pieces and pieces[-1][::2] == piece[::2]:
                piece = piece._replace(text=pieces.pop().text + piece.text)
            pieces.append(piece)
    return paragraphs


def _nest(indents: list[int], indent: int) -> None:
    """Keep `indents` those of the lists that are open."""
    while indents and indent + _LIST_STEP <= indents[-1]:
        indents.pop()
    if not indents or (indent >= indents[-1] + _LIST_STEP and len(indents) < _DEEPEST_LIST):
        indents.append(indent)


def icons_by_character(icons: Mapping[str, Icon]) -> dict[str, str]:
    declared = declared_icons(icons)
    signs = ((icon.character, name) for name, icon in declared.items() if icon.character)
    return {clean(sign).replace(_AS_EMOJI, ""): name for sign, name in signs}


def with_icons(pieces: Sequence[TextRun], by_character: Mapping[str, str]) -> Sequence[TextRun]:
    """Return `pieces` with an icon for each character that stands for one."""
    if not by_character:
        return pieces
    from unicode_segmentation_rs import graphemes

    found: list[TextRun] = []
    for piece in pieces:
        # By whole graphemes, so that no part of a joined emoji is taken for one.
        clusters = graphemes(piece.text, True) if piece.kind == "text" else ()
        found += [] if clusters else [piece]
        for name, same in itertools.groupby(
            clusters, lambda cluster: by_character.get(cluster.replace(_AS_EMOJI, ""))
        ):
            if name:
                found += [TextRun("icon", name, piece.styles) for _ in same]
            else:
                found.append(piece._replace(text="".join(same)))
    return found


def verbatim(text: str) -> list[Paragraph]:
    """Return text in which only real line breaks mean anything."""
    return [Paragraph((TextRun("text", line),)) for line in clean(text).splitlines()]


def clean(text: str) -> str:
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", text).replace("\t", " ").strip()


def is_in_word(letter: str) -> bool:
    """Tell whether this is a letter or digit of a script that puts spaces between words."""
    return letter.isalnum() and letter < "\u2e80" and not "\u0e00" <= letter <= "\u0eff"


def _tokens(
    text: str, styles: Container[str], icons: Container[str], colors: Container[str]
) -> list[_Token]:
    """An opening mark starts out as text, and becomes markup once its end is found."""
    tokens: list[_Token] = []
    braces: list[_Token] = []
    stars: list[_Token] = []
    tags: list[_Token] = []
    position = line_start = _marker(text, 0, tokens)
    has_marker = bool(tokens)
    while match := _TOKEN.search(text, position):
        tokens.append(_Token("text", text[position : match.start()]))
        position, token = match.end(), _Token("text", match[0])
        tokens.append(token)
        if match["newline"]:
            token.kind = "newline"
            stars.clear()
            position = line_start = _marker(text, position, tokens)
            has_marker = tokens[-1].kind == "marker"
        elif match["tag"]:
            _pair_tag(token, tags, _TAG_STYLES[match["tag"].lower()], is_end=bool(match["end"]))
            if match.start() == line_start and not has_marker:  # As in "<b>- Draw.</b>".
                position = line_start = _marker(text, position, tokens)
                has_marker = tokens[-1].kind == "marker"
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
            if not is_known and style in icons and (label := _LABEL.match(text, position)):
                token.kind, token.text, token.label = "icon", style, label[1].strip()
                position = label.end()
                continue
            if (is_known or style in colors) and len(braces) < DEEPEST_MARKUP:
                token.styles = (style,)
                if text.startswith(" ", position):
                    token.text, position = token.text + " ", position + 1
            elif style.isidentifier():
                token.kind = "unknown"
            else:
                token.text, position = "{", match.start() + 1
            braces.append(token)
    _unmark_lone_numbers(tokens)
    return [*tokens, _Token("text", text[position:])]


def _marker(text: str, position: int, tokens: list[_Token]) -> int:
    if match := _MARKER.match(text, position):
        tokens.append(_Token("marker", match[0]))
        return match.end()
    return position


def _unmark_lone_numbers(tokens: list[_Token]) -> None:
    """One line that starts with "1." is no list."""
    numbers = [one for one in tokens if one.kind == "marker" and one.text.strip() not in "-•"]
    if len(numbers) == 1:
        numbers[0].kind = "text"


def _pair_tag(token: _Token, tags: list[_Token], style: str, *, is_end: bool) -> None:
    token.styles = (style,)
    if not is_end:
        tags += [token] if len(tags) < DEEPEST_MARKUP else []
    elif places := [place for place, tag in enumerate(tags) if tag.styles == token.styles]:
        tags.pop(places[-1]).kind, token.kind = "open", "close"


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
    by_character = icons_by_character(icons)

    def words(paragraph: Paragraph) -> Iterator[str]:
        last, was_icon = " ", False
        for kind, text, _, label in with_icons(paragraph.pieces, by_character):
            if kind == "icon":
                text = text if icons[text].text is None else icons[text].text or ""
                text = f"{label} {text}".strip() if label else text
            elif kind == "reference":
                items = find_items(game, text, component)
                text = items[0].name if items else f"{{@{text}}}"
            if (was_icon or kind == "icon") and is_in_word(last) and is_in_word(text[:1]):
                yield " "
            yield text
            last, was_icon = text[-1:] or last, kind == "icon"

    return "\n".join(
        "  " * paragraph.depth
        + f"{paragraph.marker} ".lstrip()
        + re.sub(" {2,}", " ", "".join(words(paragraph))).strip()
        for paragraph in parse(markup, game.typography.styles, icons, game.typography.colors)
    )
