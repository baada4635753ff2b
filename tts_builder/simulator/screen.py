"""XML UI as a player meets it: what is shown, and what a click sends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

_DEEPEST = 60
_RICH_TEXT = frozenset(("b", "i", "textcolor", "textsize", "color", "size"))
CALLBACKS = ("onClick", "onValueChanged", "onEndEdit", "onSubmit", "onMouseDown", "onMouseUp")
# The game reads an attribute's name in any case.
_SPELLINGS = {name.lower(): name for name in (*CALLBACKS, "active", "isOn", "text", "visibility")}


def parse(xml: str) -> dict[str, Any]:
    """Return the elements, or the problem. Inside our root no entity can be declared."""
    body = re.sub(r"^\s*<\?xml[^>]*\?>", "", xml)
    try:
        root = ElementTree.fromstring(f"<root>{body}</root>")
        return {"elements": [_as_data(element, 0) for element in root]}
    except ElementTree.ParseError as error:
        return {"problem": f"{ErrorString(error.code)} on line {error.position[0]}"}
    except (RecursionError, ValueError):
        return {"problem": "it is nested too deeply"}


def _as_data(element: ElementTree.Element, depth: int) -> dict[str, Any]:
    if depth > _DEEPEST:
        raise RecursionError
    children = [child for child in element if child.tag.lower() not in _RICH_TEXT]
    text = (element.text or "") if children else "".join(element.itertext())
    return {
        "tag": element.tag,
        "attributes": dict(element.attrib),
        "value": text.strip(),
        "children": [_as_data(child, depth + 1) for child in children],
    }


@dataclass(slots=True)
class Element:
    owner: str  # The GUID of the object whose UI this is.
    tag: str
    attributes: dict[str, str]
    value: str
    parent: "Element | None" = field(repr=False)
    children: list["Element"] = field(default_factory=list, repr=False)
    number: int = 0  # Among its owner's elements.

    @property
    def id(self) -> str:
        return self.attributes.get("id", "")

    @property
    def address(self) -> str:
        return f"{self.owner}/{self.number}/{self.id}"

    @property
    def text(self) -> str:
        return self.attributes.get("text") or self.value

    def is_on(self, attribute: str, default: bool) -> bool:
        return self.attributes.get(attribute, str(default)).lower() in ("true", "1")

    def is_shown_to(self, roles: set[str]) -> bool:
        """`roles` are a player's colour and team, and "host" and "admin", in lower case."""
        audience = self.attributes.get("visibility", "").lower()
        is_meant = not audience or bool(roles.intersection(audience.split("|")))
        is_shown = is_meant and self.is_on("active", True)
        return is_shown and (self.parent is None or self.parent.is_shown_to(roles))

    def callback(self, attribute: str, value: str, index: int = 0) -> tuple[str, str] | None:
        """Return the function that an event calls and the value that it gets."""
        found = re.fullmatch(r"\s*([^(]+?)\s*(?:\((.*)\))?\s*", self.attributes.get(attribute, ""))
        if not found:
            return None
        given = found[2]
        return found[1], str(index) if given == "selectedIndex" else given or value


def elements_of(screens: list[dict[str, Any]]) -> list[Element]:
    elements = []
    for screen in screens:
        for number, element in enumerate(_flattened(screen["owner"], screen["elements"], None, [])):
            element.number = number
            elements.append(element)
    return elements


def _flattened(
    owner: str, nodes: list[dict[str, Any]], parent: Element | None, defaults: list[dict[str, Any]]
) -> Iterator[Element]:
    for node in nodes:
        if node["tag"] == "Defaults":
            defaults += node["children"]
            continue
        own = node["attributes"] or {}
        attributes: dict[str, str] = {}
        for name in ("", *own.get("class", "").split()):
            for default in defaults:
                given = default["attributes"] or {}
                if default["tag"] == node["tag"] and given.get("class", "") == name:
                    attributes |= given
        spelt = {_SPELLINGS.get(key.lower(), key): one for key, one in (attributes | own).items()}
        element = Element(owner, node["tag"], spelt, node["value"], parent)
        if parent:
            parent.children.append(element)
        yield element
        yield from _flattened(owner, node["children"], element, defaults)
