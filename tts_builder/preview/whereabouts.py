"""What lies where, in the game's own names, and as far as one seat can tell."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tts_builder.diagnostics import listed
from tts_builder.model.game import Game
from tts_builder.saves.text import plain_name
from tts_builder.simulator.live import SeatView
from tts_builder.simulator.pieces import Piece

_MAX_NAMED = 4


class PieceNames:
    def __init__(self, game: Game) -> None:
        self._game, self.items = game, {item.key: item for item in game.items()}

    def name(self, piece: Piece) -> str:
        item = self.items.get(f"{piece.component}/{piece.id}")
        if item:
            return item.name or self.title(piece)
        # Without a name of its own, a piece has that of its type.
        return plain_name(piece.name).removeprefix("Custom_").replace("_", " ")

    def title(self, piece: Piece) -> str:
        component = self._game.components.get(piece.component)
        return component.title if component else "Other pieces"

    def holder_of(self, place: str) -> str:
        """Return the components whose pieces have this place on them or beside them."""
        return ", ".join(one.title for one in self._game.components.values() if place in one.places)


def _times(names: Iterable[str]) -> str:
    return ", ".join(
        name if n == 1 else f"{name}\u00a0×{n:,}" for name, n in Counter(names).items()
    )


def whereabouts(view: SeatView, seat: str, naming: PieceNames) -> list[tuple[str, str]]:
    """Return a row for each place. A count follows its name, which then needs no plural."""
    table = view.table
    is_hidden = {one.guid: one.is_hidden for one in view.objects}

    def is_known(piece: Piece) -> bool:
        lies_open = piece.face == "up" and not piece.container
        return not is_hidden[piece.body.guid] and (lies_open or piece.tells_name_to(seat))

    def described(pieces: list[Piece]) -> Iterable[str]:
        kinds: dict[tuple[str, str], list[Piece]] = defaultdict(list)
        for piece in pieces:
            state = "face down" if piece.face == "down" else ""
            state = "hidden" if is_hidden[piece.body.guid] else state
            kinds[naming.title(piece), state].append(piece)
        for (title, state), alike in kinds.items():
            names = [naming.name(piece) if is_known(piece) else title for piece in alike]
            text = _times(names if len(set(names)) <= _MAX_NAMED else [title] * len(alike))
            if not state and (values := [p.value for p in alike if p.value is not None]):
                state = f"showing {listed(values)}"
            yield f"{text} ({state})" if state else text

    places = {name: number for number, name in enumerate(table.place_names)}
    seats = {color: number for number, color in enumerate(table.file.seats)}
    groups: dict[tuple[str, str], list[Piece]] = defaultdict(list)
    for piece in table.in_play:
        if piece.body.guid in is_hidden:
            groups[piece.seat or "", "hand" if piece.hand else piece.place or ""].append(piece)
    rows = []
    for owner, place in sorted(groups, key=lambda k: (seats.get(k[0], -1), places.get(k[1], 1e9))):
        words = place.replace("_", " ")
        holder = owner or naming.holder_of(place)
        label = f"{holder}: {words or 'area'}" if holder else words.capitalize() or "Elsewhere"
        rows.append((label, "\n".join(described(groups[owner, place]))))
    if table.supplies:
        rows.append(("Endless", ", ".join(dict.fromkeys(map(naming.name, table.supplies)))))
    if table.leftovers:
        rows.append(("Leftovers", _times(map(naming.title, table.leftovers))))
    return rows
