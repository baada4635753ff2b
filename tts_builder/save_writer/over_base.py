"""An imported game as a save: the mod's own table, with what the game adds to it."""

import json
import re
from dataclasses import replace
from typing import Any

from tts_builder.diagnostics import Span
from tts_builder.model.game import Game
from tts_builder.save_writer.envelope import add_to_envelope, envelope, hand_zones
from tts_builder.save_writer.guids import Guids
from tts_builder.save_writer.pieces import PieceMaker
from tts_builder.save_writer.restoring import Restorer
from tts_builder.save_writer.save import (
    Allocation,
    guids_in,
    laid_out,
    new_copies,
    stamp_and_preloaders,
)
from tts_builder.saves import reading
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import (
    STAMP_TAG,
    Stamp,
    find_stamp,
)
from tts_builder.setup.snaps import script_tags
from tts_builder.source.files import ProjectFiles

_FLAGS = ("language", "base_url", "dpi", "image_format", "draft")


def write_over_base(
    game: Game,
    files: ProjectFiles,
    allocation: Allocation,
    stamp: Stamp,
    base: SaveObject,
    span: Span,
    **keys: Any,
) -> SaveObject:
    """Return `base`, the save beneath an imported game, with what the game changes and adds."""
    guids = Guids(allocation.pins, guids_in(base))
    maker = PieceMaker(game, files, stamp["dpi"], allocation.sheets)
    own = without_bystanders(game)
    taken = Restorer(base, span, game, maker, guids).restore(
        own.components if own.has_master_box else ()
    )
    things = laid_out(own, maker, {**taken, **new_copies(game, maker, allocation)}, guids)
    # Where there is nothing to remember, an untouched import gains no object.
    asked = (stamp["setup"], stamp["base_url"], stamp["dpi"], stamp["draft"], things)
    is_stamped = any(asked) or stamp["image_format"] != "jpg" or stamp["language"] != "en"
    if old := find_stamp(base, span.file):  # The mod was itself built by this tool.
        _restamp(base, old, stamp)
    elif is_stamped:
        things += stamp_and_preloaders(stamp, things, guids)
    if own.has_master_box and not reading.hand_zones(base):  # A saved object brings no table.
        things += [*base["ObjectStates"], *hand_zones(game, guids)]
        return envelope(game, things, script_tags(game), **keys)
    base["ObjectStates"] += things
    if points := keys.pop("SnapPoints", None):
        base["SnapPoints"] = [*(base.get("SnapPoints") or ()), *points]
    add_to_envelope(base, game, script_tags(game))
    return base | keys


def _restamp(base: SaveObject, old: Stamp, new: Stamp) -> None:
    """Note how this build was made. Without a setup of its own, it keeps what the old one says."""
    made = {key: value for key, value in new.items() if key in _FLAGS or new["setup"]}
    holder = next(t for t in base["ObjectStates"] if STAMP_TAG in (t.get("Tags") or ()))
    holder["GMNotes"] = json.dumps({**old, **made}, separators=(",", ":"))


def without_bystanders(game: Game) -> Game:
    """Return `game` without the imported pieces that stay where they lie: those no step names."""
    if not any(item.imported_as for item in game.items()):
        return game
    named = set(re.findall(r"\w+", str(game.setup.written))) if game.setup else set()
    components = {
        name: component
        if name in named and game.has_master_box
        else replace(component, items=items)
        for name, component in game.components.items()
        for items in [tuple(item for item in component.items if not item.imported_as)]
        if items or (name in named and game.has_master_box)
    }
    return replace(game, components=components)
