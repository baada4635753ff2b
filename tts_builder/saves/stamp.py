"""The stamp: what a save says about itself, so that it can be understood without its source.

It is JSON in the `GMNotes` of one hidden object. Lengths are TTS units, angles are `rotY`.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

from tts_builder.diagnostics import InputError, Span
from tts_builder.saves.reading import SaveObject, tagged

STAMP_FORMAT = 1
LARGEST_SEED = 10**15 - 1  # That a setup takes: Lua holds 15 digits exactly.

STAMP_TAG = "tts_builder_stamp"
BOX_TAG = "tts_builder_box"  # A bag of the master box. Its GMNotes name the component.
PRELOAD_TAG = "tts_builder_preload"  # Out of sight, there only to hold an asset.
PIECE_TAG = "tts_builder_piece"  # Anything that setup spawned, and so anything that Reset removes.
LEFTOVERS_TAG = "tts_builder_leftovers"
# In place of a stamp, which would land on the other table: the game spawns only the objects.
SAVED_OBJECT_NOTE = "A Saved Object built by tts-builder"


class StampPlace(TypedDict):
    name: str
    spots: list[list[float]]  # x, z and rotY of a piece that lies there face up.
    seat: NotRequired[str]
    players: NotRequired[list[int]]  # Only with these player counts.
    options: NotRequired[list[dict[str, str]]]  # Only with one of these sets of values.
    seen_by: NotRequired[list[str]]  # The only seats that may see what lies there.
    # Spots lie on or beside each piece of this component ("ego") or item ("ego/spark"). They are
    # given as they would be with that piece's bounding box centred on (0, 0), at rotY 180.
    on: NotRequired[str]
    reach: NotRequired[float]  # How far from a spot its pieces may lie, where they are spread.
    area: NotRequired[list[float]]  # The width and depth within which they do, on the table.


class StampExpectation(TypedDict):
    test: str  # A Jinja expression about the table after setup.
    where: str  # "game.yaml:52"


class StampItem(TypedDict):
    count: int
    fields: dict[str, Any]
    state_of: NotRequired[str]  # The id of the item that it is another state of.


class StampComponent(TypedDict):
    kind: str
    endless: bool
    items: dict[str, StampItem]


class StampSetup(TypedDict):
    options: dict[str, list[str]]  # The default comes first. A part is "<option>.<part>".
    places: list[StampPlace]
    expect: list[StampExpectation]
    components: dict[str, StampComponent]
    buttons: list[str]  # Names of the buttons for use during play.
    telling: NotRequired[list[str]]  # Those of them that show everyone a value.


class Stamp(TypedDict):
    format: int
    game: str
    language: str  # A language code, or "all".
    base_url: str | None
    dpi: int | None
    image_format: Literal["jpg", "png"]
    draft: bool
    components: list[str]
    # Hashes of the script, the UI, each notebook page and each item's tint, which tell them from
    # those that players changed.
    written: list[str]
    units_per_mm: float
    players: list[int]
    seats: list[str]
    setup: StampSetup | None


def text_hash(text: str) -> str:
    plain = text.replace("\r\n", "\n").strip()
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:12]


def snap_points_hash(points: list[dict[str, Any]]) -> str:
    """Return a hash that outlasts the game's 32-bit numbers: ours never lie on a rounding edge."""
    places = (point.get("Position") or {} for point in points)
    return text_hash(str([f"{at.get(axis, 0) + 5e-5:.2f}" for at in places for axis in "xz"]))


def tint_hash(key: str, tint: Mapping[str, float]) -> str:
    return text_hash(f"{key} {[round(255 * tint.get(channel, 1)) for channel in 'rgba']}")


def find_stamp(save: SaveObject, file: str) -> Stamp | None:
    """Return the stamp of `save`, or None if this tool did not build it."""
    if not (holders := tagged(save, STAMP_TAG)):
        return None
    try:
        stamp: Stamp = json.loads(holders[0]["GMNotes"])
        is_newer = stamp["format"] > STAMP_FORMAT
    except (KeyError, TypeError, ValueError):
        raise damaged_stamp(file) from None
    if is_newer:
        raise InputError("a newer tts-builder made this save", Span(file), "upgrade tts-builder")
    return stamp


def damaged_stamp(file: str) -> InputError:
    return InputError("the stamp in this save is damaged", Span(file), "build the save again")


def stamp_text(stamp: Mapping[str, object]) -> str:
    return json.dumps(stamp, separators=(",", ":"))


def amend_stamp(save: SaveObject, changes: Mapping[str, object]) -> None:
    holder = tagged(save, STAMP_TAG)[0]
    holder["GMNotes"] = stamp_text({**json.loads(holder["GMNotes"]), **changes})
