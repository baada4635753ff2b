"""Change notes as one HTML page, with each piece before and after."""

import base64
import difflib
import io
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2

from tts_builder.building.looks import Looks
from tts_builder.diagnostics import Report
from tts_builder.errata.comparing import Change
from tts_builder.errata.notes import Detail, Notes
from tts_builder.errata.previews import Previews
from tts_builder.layout.composer import Composer
from tts_builder.layout.markup import TextRun, parse, plain_text, verbatim
from tts_builder.model.game import Face, Game
from tts_builder.model.layouts import Layout
from tts_builder.render.painter import Painter
from tts_builder.saves.release_record import ItemRecord

_TEMPLATE = Path(__file__).with_name("page.html.j2")
_WORD = re.compile(r"[^\W\u2e80-\u9fff]+(?:[.,'’][^\W\u2e80-\u9fff]+)*|.", re.DOTALL)
_CORNER = re.compile(r"(\d+\.\d) (\d+\.\d)")
_MOST_WORDS = 2_000  # Comparing more would be slow, and nobody would read it.
_ICON_PX = 96


class MarkedRun(NamedTuple):
    """Text of one style, or an icon, in one version of a sentence."""

    run: TextRun
    is_marked: bool


class PagePicture(NamedTuple):
    caption: str
    data: str
    outline: str  # As CSS gives a polygon.


def _words(text: str, is_markup: bool, game: Game) -> list[TextRun]:
    typography = game.typography
    paragraphs = (
        parse(text, typography.styles, typography.icons, typography.colors)
        if is_markup
        else verbatim(text)
    )
    words = []
    for paragraph in paragraphs:
        words += [TextRun("text", "\n" + f"{paragraph.marker} ".lstrip())]
        for run in paragraph.pieces:
            if run.kind == "reference":
                run = TextRun("text", plain_text(f"{{@{run.text}}}", game), run.styles)
            parts = [run.text] if run.kind == "icon" else _WORD.findall(run.text)
            words += [run._replace(text=part) for part in parts]
    return [words[0]._replace(text=words[0].text[1:]), *words[1:]] if words else []


def _versions(detail: Detail, game: Game) -> list[list[MarkedRun]]:
    """Return the old and the new text whole, each with the words marked that the other lacks."""
    old, new = (_words(text, detail.is_markup, game) for text in (detail.old, detail.new))
    marks = [True] * len(old), [True] * len(new)
    matcher = difflib.SequenceMatcher(lambda run: not run.text.strip(), old, new, autojunk=False)
    if len(old) + len(new) < _MOST_WORDS and matcher.ratio() > 0.5:
        for start, other_start, size in matcher.get_matching_blocks():
            if any(run.text.strip() for run in old[start : start + size]):
                marks[0][start : start + size] = [False] * size
                marks[1][other_start : other_start + size] = [False] * size
    return [list(_joined(own, marked)) for own, marked in zip((old, new), marks, strict=True)]


def _joined(words: list[TextRun], marks: list[bool]) -> Iterator[MarkedRun]:
    runs = itertools.groupby(
        zip(words, marks, strict=True),
        lambda pair: (pair[0].kind == "icon" and id(pair[0]), pair[0].styles, pair[1]),
    )
    for _, group in runs:
        (first, is_marked), *rest = group
        if text := first.text + "".join(run.text for run, _ in rest):
            yield MarkedRun(first._replace(text=text), is_marked)


def _css(styles: Sequence[str], game: Game) -> str:
    """Return how the game's styles look, as far as running text can show it."""
    plain = {
        "b": "font-weight:700",
        "i": "font-style:italic",
        "u": "text-decoration:underline",
        "s": "text-decoration:line-through",
        "sup": "vertical-align:super;font-size:75%",
        "sub": "vertical-align:sub;font-size:75%",
    }
    rules = []
    for name in styles:
        own = game.typography.styles.get(name)
        rules += [plain.get(name, "")]
        rules += [plain[key[0]] for key in ("bold", "italic") if getattr(own, key, None) is True]
        color = getattr(own, "color", None) or game.typography.colors.get(name)
        if name.startswith("#"):
            rules.append(f"color:{name}")
        elif isinstance(color, tuple) and sum(color[:3]) < 520:  # Lighter ones would not show.
            rules.append(f"color:rgb({color[0]} {color[1]} {color[2]})")
    return ";".join(filter(None, rules))


def _icon(name: str, label: str, looks: Looks) -> str:
    """Return an icon as the cards draw it, as a PNG in base 64, or nothing if it cannot be."""
    game, files = looks.edition
    layer = {
        "text": "{{ icon }}",
        "size": 5,
        "align": "center",
        "valign": "middle",
        "color": "black",
    }
    fields = {"icon": f"{{{name}:{label}}}" if label else f"{{{name}}}"}
    face = Face(Layout.model_validate({"layers": [layer]}), 20, 10, fields, "icon", {})
    drawing = Composer(game, files, Report(), draft=True).compose(face)
    image = Painter(files, Report()).paint(drawing, (2 * _ICON_PX, _ICON_PX), transparent=True)
    if not (box := image.getbbox()):
        return ""
    image.crop(box).save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()


def _figures(change: Change, notes: Notes, previews: Previews) -> Iterator[PagePicture]:
    old, new, say = change.old, change.new, notes.say
    outlines = notes.difference.old.outlines | notes.difference.new.outlines
    wanted: list[tuple[str, ItemRecord, str, bool]] = []

    def both(label: str, before: str, after: str, *, is_back: bool = False) -> None:
        for when, item, face in (("before", old, before), ("after", new, after)):
            if item:
                wanted.append((", ".join(filter(None, (say(when), label))), item, face, is_back))

    if not (old and new):
        faces = [side.face for side in change.item.sides] or [change.item.face]
        wanted = [("", change.item, face, False) for face in dict.fromkeys(faces)]
    elif change.sides:
        for number in change.sides:
            both(say("side", number=number), old.sides[number - 1].face, new.sides[number - 1].face)
    elif change.has_new_face or (old.outline != new.outline and old.outline):
        both("", old.face, new.face)
    elif change.has_new_look and new.sides:  # The old record does not say which side it was.
        wanted = [(say("side", number=n), new, s.face, False) for n, s in enumerate(new.sides, 1)]
    elif not change.has_new_back:
        wanted = [("", new, new.face, False)]
    if old and new and change.has_new_back:
        both("", old.back, new.back, is_back=True)
    for caption, item, face, is_back in wanted:
        if data := previews.picture(face):
            outline = outlines.get(item.outline or change.item.outline, "")
            corners = ((float(x), float(y)) for x, y in _CORNER.findall(outline))
            polygon = ",".join(f"{100 - x if is_back else x:.1f}% {y}%" for x, y in corners)
            yield PagePicture(caption, base64.b64encode(data).decode(), polygon)


def html_page(languages: Sequence[Notes], previews: Previews, looks: Mapping[str, Looks]) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        languages=languages,
        figures=lambda change, notes: list(_figures(change, notes, previews)),
        versions=_versions,
        css=_css,
        icon=cache(lambda name, label, code: _icon(name, label, looks[code])),
    )
