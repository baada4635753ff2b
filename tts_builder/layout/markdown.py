"""Markdown as blocks, whose text is in the markup of cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

# Styles that only Markdown gives. A link's or a picture's is followed by its number in `targets`.
CODE_STYLE, LINK_STYLE, PICTURE_STYLE = "~code", "~link", "~picture"
GUARD = "\u2060"  # Starts each line, so that the markup of cards takes none for a list's entry.

_TAGS = {"strong": "b", "em": "i", "s": "s"}
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ -].*\n)+---(?=\n)")
_COMMENT = re.compile(r"(`+)[^`]+\1|<!--.*?-->", re.DOTALL)
_MARK = re.compile(
    r"[*{}]|\\(?=[n*{}])|<(?=(?i:/?(?:[bius]|sup|sub|strong|em|del|strike|br ?/?)>))"
)
_BREAKS = ("softbreak", "hardbreak")
_WIDE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")


class Figure(NamedTuple):
    target: str
    caption: str  # Markup.


@dataclass(slots=True)
class Passage:
    """A block. Lists hold entries, tables rows and rows cells, as their `children`."""

    kind: Literal[
        "paragraph", "heading", "code", "rule", "quote", "list", "entry", "table", "row", "cell"
    ]
    line: int = 0  # From 0.
    markup: str = ""  # Of code, its text.
    targets: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)  # They stand before, or for, the text.
    number: int | None = None  # A heading's level, or the first number of a list.
    align: str = ""
    children: list["Passage"] = field(default_factory=list)

    def walk(self) -> Iterator["Passage"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_markdown(text: str, *, curls_quotes: bool = False) -> list[Passage]:
    def blanked(match: re.Match[str]) -> str:
        return match[0] if match[0][0] == "`" else "\n" * match[0].count("\n")

    parser = MarkdownIt(
        "commonmark", {"html": False, "maxNesting": 100, "typographer": curls_quotes}
    )
    parser.enable(["table", "smartquotes", "strikethrough"]).disable("text_join")
    tokens = parser.parse(_COMMENT.sub(blanked, _FRONT_MATTER.sub(blanked, text)))
    return [_passage(node, 0) for node in SyntaxTreeNode(tokens).children]


def read_plain_text(text: str) -> list[Passage]:
    """Return a notebook's page, in which only line breaks mean anything."""
    paragraphs = re.finditer(r"(?m)(?:^.*\S.*$\n?)+", text)
    return [
        Passage("paragraph", text.count("\n", 0, one.start()), _guarded(escaped(one[0].rstrip())))
        for one in paragraphs
    ]


def escaped(text: str) -> str:
    return _MARK.sub(r"\\\g<0>", text)


def _guarded(markup: str) -> str:
    return GUARD + markup.replace("\n", "\n" + GUARD) if markup else ""


def _passage(node: SyntaxTreeNode, line: int) -> Passage:
    line = node.map[0] if node.map else line

    def within(holder: SyntaxTreeNode = node) -> list[Passage]:
        return [_passage(child, line) for child in holder.children]

    match node.type:
        case "paragraph":
            return _worded(Passage("paragraph", line), node)
        case "heading":
            return _worded(Passage("heading", line, number=int(node.tag[1])), node)
        case "th" | "td":
            align = str(node.attrs.get("style", "")).rpartition(":")[2]
            return _worded(Passage("cell", line, align=align), node)
        case "fence" | "code_block":
            return Passage("code", line, node.content.rstrip("\n").expandtabs(4))
        case "blockquote":
            return Passage("quote", line, children=within())
        case "bullet_list":
            return Passage("list", line, children=within())
        case "ordered_list":
            return Passage("list", line, number=int(node.attrs.get("start", 1)), children=within())
        case "list_item":
            return Passage("entry", line, children=within())
        case "table":
            return Passage("table", line, children=[r for p in node.children for r in within(p)])
        case "tr":
            return Passage("row", line, children=within())
    return Passage("rule", line)


def _worded(passage: Passage, node: SyntaxTreeNode) -> Passage:
    inline = node.children[0].token
    tokens = [t for t in (inline and inline.children) or () if t.type != "text" or t.content]
    # Pictures on lines of their own are figures. Within a sentence, they are like icons.
    lead = 0
    for number, token in enumerate([*tokens, Token("softbreak", "", 0)]):
        if token.type in _BREAKS:
            lead = number + 1
        elif token.type != "image" and (token.type != "text" or token.content.strip()):
            break
    lead = 0 if passage.kind == "heading" else lead
    passage.figures = [
        Figure(unquote(str(t.attrs["src"])), _guarded(_markup(t.children or (), passage.targets)))
        for t in tokens[:lead]
        if t.type == "image"
    ]
    passage.markup = _guarded(_markup(tokens[lead:], passage.targets))
    return passage


def _markup(tokens: Sequence[Token], targets: list[str]) -> str:
    """Stars that Markdown left are kept: cards know emphasis next to Japanese brackets."""
    parts: list[str] = []
    for number, token in enumerate(tokens):
        name, _, end = token.type.rpartition("_")
        if token.type == "text":
            parts.append(token.content.replace("\\n", "\\\\n"))
        elif token.type == "text_special":
            parts.append("<<b></b>" if token.content == "<" else escaped(token.content))
        elif token.type == "code_inline":
            parts.append(f"{{{CODE_STYLE}: {escaped(token.content)}}}")
        elif token.type == "softbreak":
            after = "".join(one.content for one in tokens[number + 1 : number + 4])
            before = "".join(one.content for one in tokens[max(number - 3, 0) : number])
            parts.append("" if _WIDE.match(before[-1:]) and _WIDE.match(after) else " ")
        elif token.type == "hardbreak":
            parts.append("\n")
        elif token.type == "image":
            parts.append(f"{{{PICTURE_STYLE}{len(targets)}: {GUARD}}}")
            targets.append(unquote(str(token.attrs["src"])))
        elif token.type == "link_open":
            parts.append(f"{{{LINK_STYLE}{len(targets)}: ")
            targets.append(str(token.attrs["href"]))
        elif token.type == "link_close":
            parts.append("}")
        elif name in _TAGS:
            parts.append(f"<{'/' * (end == 'close')}{_TAGS[name]}>")
    return "".join(parts)
