"""Whether a table gives away what its game means to hide."""

from collections.abc import Iterator
from typing import Any

from tts_builder.diagnostics import Diagnostic, listed, quoted
from tts_builder.saves.identity import key_of
from tts_builder.saves.reading import walk
from tts_builder.simulator.errors import step_at
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.table import Table


def has_secret_places(file: SaveFile) -> bool:
    return bool(file.setup and any("seen_by" in place for place in file.setup["places"]))


def exposures(table: Table) -> Iterator[Diagnostic]:
    """Tell of pieces in a secret place that someone else can see."""
    places = table.file.setup["places"] if table.file.setup else []
    viewers = {(p["name"], p.get("seat")): p["seen_by"] for p in places if "seen_by" in p}
    for piece in table.in_play if viewers else ():
        name = piece.place or ""
        allowed = viewers.get((name, piece.seat), viewers.get((name, None)))
        if allowed is None:
            continue
        what, cause = f"{piece.component}/{piece.id} at {name}", f"secret: {name}"
        blind = (*allowed, *piece.hidden_from, *piece.invisible_to)
        others = [color for color in (*table.players, "Grey") if color not in blind]
        if piece.is_bagged:
            message = f"{what} is in a bag, which every player can search"
            yield Diagnostic("warning", message, None, "make it a stack or a spread", cause)
        elif others and (piece.face == "up" or any(map(piece.tells_name_to, others))):
            message = f"{what} is meant to be secret, but {listed(others)} can see it"
            yield Diagnostic("error", message, None, "keep other places clear of this one", cause)


def see_through(table: Table) -> Iterator[Diagnostic]:
    """Warn of tiles that lie face down to hide which they are, but have no back to do it."""
    components = table.file.setup["components"] if table.file.setup else {}
    lying = {
        f"{piece.component}/{piece.id}": piece.component
        for piece in table.in_play
        if piece.face == "down" and not (piece.is_bagged or piece.hidden_from)
        if piece.component in components  # A foreign object belongs to none.
        if components[piece.component]["kind"] in ("tile", "token", "board")
        if len(components[piece.component]["items"]) > 1
    }
    for thing, _ in walk(table.file.data) if lying else ():
        image = thing.get("CustomImage")
        if (key := key_of(thing)) in lying and image and not image.get("ImageSecondaryURL"):
            name = lying.pop(str(key))
            message = f"{key} lies face down, but with no back it shows its face on both sides"
            yield Diagnostic(
                "warning", message, None, f'give {quoted(name)} a "back"', f"back: {name}"
            )


def told_secrets(status: dict[str, Any], file: SaveFile) -> Iterator[Diagnostic]:
    """Warn of the messages and counters of the latest setup or press that show a hidden piece."""
    for place in status.get("leaks") or ():
        yield Diagnostic(
            "warning",
            "this step tells everyone about a piece that is hidden",
            step_at(str(place), str(file.data.get("LuaScript"))),
            'if that is meant, add "reveal: true"; to tell only some, use "say" with "to: seat"',
            f"told: {place}",
        )
