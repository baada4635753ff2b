"""Some of an SVG's shapes as an SVG of their own."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from xml.etree.ElementTree import Element, tostring

from tts_builder.images.svg_document import SVG_NAMESPACE, local_name
from tts_builder.loading.svg_layout.cascade import Properties
from tts_builder.loading.svg_layout.tree import GROUPS, SHAPES, SvgNode, SvgTree
from tts_builder.model.svg_layers import FILLED_CLASS, STROKED_CLASS
from tts_builder.source.artwork import Artwork

_REFERENCE = re.compile(r"url\(\s*[\"']?(#[^\"')\s]+)")
_UNDRAWN = ("style", "title", "desc", "metadata", "script", "foreignObject")
_WITH_LETTERS = ("text", "tspan", "textPath", "a")
_KEPT_NAMESPACES = ("{http://www.w3.org/XML/", "{http://www.w3.org/1999/xlink}")

# Changes a copy and its style. It is given each shape, and each group round one.
Restyler = Callable[[SvgNode, Element, Properties], None]


def artwork(
    tree: SvgTree, nodes: Collection[SvgNode], restylers: Sequence[Restyler] = ()
) -> Artwork:
    """Return `nodes` within their groups, and whatever they refer to.

    All that only an editor reads is left out, so that saving the file again changes no look.
    """
    chosen = set(nodes)
    holders = {holder for node in nodes for holder in node.lineage()}
    references: list[str] = []
    copies: dict[SvgNode, Element] = {}

    def copied(node: SvgNode, is_whole: bool, is_drawn: bool) -> Element:
        element = copies[node] = Element(node.tag, _attributes(node))
        style = {key: value for key, value in node.declared.items() if not key.startswith("-")}
        if is_drawn and node in holders and node.is_hidden:  # A condition shows it.
            style |= {"display": "inline", "visibility": "visible"}
        for restyle in restylers if is_drawn else ():
            restyle(node, element, style)
        if style:
            element.set("style", ";".join(f"{key}:{value}" for key, value in style.items()))
        for key, value in element.items():
            references.extend(
                [value] if key == "href" and value[:1] == "#" else _REFERENCE.findall(value)
            )
        is_whole |= node in chosen
        element.text = node.element.text if node.tag in _WITH_LETTERS else None
        for child in node.children:
            if child.tag not in _UNDRAWN and (is_whole or child in holders):
                element.append(
                    inner := copied(child, is_whole, is_drawn and child.tag in (*GROUPS, *SHAPES))
                )
                inner.tail = child.element.tail if node.tag in _WITH_LETTERS else None
        return element

    root = copied(tree.root, False, True)
    root.append(definitions := Element("defs"))
    for reference in references:  # It grows, as definitions refer to others.
        if target := tree.target(reference):
            if target not in copies:
                definitions.append(copied(target, True, False))
            copies[target].set("id", reference[1:])
    root.set("xmlns", SVG_NAMESPACE[1:-1])
    return Artwork.of(tostring(root, encoding="utf-8"), tree.path.name)


def _attributes(node: SvgNode) -> dict[str, str]:
    return {
        local_name(key) if "xlink" in key else key: value
        for key, value in node.element.items()
        if key not in ("id", "class", "style") and not key.startswith("data-")
        if not key.startswith("{") or key.startswith(_KEPT_NAMESPACES)
    }


def colorable(owners: Mapping[str, SvgNode]) -> Restyler:
    """Let a style sheet colour the shapes that have a `fill` or a `stroke`, within its owner."""

    def restyle(node: SvgNode, element: Element, style: Properties) -> None:
        names = []
        for key, name in (("fill", FILLED_CLASS), ("stroke", STROKED_CLASS)):
            if key in owners and node.tag in SHAPES and (node is owners[key] or node.paints(key)):
                # As an attribute it yields to the sheet, and stays if the item gives no colour.
                if own := style.pop(key, None):
                    element.set(key, own)
                names.append(name)
        if names:
            element.set("class", " ".join(names))

    return restyle


def without_ground(node: SvgNode, element: Element, style: Properties) -> None:
    """The page's own colour belongs under the lowest layer alone."""
    for key in ("background", "background-color"):
        style.pop(key, None)


def as_stencil(node: SvgNode, element: Element, style: Properties) -> None:
    """Paint the shape white, as far as clips, masks and opacity let it show."""
    style["filter"] = "none"
    if node.tag in SHAPES:
        element.tag = "rect" if node.tag == "image" else element.tag
        element.attrib.pop("href", None)
        style |= {"fill": "#fff", "fill-opacity": "1", "stroke": "none"}


def as_frame(node: SvgNode, element: Element, style: Properties) -> None:
    """Keep only the line round the shape."""
    style["filter"] = "none"
    if node.tag in SHAPES:
        style["fill"] = "none"
