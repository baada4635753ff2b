"""How far the nodes of a display list draw."""

from tts_builder.geometry.boxes import Box, union
from tts_builder.geometry.matrices import transformed
from tts_builder.geometry.paths import segments_box
from tts_builder.layout.display_list import Group, Image, Node, Path

MITRE_LIMIT = 4.0


def reach(node: Node) -> Box:
    """Return a box outside which `node` draws nothing."""
    if isinstance(node, Path):
        stroke = node.stroke
        margin = stroke.width / 2 * (1 if stroke.is_round else MITRE_LIMIT) if stroke else 0
        return segments_box(node.segments).grown(margin)
    if isinstance(node, Image):
        return node.box
    if not isinstance(node, Group):
        return node.ink
    box = transformed(content_reach(node), node.transform)
    if shadow := node.shadow:
        return box.grown(max(map(abs, shadow.offset)) + 1.5 * shadow.blur)
    return box


def content_reach(group: Group) -> Box:
    """Return the reach of a group before its transform and without its shadow."""
    if group.clip is not None:
        return segments_box(group.clip)
    return union(map(reach, group.children))
