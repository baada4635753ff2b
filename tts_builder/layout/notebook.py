"""A rulebook's pages as the plain text of the notebook, and the fields that they quote."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tts_builder.layout.markup import plain_text
from tts_builder.layout.references import find_items
from tts_builder.model.game import RULEBOOK_WORDS, Component, Game
from tts_builder.source.signatures import signature
from tts_builder.storage.cache import cached

if TYPE_CHECKING:
    from tts_builder.layout.markdown import Passage

COMPONENTS_TARGET = "components:"
_QUOTED_FIELD = re.compile(r"(?<!\\)\{@([^{}.\n]+)\.([\w.]+)\}")
_OWN_STYLE = re.compile(r"\{~[a-z]+\d*: ")

_Line = tuple[str, str, str]  # Its kind, what stands before it, and its markup.


def with_fields(markup: str, game: Game) -> str:
    """Fill in each {@id.field}. One that leads nowhere stays as it is."""

    def quoted(match: re.Match[str]) -> str:
        if len(items := find_items(game, match[1], "")) != 1:
            return match[0]
        value: object = {**items[0].fields, "name": items[0].name, "count": items[0].count}
        for step in match[2].split("."):
            if isinstance(value, tuple | list):
                value = {str(number): entry for number, entry in enumerate(value, 1)}
            value = value.get(step) if isinstance(value, dict) else None
        return str(value) if isinstance(value, str | int | float) else match[0]

    return _QUOTED_FIELD.sub(quoted, markup)


def count_of(component: Component, game: Game) -> str:
    if component.supply == "endless":
        return game.words.get("rulebook_endless", RULEBOOK_WORDS["rulebook_endless"])
    return str(sum(item.count for item in component.items))


def listed_components(game: Game) -> list[Component]:
    return [one for one in game.components.values() if one.items and one.kind != "rulebook"]


def with_plain_notebook(game: Game) -> Game:
    marked = game.rulebook.in_markdown if game.rulebook else ()
    pages = (
        replace(page, text=_plain(page.text, game)) if page.id in marked else page
        for page in game.notebook
    )
    return replace(game, notebook=tuple(pages))


def _plain(markdown: str, game: Game) -> str:
    def read() -> bytes:
        from tts_builder.layout.markdown import read_markdown

        return json.dumps(list(_lines(read_markdown(markdown), "\n"))).encode()

    # Kept, so that a rebuild need not load the parser.
    code = [signature(Path(__file__).with_name(name)) for name in ("markdown.py", "notebook.py")]
    lines = []
    for kind, lead, markup in json.loads(
        cached("notebook", ascii((code, markdown)).encode(), read)
    ):
        if kind == "components":
            lines += [f"- {one.title}: {count_of(one, game)}" for one in listed_components(game)]
            continue
        text = markup
        if kind != "verbatim":
            text = plain_text(_OWN_STYLE.sub("{u: ", with_fields(markup, game)), game)
            text = text.replace("\u2060", "")
        lines.append(lead + (text.upper() if kind == "heading" else text))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()


def _lines(passages: Sequence["Passage"], gap: str) -> Iterator[_Line]:
    for passage in passages:
        for figure in passage.figures:
            if figure.target == COMPONENTS_TARGET:
                yield "components", "", ""
        match passage.kind:
            case "heading":
                yield "heading" if (passage.number or 0) < 3 else "text", "", passage.markup
                continue
            case "paragraph" if passage.markup:
                yield "text", "", passage.markup
            case "code":
                yield "verbatim", "", passage.markup
            case "quote":
                yield from _lines(passage.children, gap)
            case "table":
                for row in passage.children:
                    cells = (cell.markup for cell in row.children if cell.markup)
                    yield "text", "", " | ".join(cells)
            case "list":
                for number, entry in enumerate(passage.children, passage.number or 0):
                    lead = "- " if passage.number is None else f"{number}. "
                    for kind, own, markup in _lines(entry.children, ""):
                        yield kind, lead + own, markup
                        lead = "  "
        if gap:
            yield "verbatim", "", ""
