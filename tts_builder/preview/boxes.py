"""A layer's box after a drag, in the form and the units in which it was written."""

import re
from typing import Any, NamedTuple

from tts_builder.geometry.boxes import Box, Size
from tts_builder.model.units import parse_length

_NUMBER = re.compile(r"([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)(.*)", re.IGNORECASE | re.DOTALL)
_FINEST_MM = 0.005
_EDGES = (("left", "width", "right"), ("top", "height", "bottom"))


class _Axis(NamedTuple):
    """One direction of a drag, in the millimetres of the layer's parent."""

    shift: float  # Of the left or the top edge.
    growth: float
    start: float
    length: float
    whole: float  # The parent's length.

    def plus(self, written: str, change: float) -> str:
        if abs(change) < _FINEST_MM:
            return written
        number, unit = found.groups() if (found := _NUMBER.match(written.strip())) else ("0", "")
        mm_a_unit = self.whole / 100 if unit.strip() == "%" else parse_length(f"1{unit}")
        digits = 2 if mm_a_unit <= 1 else 3 if mm_a_unit <= 10 else 4
        text = f"{round(float(number) + change / mm_a_unit, digits) + 0.0:.{digits}f}"
        return text.rstrip("0").rstrip(".") + unit

    def sized(self, written: str | None, default: str = "auto") -> str:
        """What was left to the content or to the parent becomes a length once it is resized."""
        if written in (None, "auto") and abs(self.growth) >= _FINEST_MM:
            return self.plus("0", self.length + self.growth)
        return self.plus(written or default, self.growth)


def dragged(key: str, written: Any, old: Box, change: Box, parent: Size, unset: str) -> Any:
    """Return the new value of a layer's `key`. `unset` is a side's length if there is no value."""
    axes = [_Axis(change[n], change[n + 2], old[n], old[n + 2], parent[n]) for n in (0, 1)]
    if key in ("polygon", "line"):
        return _points(written, axes)
    if isinstance(written, dict):
        has_edges = any(name in written for names in _EDGES for name in names)
        return (_from_edges if has_edges else _from_centre)(written, axes)
    if isinstance(written, list):
        *corner, width, height = written
        sides = [axis.sized(side) for axis, side in zip(axes, (width, height), strict=True)]
    else:
        corner, sides = [], [axis.sized(None, "100%" if written else unset) for axis in axes]
    moved = [a.plus(old, a.shift) for a, old in zip(axes, corner or ("0", "0"), strict=True)]
    return [*moved, *sides] if corner or moved != ["0", "0"] else sides


def _points(points: list[list[str]], axes: list[_Axis]) -> list[list[str]]:
    def moved(written: str, n: int) -> str:
        axis, least = axes[n], min(parse_length(point[n]) for point in points)
        share = (parse_length(written) - least) / axis.length if axis.length else 0
        return axis.plus(written, axis.shift + share * axis.growth)

    return [[moved(x, 0), moved(y, 1)] for x, y in points]


def _pair(size: Any) -> list[Any]:
    return list(size) if isinstance(size, list) else [size, size]


def _with_size(box: dict[str, Any], sides: list[str]) -> dict[str, Any]:
    if sides == _pair(box.get("size", "100%")):
        return box
    is_one = sides[0] == sides[1] and not isinstance(box.get("size"), list)
    return {**box, "size": sides[0] if is_one else sides}


def _from_centre(box: dict[str, Any], axes: list[_Axis]) -> dict[str, Any]:
    key, insets = "centre" if "centre" in box else "center", 2 * parse_length(box.get("inset", 0))
    centre, sides = [], []
    for n, axis in enumerate(axes):
        change = axis.shift + axis.growth / 2
        if key in box:
            centre.append(axis.plus(box[key][n], change))
        else:
            centre.append(axis.plus("0", axis.whole / 2 + change) if abs(change) > 1e-3 else "50%")
        outer = axis._replace(length=axis.length + insets)
        sides.append(outer.sized(_pair(box.get("size"))[n], "100%"))
    has_centre = key in box or centre != ["50%", "50%"]
    return _with_size({**box, key: centre} if has_centre else box, sides)


def _from_edges(written: dict[str, Any], axes: list[_Axis]) -> dict[str, Any]:
    box, sides = dict(written), _pair(written.get("size"))
    for n, (axis, (near, side, far)) in enumerate(zip(axes, _EDGES, strict=True)):
        has_near, has_far = (written.get(edge, "auto") != "auto" for edge in (near, far))
        is_whole = written.keys().isdisjoint((near, side, far, "size"))
        if has_far:
            box[far] = axis.plus(box[far], -axis.shift - axis.growth)
        if has_near or (not has_far and abs(axis.shift) >= _FINEST_MM):
            box[near] = axis.plus(box.get(near, "0"), axis.shift)
        if side in written:
            box[side] = axis.sized(box[side])
        elif "size" in written:
            sides[n] = axis.sized(sides[n])
        elif is_whole and near in box:
            box[side] = axis.sized(None, "100%")
        elif not (has_near and has_far) and abs(axis.growth) >= _FINEST_MM:
            box[side] = axis.sized(None)
    return _with_size(box, sides) if "size" in written else box
