"""Tables and tallies as short text for people."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from tts_builder.diagnostics import counted, listed
from tts_builder.simulator.fairness import SURPRISING, Tally, chance_if_even
from tts_builder.simulator.pieces import Piece
from tts_builder.simulator.table import Table

_MAX_NAMED = 4
_MAX_MESSAGES = 10
_MIN_TO_JUDGE = 5  # Runs for each outcome.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # A stranger's text must not steer the terminal.


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return list(lines)


def _text(lines: list[str]) -> str:
    return "\n".join(_CONTROL.sub(" ", line) for line in lines)


def _described(pieces: list[Piece], table: Table) -> str:
    by_component: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_component[piece.component].append(piece)
    boxed = table.file.setup["components"] if table.file.setup else {}
    return "; ".join(
        f"{len(alike)} {name}" + _details(alike, name in boxed and len(boxed[name]["items"]) == 1)
        for name, alike in by_component.items()
    )


def _details(pieces: list[Piece], is_only_item: bool) -> str:
    ids = Counter(piece.id for piece in pieces)
    names = [name if 1 in (count, len(ids)) else f"{count} {name}" for name, count in ids.items()]
    details = [] if is_only_item else names if len(ids) <= _MAX_NAMED else [f"{len(ids)} kinds"]
    if values := [piece.value for piece in pieces if piece.value is not None]:
        details.append(f"showing {listed(values)}")
    if down := sum(piece.face == "down" for piece in pieces):
        details.append("face down" if down == len(pieces) else f"{down} face down")
    return f" ({', '.join(details)})" if details else ""


def _heading(table: Table) -> str:
    options = "".join(f", {name}={value}" for name, value in table.options.items())
    return f"{counted(len(table.players), 'player')} ({', '.join(table.players)}){options}"


def describe_table(table: Table) -> str:
    groups: dict[tuple[str, str], list[Piece]] = defaultdict(list)
    for piece in table.in_play:
        groups[piece.seat or "", "hand" if piece.hand else piece.place or ""].append(piece)
    seats = {color: number for number, color in enumerate(table.file.seats)}
    places = {name: number for number, name in enumerate(table.place_names)}
    rows = [
        (
            f"{seat}: {place or 'area'}" if seat else place or "table",
            _described(groups[seat, place], table),
        )
        for seat, place in sorted(
            groups, key=lambda key: (seats.get(key[0], -1), places.get(key[1], len(places)))
        )
    ]
    if table.supplies:
        rows.append(("endless", listed(dict.fromkeys(p.name for p in table.supplies))))
    if table.leftovers:
        counts = Counter(piece.component for piece in table.leftovers)
        rows.append(("leftovers", "; ".join(f"{count} {name}" for name, count in counts.items())))
    first = f" {table.first_player} goes first." if table.first_player else ""
    total = f"{counted(len(table.in_play), 'piece')} in play.{first}"
    heading = f"Seed {table.seed}, {_heading(table)}"
    return _text([heading, "", *_columns(rows), "", *_said(table), total])


def _said(table: Table) -> list[str]:
    """Another's script has no other way to tell us that it refuses to set up."""
    messages = [] if table.file.setup else table.messages[-_MAX_MESSAGES:]
    return [f"To {message.to or 'all'}: {message.text}" for message in messages]


def describe_tally(tally: Tally, first: Table) -> str:
    seeds = f"Seeds {first.seed} to {first.seed + tally.runs - 1}"
    lines = [
        f"{seeds}, {_heading(first)}",
        "",
        *_columns([("Piece", "In play", "Where"), *tally.rows()]),
    ]
    if counts := tally.first_players.values() if tally.first_players.total() else None:
        shares = (f"{color} {tally.share(count)}" for color, count in tally.first_players.items())
        verdict = "even" if chance_if_even(counts) >= SURPRISING else "not even"
        is_judged = len(counts) > 1 and tally.runs >= _MIN_TO_JUDGE * len(counts)
        lines += ["", f"First player: {', '.join(shares)}" + (f" ({verdict})" if is_judged else "")]
    return _text(lines)
