"""Bleed for a layer that stops at the trim, drawn just before the layer itself."""

from dataclasses import replace

from tts_builder.geometry.boxes import Box, Points, overlap
from tts_builder.geometry.matrices import chain, scaling, shift
from tts_builder.geometry.paths import polygons_path, rectangle, segments_box
from tts_builder.layout.display_list import Group, Image, Node, Path, Text
from tts_builder.layout.reach import reach
from tts_builder.printing.pdf.file import ContentStream
from tts_builder.printing.pdf.images import show
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.render.bleed import TOUCH_MM, edge_gaps
from tts_builder.render.sprites import Area, flattened

_TUCK_MM = 0.1  # Bleed starts this far under its layer, or a hairline would show between them.
_SAMPLES_PER_MM = 4
_MAX_SAMPLES = 4096


def _extent(node: Node) -> Box:
    """Return a layer's reach, less the room that it keeps for sharp corners."""
    if isinstance(node, Path) and node.stroke:
        return segments_box(node.segments).grown(node.stroke.width / 2)
    return reach(node)


def extend_edges(
    writer: NodeWriter, content: ContentStream, node: Node, trim: Box, bleed: float
) -> None:
    """Draw the layer's outermost pixels outwards, on each side where it ends at the trim."""
    if isinstance(node, Text):
        return
    extent, whole = _extent(node), trim.grown(bleed)
    gaps = edge_gaps(extent, trim)
    is_short = [TOUCH_MM - bleed < gap <= TOUCH_MM for gap in gaps]
    if not any(is_short):
        return
    # Only an image is known to fill its reach. Anything else is sampled at the trim.
    left, top, right, bottom = (
        (max(gap, 0) if short and not isinstance(node, Image) else max(gap, -bleed))
        for gap, short in zip(gaps, is_short, strict=True)
    )
    box = overlap(Box(left, top, trim.width - left - right, trim.height - top - bottom), whole)
    if min(box.width, box.height) < _TUCK_MM:
        return
    width, height = (min(max(round(side * _SAMPLES_PER_MM), 1), _MAX_SAMPLES) for side in box[2:])
    matrix = chain(shift(-box.left, -box.top), scaling(width / box.width, height / box.height))
    inner = box.grown(-_TUCK_MM)
    columns = ((whole.left, inner.left), (box.left, box.right), (inner.right, whole.right))
    rows = ((whole.top, inner.top), (box.top, box.bottom), (inner.bottom, whole.bottom))

    def cell(column: int, row: int) -> Box:
        (x0, x1), (y0, y1) = columns[column], rows[row]
        return Box(x0, y0, x1 - x0, y1 - y0)

    sides = (
        (Area(0, 0, 1, height), cell(0, 1), cell(0, 0), 0),
        (Area(0, 0, width, 1), cell(1, 0), cell(2, 0), -1),
        (Area(width - 1, 0, width, height), cell(2, 1), cell(2, 2), -1),
        (Area(0, height - 1, width, height), cell(1, 2), cell(0, 2), 0),
    )
    for side, (view, strip, corner, end) in enumerate(sides):
        if not is_short[side]:
            continue
        edge = flattened(writer.painter.sprites(node, matrix, view), view)
        pixels = edge.tobytes()
        if is_short[(side + 1) % 4]:
            _fill(writer, content, corner, pixels[:4] if end == 0 else pixels[-4:])
        if pixels == pixels[:4] * (len(pixels) // 4):
            _fill(writer, content, strip, pixels[:4])
        elif any(pixels[3::4]):
            is_opaque = min(pixels[3::4]) == 255
            show(content, writer.images.pixels(edge.convert("RGB") if is_opaque else edge), strip)


def _fill(writer: NodeWriter, content: ContentStream, box: Box, pixel: bytes) -> None:
    red, green, blue, alpha = pixel
    if alpha:
        writer.write(content, [Path(rectangle(box), (red, green, blue, alpha))])


def surround(
    writer: NodeWriter,
    content: ContentStream,
    node: Node,
    trim: Box,
    outline: tuple[Points, ...],
    bleed: float,
    scale: float,
) -> None:
    """Show a larger copy outside the outline, if the layer may have just that shape."""
    is_solid = node.fill if isinstance(node, Path) else not isinstance(node, Text)
    if not is_solid or max(map(abs, edge_gaps(reach(node), trim))) > 5 * TOUCH_MM:
        return
    larger = trim.grown(2 * bleed)
    zoom = scaling(larger.width / trim.width, larger.height / trim.height)
    ring = rectangle(larger) + polygons_path(part[::-1] for part in outline)
    content.add("q")
    content.clip(ring)
    content.transform(chain(zoom, shift(larger.left, larger.top)))
    writer.write(content, _wordless((node,)), scale)
    content.add("Q")


def _wordless(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
    return tuple(
        replace(node, children=_wordless(node.children)) if isinstance(node, Group) else node
        for node in nodes
        if not isinstance(node, Text)
    )
