"""Which style each element of an SVG has."""

import contextlib
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from tts_builder.images.svg_document import SVG_NAMESPACE
from tts_builder.loading.svg_layout.measures import length

Properties = dict[str, str]

_INHERITED = re.compile(
    r"color|direction|dominant-baseline|(fill|stroke|font)(-.*)?|(letter|word)-spacing|line-height"
    r"|text-(align|anchor|decoration.*|transform)|visibility|white-space|writing-mode|space"
)
_FONT = re.compile(r"(.*?)([\d.]+(?:px|pt|mm|em|%))(?:\s*/\s*(\S+))?\s+(.+)")


def declared_styles(root: Element) -> dict[Element, Properties]:
    """Return what style sheets and its own `style` say of each element."""
    matcher = cssselect2.Matcher()
    sheets = "\n".join(sheet.text or "" for sheet in root.iter(f"{SVG_NAMESPACE}style"))
    for rule in tinycss2.parse_stylesheet(sheets, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            with contextlib.suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, list(_declarations(rule.content)))
    declared = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        said = [one for match in matcher.match(wrapper) for one in match[3]] if sheets else []
        said += _own_style(element.get("style", ""))
        declared[element] = {key: value for key, value, _ in sorted(said, key=lambda one: one[2])}
    return declared


def _declarations(css: object) -> Iterator[tuple[str, str, bool]]:
    """Yield each property with its value, and whether that is important."""
    for one in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True):
        if one.type == "declaration":
            yield one.lower_name, tinycss2.serialize(one.value).strip(), one.important


@lru_cache(maxsize=1024)
def _own_style(css: str) -> tuple[tuple[str, str, bool], ...]:
    return tuple(_declarations(css))


def inherited(outer: Properties, own: Properties) -> Properties:
    """Return the properties that an element passes on. Its `font-size` is a number."""
    given = {
        key: value for key, value in own.items() if _INHERITED.fullmatch(key) and value != "inherit"
    }
    if font := _FONT.fullmatch(given.pop("font", "")[:500]):
        weight = re.search(r"bold|\b[1-9]00\b", font[1])
        short = {"font-size": font[2], "line-height": font[3] or "normal", "font-family": font[4]}
        short["font-style"] = "italic" if re.search("italic|oblique", font[1]) else "normal"
        given = {**short, "font-weight": weight[0] if weight else "normal", **given}
    if "font-size" in given:
        size = float(outer["font-size"])
        given["font-size"] = str(length(given["font-size"], size, size, size))
    return outer | given if given else outer
