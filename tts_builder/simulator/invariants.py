"""What must hold on every table after setup, whatever the game."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from tts_builder.diagnostics import Diagnostic, counted, quoted
from tts_builder.simulator import polygons
from tts_builder.simulator.expectations import judge
from tts_builder.simulator.pieces import TABLE_TOP, PosedShape, TableObject
from tts_builder.simulator.secrecy import exposures
from tts_builder.simulator.table import Table

# In TTS units, about an inch each.
_HALF_SURFACES = {"Table_Custom": (44.0, 26.0), "Table_RPG": (28.25, 18.05)}
_GRAZE = 0.03
_SAME_HEIGHT = 0.004
_HOVER = 0.15
_FEWEST_IN_A_TOWER, _MOST_IN_A_PILE = 4, 10
_MOVE_APART = "move their places apart, or leave more room between the spots"


def check_table(table: Table) -> list[Diagnostic]:
    """Return what is wrong with a table that has just been set up."""
    if not table.file.stamp:  # Of another's save we know neither the box nor most shapes.
        return [found._replace(severity="warning") for found in _mislaid_by_scripts(table)]
    lying = [body for body in table.bodies if not body.hand and body.pose.shape.is_known]
    # What an imported mod had lying there is its own affair, unless one of our pieces meets it.
    ours = {body for body in table.bodies if body.pieces or body.guid not in table.file.guids}
    misplaced = [
        *_off_the_table(table, [body for body in lying if body in ours]),
        *_in_hands_by_accident([body for body in table.bodies if body in ours]),
        *_overlaps(lying, ours),
    ]
    if not table.file.setup:  # No script put them there, and an imported mod may mean it.
        return [found._replace(severity="warning", help="") for found in misplaced]
    return [
        *losses(table),
        *misplaced,
        *exposures(table),
        *judge(table, table.file.setup["expect"]),
    ]


def towers(table: Table) -> Iterator[Diagnostic]:
    """Warn of loose pieces that a setup piles so high that they may topple in TTS."""
    carrying = {body.support for body in table.bodies}
    for top in table.bodies if table.file.setup else ():
        is_on_a_pile = top.support and top.pieces and top not in carrying
        if not is_on_a_pile or len(pile := list(_pile_under(top))) < _FEWEST_IN_A_TOWER:
            continue
        left, near, right, far = pile[-1].pose.box
        width = min(right - left, far - near)
        height = top.top - pile[-1].bottom
        if len(pile) > _MOST_IN_A_PILE or height > 2 * width:
            message = (
                f"{len(pile)} loose pieces, the topmost {_label(top)}, make a tower "
                f"{_mm(top, height)} high and {_mm(top, width)} wide, which may topple in TTS"
            )
            remedy = 'give their place "kind: spread" or "kind: bag"'
            yield Diagnostic("warning", message, None, remedy, f"tower: {top.place}")


def _pile_under(body: TableObject) -> Iterator[TableObject]:
    """Yield it and the loose things of about its size that it stands on, downwards."""
    yield body
    while (lower := body.support) and lower.bottom < body.bottom and not lower.is_locked:
        is_in_line = math.hypot(lower.x - body.x, lower.z - body.z) < body.pose.radius / 4
        if not is_in_line or lower.pose.radius > 1.5 * body.pose.radius or body.is_locked:
            return
        yield (body := lower)


def _fault(cause: str, message: str, remedy: str) -> Diagnostic:
    return Diagnostic("error", message, None, remedy, f"table: {cause}")


def _label(body: TableObject) -> str:
    top = body.pieces[-1] if body.pieces else None
    what = f"{top.component}/{top.id}" if top else quoted(body.name)
    if len(body.pieces) > 1 and top:
        what = f"the pile of {top.component}"
    owner = f"{body.seat}'s " if body.seat else ""
    return f"{what} at {owner}{body.place}" if body.place else what


def _mm(body: TableObject, length: float) -> str:
    return f"{length / body.units_per_mm:.1f} mm"


def census(table: Table) -> Counter[tuple[str, str]]:
    """Count the pieces by component and id. One that has states counts as the first of them."""
    components = table.file.setup["components"] if table.file.setup else {}
    firsts = {
        (name, item): (name, entry["state_of"])
        for name, component in components.items()
        for item, entry in component["items"].items()
        if "state_of" in entry
    }
    keys = [(piece.component, piece.id) for piece in (*table.in_play, *table.leftovers)]
    return Counter(map(firsts.get, keys, keys))


def losses(table: Table) -> Iterator[Diagnostic]:
    components = table.file.setup["components"] if table.file.setup else {}
    found = census(table)
    boxed = {
        (name, item): entry["count"]
        for name, component in components.items()
        for item, entry in component["items"].items()
    }
    for name, item in {**boxed, **found} if components else ():
        have, want = found[name, item], boxed.get((name, item), 0)
        if have != want and not components[name]["endless"]:
            yield _fault(
                "count",
                f"the box has {counted(want, 'copy', 'copies')} of {name}/{item}, "
                f"but {have} are in play or among the leftovers",
                "a script has lost or copied pieces",
            )


def _off_the_table(table: Table, lying: list[TableObject]) -> Iterator[Diagnostic]:
    half = _HALF_SURFACES.get(str(table.file.data.get("Table")))
    if not half:
        return
    for body in lying:
        beyond, radius = 0.0, body.pose.radius
        if abs(body.x) + radius > half[0] or abs(body.z) + radius > half[1]:
            left, near, right, far = body.box
            beyond = max(-left - half[0], right - half[0], -near - half[1], far - half[1])
        gap = body.bottom - (body.support.top if body.support else TABLE_TOP)
        if beyond > _GRAZE:
            message = f"{_label(body)} is {_mm(body, beyond)} over the table's edge"
            yield _fault("edge", message, "move its place inwards, or lower table.scale")
        elif body.bottom < TABLE_TOP - 2 * _GRAZE:
            message = f"{_label(body)} is sunk {_mm(body, TABLE_TOP - body.bottom)} into the table"
            yield _fault("sunk", message, "spawn it higher")
        elif gap > _HOVER:
            message = f"{_label(body)} hangs {_mm(body, gap)} in the air"
            yield _fault("air", message, "a locked piece stays where it is put: unlock or lower it")


def _mislaid_by_scripts(table: Table) -> Iterator[Diagnostic]:
    yield from _in_hands_by_accident([body for body in table.bodies if body.is_stray])
    half = _HALF_SURFACES.get(str(table.file.data.get("Table")))
    if not half:
        return
    saved = [thing for thing in table.file.data["ObjectStates"] if isinstance(thing, dict)]
    transforms = {str(thing.get("GUID")): thing.get("Transform") for thing in saved}

    def is_beside(x: object, z: object) -> bool:
        pairs = zip((x, z), half, strict=True)
        return any(isinstance(at, int | float) and abs(at) > most for at, most in pairs)

    for body in table.bodies:
        before = transforms.get(body.guid)
        was_beside = isinstance(before, dict) and is_beside(before.get("posX"), before.get("posZ"))
        is_held = body.is_locked or body.hand or body.support
        if is_beside(body.x, body.z) and not (was_beside or is_held):
            message = f"{_label(body)} is dropped beside the table, at {body.x:.1f}, {body.z:.1f}"
            yield _fault("edge", message, "put it on the table, or lock it")


def _in_hands_by_accident(bodies: list[TableObject]) -> Iterator[Diagnostic]:
    remedy = "keep places clear of the hand zones, and deal what belongs in a hand"
    for body in bodies:
        if body.is_stray:
            yield _fault("hand", f"{body.hand}'s hand has caught {_label(body)}", remedy)
        elif body.zone and not body.hand:
            message = f"{_label(body)} lies in {body.zone}'s hand zone, but not in the hand"
            yield _fault("hand", message, remedy)


def _near_pairs(bodies: list[TableObject]) -> Iterator[tuple[TableObject, TableObject]]:
    """Yield the lower and the upper of each two whose boxes meet, seen from above."""
    ordered = sorted(bodies, key=lambda body: body.x - body.pose.radius)
    starts = [body.x - body.pose.radius for body in ordered]
    boxed = [(body, *body.box) for body in ordered]
    for position, (one, _, near, right, far) in enumerate(boxed):
        near, right, far = near - _GRAZE, right + _GRAZE, far + _GRAZE
        for other, _, other_near, _, other_far in boxed[position + 1 : bisect(starts, right)]:
            if other_near < far and near < other_far:
                yield (one, other) if one.bottom <= other.bottom else (other, one)


@lru_cache(maxsize=4096)  # From one run to the next, most pieces meet as some did before.
def _depth(one: PosedShape, other: PosedShape, x: float, z: float) -> float:
    """Return how deeply the first two parts that clash do so, or 0. `other` lies at x and z."""
    if len(one.parts) * len(other.parts) > 1:
        hulls = polygons.hull(one.outline), polygons.hull(polygons.moved(other.outline, x, z))
        if polygons.overlap_depth(*hulls) <= _GRAZE:
            return 0
    moved = (polygons.moved(part, x, z) for part in other.parts)
    theirs = [(part, polygons.box(part)) for part in moved]
    for own in one.parts:
        left, near, right, far = polygons.box(own)
        for part, box in theirs:
            is_close = left < box[2] and box[0] < right and near < box[3] and box[1] < far
            if is_close and (depth := polygons.overlap_depth(own, part)) > _GRAZE:
                return depth
    return 0


def _overlaps(lying: list[TableObject], ours: set[TableObject]) -> Iterator[Diagnostic]:
    carried: set[TableObject] = set()
    for lower, upper in _near_pairs(lying):
        if lower not in ours and upper not in ours:
            continue
        shared_height = min(lower.top, upper.top) - upper.bottom
        is_level = upper.bottom - lower.bottom <= _SAME_HEIGHT
        if shared_height > _GRAZE or (is_level and shared_height > 0):
            if depth := _depth(lower.pose, upper.pose, upper.x - lower.x, upper.z - lower.z):
                message = f"{_label(upper)} overlaps {_label(lower)} by {_mm(upper, depth)}"
                yield _fault("overlap", message, _MOVE_APART)
        elif shared_height > -_HOVER and upper.support and not _is_on_next_spot(upper, lower):
            is_level_with_support = abs(lower.top - upper.support.top) <= _GRAZE / 2
            if is_level_with_support and lower.covers(upper.x, upper.z, _GRAZE):
                carried.add(upper)
    known = set(lying)
    for body in lying:
        lower_one = body.support
        if lower_one and lower_one in known and body in ours and body not in carried:
            is_heap = body.place and body.is_spread and body.place == lower_one.place
            if not is_heap and body.bottom - lower_one.top < _HOVER:
                message = f"{_label(body)} lies partly on {_label(lower_one)}"
                yield _fault("overlap", message, _MOVE_APART)


def _is_on_next_spot(upper: TableObject, lower: TableObject) -> bool:
    is_same_place = (upper.place, upper.seat) == (lower.place, lower.seat)
    return is_same_place and upper.spot != lower.spot
