"""Cards in Markdown: under front matter, in tables, or under a heading each."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tts_builder.diagnostics import InputError, LocatedDict, LocatedText, Report, Span
from tts_builder.source.yaml_reader import read_yaml
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import Row
from tts_builder.tables.records import in_group
from tts_builder.tables.text_files import with_plain_line_ends
from tts_builder.tables.toml_reader import read_toml

_FRONT_MATTER = re.compile(r"(\s*)(---|\+\+\+)[ \t]*\n(.*?)^(?:\2|\.\.\.)[ \t]*$", re.S | re.M)
_FIELD = re.compile(r"(\*\*|__|)([^\W\d][\w ]{0,24}?)(?:\1\s*::?|:\1)\s+(\S.*)")
_CELL_END = re.compile(r"(?<!\\)\|")
_MARKS = {"strong_open": "**", "strong_close": "**", "em_open": "*", "em_close": "*"}
_PARSER = MarkdownIt("commonmark").enable("table")


class MarkdownFile:
    def __init__(self, text: str, file: str, report: Report) -> None:
        text = with_plain_line_ends(text)
        self.file, self.lines = file, text.split("\n")
        self.front_matter: Any = None
        if found := _FRONT_MATTER.match(text):
            # Blank lines stand in for what is cut, so that lines keep their numbers.
            matter = "\n" * (found[1].count("\n") + 1) + found[3]
            is_toml = found[2] == "+++"
            self.front_matter = (
                read_toml(matter, file) if is_toml else read_yaml(matter.encode(), file, report)
            )
            text = "\n" * found[0].count("\n") + text[found.end() :]
        self.has_open_front_matter = not found and bool(
            re.match(r"(---|\+\+\+)\s*\n\w+ ?[:=]", text)
        )
        if found and (again := re.search(r"^---[ \t]*\n(?i:title|name):", text, re.M)):
            at = text.count("\n", 0, again.start())
            remedy = "put each card into a file of its own, and name their folder"
            span = Span(file, at + 1, 1, 3, self.lines[at])
            raise InputError("this file has a second front matter", span, remedy)
        self.tokens = _PARSER.parse(text)

    def card(self) -> LocatedDict | None:
        """Return the whole file as one card, if it has front matter or lines that give fields."""
        title = self.tokens[1] if self.tokens and self.tokens[0].type == "heading_open" else None
        matter = self.front_matter if isinstance(self.front_matter, dict) else {}
        card, has_fields = self._card(title, self.tokens[3:] if title else self.tokens, matter)
        return card if isinstance(self.front_matter, dict) or (title and has_fields) else None

    def cards_under_headings(self, *, need_fields: bool = True) -> list[LocatedDict]:
        """Rule: most headings of one level have lines such as "Cost: 2", with the same keys."""
        starts = [at for at, token in enumerate(self.tokens) if token.type == "heading_open"]
        for tag in sorted({self.tokens[at].tag for at in starts}, reverse=True):
            cards, keys, group = [], Counter[str](), None
            bounds = [at for at in starts if self.tokens[at].tag <= tag]
            for start, end in pairwise([*bounds, len(self.tokens)]):
                title = self.tokens[start + 1]
                if self.tokens[start].tag < tag:
                    group = self._located(title.content, title)
                    continue
                card, fields = self._card(title, self.tokens[start + 3 : end], {})
                keys.update(fields)
                cards.append((card, group or ""))
            if not need_fields or max(keys.values(), default=0) >= max(len(cards) * 0.6, 2):
                is_grouped = len({group for _, group in cards}) > 1  # Else it is the file's title.
                return [in_group(card, group) if is_grouped else card for card, group in cards]
        return []

    def tables(self) -> dict[str, list[Row]]:
        """Return the rows of each table by the heading above it. The same header joins them."""
        tables: dict[str, list[Row]] = {}
        heading = "table"
        for token, following in pairwise(self.tokens):
            if token.type == "heading_open":
                heading = following.content
            elif token.type == "table_open" and token.map:
                header, _, *body = map(self._row, range(*token.map))
                alike = (rows for rows in tables.values() if rows[0].texts == header.texts)
                name = f"{heading} {len(tables) + 1}" if heading in tables else heading
                rows = next(alike, None) or tables.setdefault(name, [header])
                rows += [row for row in body if row.filled]
        return tables

    def _row(self, at: int) -> Row:
        source = self.lines[at]
        starts = [0, *(found.end() for found in _CELL_END.finditer(source)), len(source) + 1]
        texts = [source[a : b - 1].strip().replace("\\|", "|") for a, b in pairwise(starts)]
        edge = int(source.lstrip().startswith("|"))
        return Row(self.file, at + 1, texts[edge:], "", at + 1, source, starts[edge:])

    def _card(
        self, title: Token | None, body: list[Token], matter: dict[str, Any]
    ) -> tuple[LocatedDict, list[str]]:
        """Return a card, and the keys that lines of its body gave."""
        card = LocatedDict(span=self._located("", title).span)
        if title and not any(words.is_one_of(key, words.NAMING) for key in matter):
            card["name"] = self._located(_words(title), title)
        card.update(matter)
        keys: list[str] = []
        paragraphs: list[LocatedText] = []
        for at, token in enumerate(body):
            text = self._paragraph(token, body[max(at - 2, 0) : at], card)
            for line in text.split("\n") if text else ():
                field = None if matter else _FIELD.fullmatch(re.sub(r"\A[-•] ", "", line))
                if field and title and field[2].lower() == "name" and "name" not in keys:
                    keys.append("name")  # It outranks a heading such as "A12 - Scout".
                    card["name"] = self._located(field[3], token)
                elif field and field[2].lower() not in map(str.lower, card):
                    keys.append(field[2].lower())
                    card[self._located(field[2], token)] = self._located(field[3], token)
                else:
                    paragraphs.append(self._located(line, token))
        if paragraphs:
            key = "body" if "text" in map(str.lower, card) else "text"
            card[key] = LocatedText("\n".join(paragraphs), paragraphs[0].span, True)
        return card, keys

    def _paragraph(self, token: Token, before: list[Token], card: LocatedDict) -> str:
        """Return a block in our own markup. Its first picture becomes the card's."""
        if token.type != "inline":
            is_text = token.type in ("fence", "code_block", "html_block")
            return re.sub(r"(?s)<!--.*?-->", "", token.content).strip() if is_text else ""
        for child in token.children or ():
            if child.type == "image":
                source = _PARSER.normalizeLinkText(str(child.attrs["src"]))
                card.setdefault("image", self._located(source, token))
        text, opened = _words(token), [other.type for other in before]
        if text and opened[-1:] == ["heading_open"]:
            return f"**{text}**"
        return f"- {text}" if text and opened[:1] == ["list_item_open"] else text

    def _located(self, text: str, token: Token | None) -> LocatedText:
        at = token.map[0] if token and token.map else 0
        line = self.lines[at]
        return LocatedText(text, Span(self.file, at + 1, line.find(text) + 1, len(text), line))


def _words(inline: Token) -> str:
    """Links lose their addresses, and a line that was wrapped within a sentence is joined."""
    parts = [
        "\n" if child.type.endswith("break") else _MARKS.get(child.type, child.content)
        for child in inline.children or ()
        if child.type != "image" and not child.content.startswith("<!--")
    ]
    return re.sub(r"(?<![.!?:])\n(?=[a-z])(?![\w ]+:)", " ", "".join(parts)).strip()
