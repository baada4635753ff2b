"""What is drawn over a face: its layers' boxes, the cut, the bleed and the safe zone."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tts_builder.geometry.boxes import corners
from tts_builder.geometry.matrices import Matrix, apply, multiply
from tts_builder.geometry.paths import Segments
from tts_builder.geometry.shapes import Shape, shape_path
from tts_builder.layout.display_list import Drawing, Group, Image, LayerSource, Node, Text
from tts_builder.preview.faces import BLEED_MM

Offer = Callable[[LayerSource], dict[str, str]]  # Says whether a layer can be dragged.


def overlay(drawing: Drawing, shape: Shape, safe_mm: float, offer: Offer) -> dict[str, Any]:
    """Return it all in the piece's millimetres, to which the layout is scaled."""
    across, down = shape.width_mm / drawing.width_mm, shape.height_mm / drawing.height_mm
    layout_bleed = round(BLEED_MM / across, 3)
    return {
        "layers": list(_layers(drawing.children, (across, 0, 0, down, 0, 0), 0, None, offer)),
        "safeMargin": safe_mm,
        "cut": _svg_path(shape_path(shape)),
        "safe": _svg_path(shape_path(shape, -safe_mm)),
        "layoutBleed": layout_bleed,
        "bleed": [layout_bleed * across, layout_bleed * down],
    }


def _svg_path(segments: Segments) -> str:
    return " ".join(f"{verb} {' '.join(f'{v:.3f}' for v in values)}" for verb, values in segments)


def _layers(
    nodes: Iterable[Node], matrix: Matrix, depth: int, outer: LayerSource | None, offer: Offer
) -> Iterator[dict[str, Any]]:
    for node in nodes:
        inner = multiply(matrix, node.transform) if isinstance(node, Group) else matrix
        source = node.source
        is_layer = False
        if source and source.span and not (outer and outer.span == source.span):
            is_layer, span, box = True, source.span, source.box
            placing = inner if isinstance(node, Group) and _turns_in_place(node) else matrix
            placed = [apply(placing, x, y) for x, y in corners(box)]
            yield {
                "kind": _kind(node),
                "depth": depth,
                "source": str(span._replace(column=0)),
                "line": span.source_line.strip().removeprefix("- ")[:300],
                "corners": [(round(x, 3), round(y, 3)) for x, y in placed],
                # Its box in its parent, and from there to the piece: unturned, and turned.
                "box": box,
                "parent": matrix,
                "placing": placing,
                **offer(source),
            }
        if isinstance(node, Group):
            yield from _layers(node.children, inner, depth + is_layer, source or outer, offer)


def _turns_in_place(group: Group) -> bool:
    """Tell a layer's `rotate` or `flip` from the transform that places a group's children."""
    a, b, c, d, _, _ = group.transform
    return bool(b or c or a < 0 or d < 0)


def _kind(node: Node) -> str:
    """Name a layer by what it draws, since panels and effects wrap it in groups."""
    own = node.source.span if node.source else None
    kinds, waiting = set(), [node]
    while waiting:
        part = waiting.pop()
        if part.source and part.source.span != own:
            return "group"
        if isinstance(part, Group):
            waiting += part.children
        kinds.add(type(part))
    return "text" if Text in kinds else "image" if Image in kinds else "shape"
