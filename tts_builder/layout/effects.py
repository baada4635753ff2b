"""What any layer can have done to it: turning, fading, blending and a shadow."""

from collections.abc import Sequence
from dataclasses import replace

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import IDENTITY, turned
from tts_builder.layout.display_list import Group, LayerSource, Node
from tts_builder.layout.scope import LayerScope
from tts_builder.model.layer_values import Shadow
from tts_builder.model.layers import Layer, TextLayer


def with_shadow(nodes: Sequence[Node], shadow: Shadow | None) -> Sequence[Node]:
    return [Group(tuple(nodes), shadow=shadow)] if shadow and shadow.color[3] else nodes


def finished(layer: Layer, scope: LayerScope, nodes: Sequence[Node], box: Box) -> Node:
    """Return the one node that stands for a layer."""
    text = layer if isinstance(layer, TextLayer) and scope.get(layer.preflight, True) else None
    source = LayerSource(layer.at(), box, scope.fields.get("parent"), text)
    is_art = scope.get(layer.art, False)
    degrees, flip = scope.get(layer.rotate, 0.0) % 360, scope.get(layer.flip, "none")
    transform = turned(box, degrees, flip) if degrees or flip != "none" else IDENTITY
    opacity, shadow = scope.get(layer.opacity, 1.0), scope.get(layer.shadow)
    shadow = shadow if shadow and shadow.color[3] else None
    blend = None if (mode := scope.get(layer.blend)) == "normal" else mode
    if len(nodes) == 1 and transform is IDENTITY and opacity == 1 and not (shadow or blend):
        if (inner := nodes[0].source) and inner.text:
            source = source._replace(text=inner.text)
        return replace(nodes[0], source=source, is_art=is_art or nodes[0].is_art)
    return Group(
        tuple(nodes),
        transform,
        opacity=opacity,
        shadow=shadow,
        blend=blend,
        source=source,
        is_art=is_art,
    )
