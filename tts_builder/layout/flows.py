"""Rows and columns: layers that follow one another, and shrink together."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError
from tts_builder.geometry.boxes import TOLERANCE_MM, Box, Size
from tts_builder.layout.content import MIN_DRAFT_SCALE, Content, Room, scales
from tts_builder.layout.display_list import Node
from tts_builder.layout.marks import outlined_box
from tts_builder.layout.placing import (
    frame_of,
    margins_of,
    on_panel,
    put_at,
    size_of,
    within_padding,
)
from tts_builder.layout.repeats import Offset, repetitions
from tts_builder.layout.scope import LayerScope
from tts_builder.model.layer_values import Frame
from tts_builder.model.layers import GroupLayer, ImageLayer, Layer, TextLayer

Measurer = Callable[[Layer, LayerScope, Room], Content | None]
_SET, _WRAPPED, _GROWING = range(3)
_SHARES = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


class _Member(NamedTuple):
    """One turn of a layer in a row or column."""

    layer: Layer
    scope: LayerScope
    size: tuple[float | None, float | None]
    nudge: Offset
    grows: bool


def measure_flow(
    measure: Measurer, layer: GroupLayer, scope: LayerScope, room: Room, *, has_panel: bool = True
) -> Content | None:
    """Measure a row or column, shrinking all its text together until it fits."""
    job, axis = scope.job, int(layer.column is not None)
    padding = scope.get(layer.padding, (0.0,) * 4)
    outer = (
        room.most_width if room.width is None else room.width,
        room.most_height if room.height is None else room.height,
    )
    inner = within_padding(Box(0, 0, *outer), padding)[2:]
    parent = (inner[0], inner[1] if math.isfinite(inner[1]) else job.face.height_mm)
    members = list(_members(layer, scope.inside(*parent), parent))
    gap, align = scope.get(layer.gap, 0.0), scope.get(layer.align)
    offer = room._replace(most_width=inner[0], most_height=inner[1], align=align)
    layers_left = job.layers_left

    may_hyphenate = room.may_hyphenate and room.shrink is not None

    def attempt(shrink: float, is_forced: bool) -> tuple[list[tuple[_Member, Content]], Size]:
        job.layers_left = layers_left
        shrunk = offer._replace(shrink=shrink, is_forced=is_forced, may_hyphenate=may_hyphenate)
        measured = _measure_members(measure, members, shrunk, axis, gap)
        along = sum(content.size[axis] for _, content in measured) + gap * (len(measured) - 1)
        across = max((content.size[1 - axis] for _, content in measured), default=0.0)
        return measured, (across, along) if axis else (along, across)

    def has_room(size: Size) -> bool:
        return size[0] <= inner[0] + TOLERANCE_MM and size[1] <= inner[1] + TOLERANCE_MM

    measured, size = attempt(room.shrink or 1.0, room.is_forced)
    if not measured:
        return None
    least = min(content.least_scale for _, content in measured)
    for shrink in list(scales(1.0, least))[1:] if room.shrink is None else ():
        if has_room(size) and all(content.fits for _, content in measured):
            break
        measured, size = attempt(shrink, False)
    if room.shrink is None and not all(content.fits for _, content in measured):
        may_hyphenate = True
        for shrink in scales(1.0, least):
            measured, size = attempt(shrink, False)
            if has_room(size) and all(content.fits for _, content in measured):
                break
    needed, texts = size, tuple(text for _, content in measured for text in content.texts)
    if job.is_draft and room.shrink is None and texts:
        for shrink in scales(least, MIN_DRAFT_SCALE):
            if has_room(size):
                break
            measured, size = attempt(shrink, True)

    def put(box: Box) -> Sequence[Node]:
        shares = (align or "", scope.get(layer.valign, "top" if axis else "middle"))
        nodes = _lined_up(measured, within_padding(box, padding), size, axis, gap, shares)
        nodes = list(on_panel(layer, scope, nodes, box)) if has_panel else nodes
        if has_room(needed):
            return nodes
        job.unfinished(_overflow(layer, scope, texts, needed, inner))
        return [*nodes, outlined_box(box)]

    return Content(
        size[0] + padding[1] + padding[3] if room.width is None else room.width,
        size[1] + padding[0] + padding[2] if room.height is None else room.height,
        put,
        has_room(needed) and all(content.fits for _, content in measured),
        least,
        texts,
    )


def _members(flow: GroupLayer, scope: LayerScope, parent: Size) -> Iterable[_Member]:
    for layer in flow.layers:
        try:
            for inner, (x, y) in repetitions(layer, scope):
                frame = frame_of(layer, inner, Frame())
                if not frame.is_centred:
                    across, down = margins_of(frame, parent)
                    x += -across if frame.x is None else across
                    y += -down if frame.y is None else down
                grows = inner.get(layer.grow, False)
                yield _Member(layer, inner, size_of(frame, parent), (x, y), grows)
        except InputError as error:
            scope.job.usage.faults += error.diagnostics


def _measure_members(
    measure: Measurer, members: list[_Member], offer: Room, axis: int, gap: float
) -> list[tuple[_Member, Content]]:
    """Measure those of a set size, then text, and last those that take what is left."""
    contents: dict[int, Content] = {}
    stages = [_stage(member, axis) for member in members]
    whole, is_set = offer[2:4][axis], offer[:2][axis] is not None
    for stage in sorted(set(stages)):
        taken = sum(content.size[axis] + gap for content in contents.values())
        count = stages.count(stage)
        left = max(whole - taken - gap * (count - 1), 0)
        for number, member in enumerate(members):
            if stages[number] == stage:
                share = left / count if stage == _GROWING and is_set else None
                room = _room_for(member, offer, axis, left, share)
                try:
                    if content := measure(member.layer, member.scope, room):
                        contents[number] = content
                except InputError as error:
                    member.scope.job.usage.faults += error.diagnostics
    return [(members[number], contents[number]) for number in sorted(contents)]


def _stage(member: _Member, axis: int) -> int:
    if member.grows:
        return _GROWING
    is_wrapped = isinstance(member.layer, TextLayer | GroupLayer) and member.size[axis] is None
    return _WRAPPED if is_wrapped else _SET


def _room_for(member: _Member, offer: Room, axis: int, left: float, share: float | None) -> Room:
    width, height = member.size
    if axis:
        if width is None and offer.width is not None:
            # A part of its own size, or a picture of a given height, keeps its proportions.
            is_part = isinstance(member.layer, GroupLayer) and member.layer.size is not None
            is_sized = isinstance(member.layer, ImageLayer) and height is not None
            width = None if is_part or is_sized else offer.most_width
        height = height if share is None else share
        return offer._replace(width=width, height=height, most_height=math.inf)
    width = width if share is None else share
    if isinstance(member.layer, ImageLayer) and member.size == (None, None):
        height = offer.most_height if offer.height is not None else None
    return offer._replace(width=width, height=height, most_width=left, align=None)


def _lined_up(
    measured: list[tuple[_Member, Content]],
    box: Box,
    size: Size,
    axis: int,
    gap: float,
    aligns: tuple[str, str],
) -> list[Node]:
    spare = max(box[2 + axis] - size[axis], 0)
    pen = box[axis] + spare * _SHARES.get(aligns[axis], 0)
    if aligns[axis] == "justify" and len(measured) > 1:
        gap += spare / (len(measured) - 1)
    nodes: list[Node] = []
    for member, content in measured:
        extent = content.size
        side = box[1 - axis] + (box[3 - axis] - extent[1 - axis]) * _SHARES.get(aligns[1 - axis], 0)
        x, y = (side, pen) if axis else (pen, side)
        try:
            nodes += put_at(
                member.layer, member.scope, content, x + member.nudge[0], y + member.nudge[1]
            )
        except InputError as error:
            member.scope.job.usage.faults += error.diagnostics
        pen += extent[axis] + gap
    return nodes


def _overflow(
    layer: GroupLayer, scope: LayerScope, texts: Sequence[object], needed: Size, room: Size
) -> Diagnostic:
    axis = int(needed[1] > room[1] + TOLERANCE_MM)
    kind = "row" if layer.column is None else "column"
    subject = scope.subject(texts) if texts else f"the content of {scope.job.face.owner}"
    span, own = scope.blame(texts), layer.at("box")
    return Diagnostic(
        "error",
        f"{subject} does not fit its {kind}: it needs {needed[axis]:.1f} mm of "
        f"{('width', 'height')[axis]}, and has {room[axis]:.1f} mm",
        span or own,
        'shorten it, enlarge the box, or lower "min_size"' if texts else "enlarge the box",
        f"overflow at {layer.at()}",
        (("the box is set here", own),) if span and own else (),
    )
