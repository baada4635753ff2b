"""The whole book as data for the template. Nothing in it is ever run as Typst."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from tts_builder.building.textures import showpieces
from tts_builder.diagnostics import Report, Span, quoted, span_of, suggest
from tts_builder.geometry.boxes import Size
from tts_builder.layout.markdown import (
    GUARD,
    Figure,
    Passage,
    escaped,
    read_markdown,
    read_plain_text,
)
from tts_builder.layout.markup import plain_text
from tts_builder.layout.notebook import COMPONENTS_TARGET, count_of, listed_components
from tts_builder.layout.styles import Style
from tts_builder.loading.credits import credits_of
from tts_builder.loading.icon_book import IconBook
from tts_builder.loading.project import Edition
from tts_builder.model.colors import WHITE, hex_color, legible
from tts_builder.model.game import RULEBOOK_WORDS, Component, NotebookPage, Rulebook
from tts_builder.model.game_file import RulebookSpec
from tts_builder.model.units import MM_PER_INCH, Rgba
from tts_builder.rulebook.figures import TABLE_TARGET, FigureMaker
from tts_builder.rulebook.pictures import Illustrator, Plate
from tts_builder.rulebook.table import Stage
from tts_builder.rulebook.wording import INK, LEAST_CONTRAST, Json, Locate, RunMaker
from tts_builder.setup.words import counts_text

_DEFAULT_COLOR: Rgba = (38, 66, 110, 255)
_SMALL_PIECE_MM = (25, 21)
_MAX_NAMED_ITEMS = 6
_LEAD_IN = 200  # A paragraph of fewer letters stays with the list or table after it.
_WEB_LINK = re.compile(r"(?i)(https?://|mailto:)[!-~]{1,2000}")
_SCRIPT_REGIONS = {"hans": "CN", "hant": "TW"}


class Manuscript:
    """Faults go to the report, and the book is as whole as they allow."""

    def __init__(
        self,
        edition: Edition,
        spec: RulebookSpec,
        page_mm: Size,
        stage: Stage | None,
        report: Report,
    ) -> None:
        self._edition, self._game, self._spec, self._report = edition, edition.game, spec, report
        self._page, self._margin = page_mm, min(page_mm) * 0.095
        room = (page_mm[0] - 2 * self._margin, page_mm[1] - 2.2 * self._margin)
        self.illustrator = Illustrator(
            edition, report, stage.picture_cache(edition) if stage else None
        )
        self.wording = RunMaker(edition, self.illustrator, report)
        self._figures = FigureMaker(self.illustrator, stage, room)
        self._color = legible(spec.color or _DEFAULT_COLOR, LEAST_CONTRAST)
        self._words = {**RULEBOOK_WORDS, **self._game.words}
        # Of the cards' own style only the font suits a page: its colour may be for a dark ground.
        usual = self.wording.style(Style(), "default")
        size = min(max(min(page_mm) / 15.6, 8), 11) * MM_PER_INCH / 72
        start = Style(usual.font, size, color=INK, line_height=1.4, font_span=usual.font_span)
        self._body = self.wording.style(start, "rulebook")
        heading = self._body._replace(color=self._color, weight=700)
        self._heading = self.wording.style(heading, "rulebook_heading")
        self._anchors: list[str] = []
        self._chapter = NotebookPage("", "", "")

    def data(self) -> Json:
        book = self._game.rulebook or Rulebook(self._plain_pages())
        chapters = [(page, self._passages(page, book)) for page in book.chapters]
        every = [one for _, passages in chapters for top in passages for one in top.walk()]
        # What comes before the first heading must not seem to belong to the front matter.
        first = chapters[0][1] if chapters else []
        lead = next((n for n, one in enumerate(first) if one.kind == "heading"), 0)
        first[lead:lead] = self._front_matter(every)
        chapters = chapters or [(self._chapter, first)]
        headings = (one for one in every if one.kind == "heading")
        self._anchors = [_anchor(plain_text(one.markup, self._game)) for one in headings]
        blocks: list[Json] = []
        for chapter, passages in chapters:
            self._chapter = chapter  # In which faults are sought.
            blocks += self._blocks(passages)
        language, *tags = self._game.language.lower().split("-")
        credits = self._credits(book)
        return {
            "title": self._game.name,
            "subject": "\n".join(credits),
            "language": language,
            "region": _region(tags),
            "page": self._page,
            "margin": self._margin,
            "size": self._body.size,
            "line_height": self._body.line_height,
            "color": hex_color(self._color),
            "marks": self.wording.mark_families(self._body),
            "name": self._words_of(self._game.name, self._heading),
            "cover": self._cover(),
            "contents": self._words_of(self._words["rulebook_contents"], self._heading),
            "blocks": blocks,
            "credits": [self._words_of(line, self._body) for line in credits],
        }

    def _plain_pages(self) -> tuple[NotebookPage, ...]:
        credits = "\n\n".join(self._game.credits or ())
        return tuple(page for page in self._game.notebook if page.text != credits)

    def _credits(self, book: Rulebook) -> tuple[str, ...]:
        """The rules may have icons and emoji that no piece has."""
        texts = {f"chapter {page.id}": page.text for page in book.chapters}
        icons = self._game.typography.icons
        assert isinstance(icons, IconBook)
        game = replace(self._game, words={**self._game.words, **texts})
        return credits_of(game, icons, self._edition.files)

    def _passages(self, page: NotebookPage, book: Rulebook) -> list[Passage]:
        """Return a page whose highest headings are of the first level."""
        title = Passage("heading", markup=GUARD + escaped(page.title), number=0)
        if page.id not in book.in_markdown:
            return [replace(title, number=1), *read_plain_text(page.text)]
        passages = read_markdown(page.text, curls_quotes=self._game.language[:2] == "en")
        tops = [one for one in passages if one.kind == "heading" and one.number == 1]
        is_alone = len(book.in_markdown) == 1
        if is_alone and len(tops) == 1 and tops[0] is passages[0]:
            passages = passages[1:]  # The cover has the title.
        headings = [one for top in passages for one in top.walk() if one.kind == "heading"]
        if not headings or not (tops or is_alone):
            passages.insert(0, title)
            headings.append(title)
        levels = sorted({one.number or 0 for one in headings})
        for heading in headings:
            heading.number = levels.index(heading.number or 0) + 1
        return passages

    def _front_matter(self, passages: Sequence[Passage]) -> Iterator[Passage]:
        shown = {figure.target.partition("?")[0] for one in passages for figure in one.figures}
        for is_wanted, target, word in (
            (self._spec.components, COMPONENTS_TARGET, "rulebook_components"),
            (self._spec.setup and self._game.has_master_box, TABLE_TARGET, "rulebook_setup"),
        ):
            if is_wanted and target not in shown:
                yield Passage("heading", markup=GUARD + escaped(self._words[word]), number=1)
                yield Passage("paragraph", figures=[Figure(target, "")])

    def _cover(self) -> Json:
        if self._spec.cover:
            with self._report.catching():
                face = self.illustrator.figure(
                    self._spec.cover, self._spec.at("cover"), self._page, {}
                )
                scale = max(self._page[0] / face.width_mm, self._page[1] / face.height_mm)
                return {"picture": self.illustrator.whole(face, face.width_mm * scale).file}
        line = self._words["rulebook_players"].replace("{count}", counts_text(self._game.players))
        heading, body = self._heading._replace(color=WHITE), self._body._replace(color=WHITE)
        room = (self._page[0] * 0.4, self._page[1] * 0.33)
        return {
            "name": self._words_of(self._game.name, heading),
            "kind": self._words_of(self._words["rulebook_title"], heading),
            "description": self._words_of(self._game.description, body),
            "players": self._words_of(line if self._game.has_master_box else "", body),
            "pieces": [self._figures.small(one, room)._asdict() for one in showpieces(self._game)],
        }

    def _words_of(self, text: str, style: Style) -> list[Json]:
        return self.wording.runs(
            GUARD + escaped(text), style, lambda _: span_of(text), has_keywords=False
        )

    def _blocks(self, passages: Sequence[Passage]) -> list[Json]:
        blocks: list[Json] = []
        for passage, after in itertools.zip_longest(passages, passages[1:]):
            leads = after and after.kind in ("list", "table") and len(passage.markup) < _LEAD_IN
            with self._report.catching():
                blocks.append(self._block(passage, self._body) | {"sticky": bool(leads)})
        return blocks

    def _block(self, passage: Passage, style: Style) -> Json:
        locate = partial(self._locate, passage.line)
        block: Json = {"kind": passage.kind, "number": passage.number, "align": passage.align}
        match passage.kind:
            case "heading":
                name = _anchor(plain_text(passage.markup, self._game))
                runs = self._runs(passage.markup, passage, self._heading, has_keywords=False)
                return block | {"runs": runs, "anchor": name}
            case "code":
                lines = (GUARD + escaped(line) for line in passage.markup.split("\n"))
                text = "\n".join(lines).replace("  ", "\xa0 ")
                mono = style._replace(font="mono")
                return block | {"runs": self._runs(text, passage, mono, has_keywords=False)}
            case "table":
                bold = style._replace(weight=700, color=self._color)
                rows = [
                    [self._block(cell, style if number else bold) for cell in row.children]
                    for number, row in enumerate(passage.children)
                ]
                return block | {"rows": rows}
            case "paragraph" | "cell":
                figures = [
                    one
                    for figure in passage.figures
                    for one in self._figure(figure, passage, locate)
                ]
                return block | {
                    "runs": self._runs(passage.markup, passage, style),
                    "figures": figures,
                }
        return block | {"children": self._blocks(passage.children)}

    def _figure(self, figure: Figure, passage: Passage, locate: Locate) -> list[Json]:
        if figure.target == COMPONENTS_TARGET:
            return [{"components": [*map(self._component, listed_components(self._game))]}]
        caption = self._runs(figure.caption, passage, self._body)
        plates: list[Plate] = []
        with self._report.catching():
            plates = self._figures.plates(figure.target, locate(figure.target))
        return [plate._asdict() | {"caption": caption} for plate in plates]

    def _component(self, component: Component) -> Json:
        items = component.items
        by_look = {(i.faces[:1] and i.faces[0].look, i.color, i.shape): i for i in items}
        kinds = list(by_look.values())
        shown = kinds if len(kinds) <= 4 else kinds[:: len(kinds) // 3][:3]
        pictured = (one for one in shown if one.faces or component.kind in ("piece", "model"))
        names = [
            (name, sum(item.count for item in group))
            for name, group in itertools.groupby(items, lambda item: item.name)
        ]
        is_detailed = 1 < len(names) <= _MAX_NAMED_ITEMS
        is_uncounted = component.supply == "endless" or all(count == 1 for _, count in names)
        lines = (name if is_uncounted else f"{count}\xa0×\xa0{name}" for name, count in names)
        return {
            "title": self._words_of(component.title, self._body._replace(weight=700)),
            "count": self._words_of(
                count_of(component, self._game), self._body._replace(weight=700, color=self._color)
            ),
            "items": [self._words_of(line, self._body) for line in lines if is_detailed],
            "pieces": [self._figures.small(one, _SMALL_PIECE_MM)._asdict() for one in pictured],
        }

    def _runs(
        self, text: str, passage: Passage, style: Style, *, has_keywords: bool = True
    ) -> list[Json]:
        locate = partial(self._locate, passage.line)

        def inline(target: str) -> Plate | None:
            with self._report.catching():
                return self._figures.inline(target, locate(target))
            return None

        runs = self.wording.runs(
            text, style, locate, passage.targets, inline, has_keywords=has_keywords
        )
        for run in runs:
            if (link := run.pop("link", "")).startswith("#"):
                if (name := _anchor(unquote(link))) in self._anchors:
                    run["anchor"] = name
                else:
                    remedy = suggest(name, self._anchors, "name a heading, as in #your-turn")
                    message = f"no heading of the rulebook is called {quoted(unquote(link))}"
                    self._report.warning(message, locate(unquote(link)), remedy)
            elif _WEB_LINK.fullmatch(link):
                run["url"] = link
        return runs

    def _locate(self, line: int, holding: str) -> Span | None:
        """Return where `holding` is first written in the present chapter, from `line` on."""
        start = span_of(self._chapter.text)
        if not start or start.column:  # A page in a YAML file is known by its key.
            return start
        lines = self._chapter.text.split("\n")
        for number in range(line, len(lines)):
            if (column := lines[number].find(holding)) >= 0:
                return Span(
                    start.file, start.line + number, column + 1, len(holding), lines[number]
                )
        return Span(start.file, start.line + line)


def _region(tags: Sequence[str]) -> str | None:
    """Return the country that the tags after a language's code name or suggest."""
    regions = (_SCRIPT_REGIONS.get(tag, tag) for tag in reversed(tags))
    return next((region for region in regions if len(region) == 2 and region.isalpha()), None)


def _anchor(heading: str) -> str:
    """Return the name by which GitHub would link to a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).strip().replace(" ", "-")
