"""The letters of an SVG's text as a template with markup."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple

from tts_builder.loading.entries import make_id
from tts_builder.loading.svg_layout.lines import Letter, SvgLine
from tts_builder.loading.svg_layout.names import straight_quotes
from tts_builder.loading.svg_layout.tree import TEXTS, SvgNode

_HEADER = r"[^\W_](?:[\w .'-]|[^\w\0-\x7f])*"  # \w lacks the vowel signs of Hindi and Thai.
_CODE = re.compile(r"\{\{(?!\{).*?\}\}|\{%.*?%\}|(?<!\\)\{(" + _HEADER + r")\}", re.DOTALL)
_EMPTY_LINE = "\u2060"  # In an SVG it is a whole line high, where markup's is half of one.


class Wording(NamedTuple):
    template: str
    fields: list[str]  # Those that stand alone in braces.
    unknown: list[str]  # In braces, but neither a field nor an icon.
    main: SvgNode  # Whose style is the layer's.
    styles: dict[str, dict[str, Any]]  # What the others change of it.


def has_placeholder(text: str, fields: Mapping[str, str]) -> bool:
    return any(not code[1] or _field(code[1], fields) for code in _CODE.finditer(text))


def _field(written: str, fields: Mapping[str, str]) -> str | None:
    return written if re.fullmatch(r"words\.\w+", written) else fields.get(make_id(written))


def joined(lines: Sequence[SvgLine], pitch: float, *, keep_wrapping: bool) -> list[Letter]:
    """Return the letters, with a line break wherever one is meant. `pitch` parts two baselines."""
    letters: list[Letter] = []
    for before, line in zip([None, *lines], lines, strict=False):
        node = (letters[-1] if letters else line.letters[0]).node
        is_unbroken = before and before.is_wrapped and not keep_wrapping
        skipped = min(round((line.y - before.y) / pitch) - 1, 20) if before and pitch else 0
        if before and (not is_unbroken or skipped > 0):
            letters += [Letter(one, node) for one in "\n" + f"{_EMPTY_LINE}\n" * skipped]
        shown = (
            one for one in line.letters if one.node.paints("fill") or one.node.paints("stroke")
        )
        letters += (
            line.letters
            if any(not one.text.isspace() for one in shown)
            else [Letter(_EMPTY_LINE, node)]
        )
    return letters


def worded(
    letters: Sequence[Letter],
    fields: Mapping[str, str],
    icons: Container[str],
    style_of: Callable[[SvgNode], dict[str, Any]],
) -> Wording:
    """`fields` are by their ids. What stands in braces takes the style of its first letter."""
    parts: list[Letter] = []
    named, unknown, filled, position = [], [], [], 0
    for code in _CODE.finditer("".join(letter.text for letter in letters)):
        written, node = code[0], letters[code.start() + 1].node
        bare = code[1] or written[2:-2].strip()
        is_name = code[1] or (written[1] == "{" and re.fullmatch(r"[\w ]+", bare))
        if field := _field(bare, fields) if is_name else None:
            named.append(field)
            written = f"{{{{ {field} }}}}"
        elif not code[1]:
            written = straight_quotes(written).replace("\n", " ")
        elif bare not in icons:
            unknown.append(bare)
        filled += [node] if field or not code[1] else []
        parts += letters[position : code.start()]
        # In {{{ type }}}, which names an icon by a field, Jinja would start a brace too early.
        if parts and parts[-1].text == "{" and written[:2] == "{{":
            parts[-1] = Letter("{{ '{' }}", node)
        parts.append(Letter(written, node))
        position = code.end()
    parts += letters[position:]
    inked = Counter(part.node for part in parts if part.text.strip(f" \n{_EMPTY_LINE}"))
    main = filled[-1] if filled else max(inked, key=inked.__getitem__, default=parts[0].node)
    template, styles = _with_markup(parts, main, style_of)
    return Wording(template, named, unknown, main, styles)


def _with_markup(
    parts: list[Letter], main: SvgNode, style_of: Callable[[SvgNode], dict[str, Any]]
) -> tuple[str, dict[str, dict[str, Any]]]:
    styles: dict[str, dict[str, Any]] = {}
    usual = style_of(main)

    def style_name(node: SvgNode) -> str:
        if not _script(main) and (script := _script(node)):
            return script
        own = {key: value for key, value in style_of(node).items() if usual.get(key) != value}
        if not own:
            return ""
        if own in ({"weight": 700}, {"italic": True}):
            return "b" if "weight" in own else "i"
        name = next(
            (name for name, known in styles.items() if known == own), f"span{len(styles) + 1}"
        )
        styles[name] = own
        return name

    names = {node: style_name(node) for node in dict.fromkeys(part.node for part in parts)}
    template = ""
    for name, run in itertools.groupby(parts, lambda part: names[part.node]):
        text = "".join(part.text for part in run)
        template += re.sub(r"\S(?:.*\S)?", rf"{{{name}:\g<0>}}", text) if name else text
    return template, styles


def _script(node: SvgNode) -> str:
    spans = itertools.takewhile(lambda one: one.tag not in TEXTS, node.lineage())
    shifts = (span.own.get("baseline-shift", "") for span in spans)
    return next((shift[:3] for shift in shifts if shift in ("super", "sub")), "")
