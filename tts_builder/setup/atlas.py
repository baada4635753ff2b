"""All of a game's places, worked out for every player count, seat and item, and checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from tts_builder.diagnostics import InputError, Report, counted, quoted, suggest
from tts_builder.model.game import Game, Item, Seat
from tts_builder.model.game_file import SeatColor
from tts_builder.model.places import Place
from tts_builder.setup.options import as_expressions_see, combinations, settings_in
from tts_builder.setup.spots import Pose, chain_of, is_per_seat, piece_spots, seat_pose, table_spots

MAX_SPOTS_ON_PIECES = 200_000  # Counted once for each player count.
SEAT_FIELDS = ("color", "colour", "number")
SiteOwner = Literal["table", "seat", "piece"]


def place_key(holder: SiteOwner, name: str) -> str:
    """Return what a place is known by. Those of one name on different pieces count as one."""
    return f"{holder}.{name}"


@dataclass(frozen=True, slots=True)
class Site:
    """One place as it is for one seat or item."""

    name: str
    place: Place
    spots: Mapping[int, list[Pose]]  # By player count, in the frame of the seat or piece.
    seat: Seat | None = None
    item: Item | None = None
    # If the place depends on options, those settings that give it this form.
    when: list[dict[str, str]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return place_key("seat" if self.seat else "piece" if self.item else "table", self.name)

    @property
    def is_seen(self) -> bool:
        return self.place.kind not in ("hand", "off_table")

    def on_table(self, players: int) -> list[Pose]:
        frame = seat_pose(self.seat) if self.seat else Pose()
        return [frame.carrying(spot) for spot in self.spots[players]]

    def variants(self) -> Iterator[tuple[list[int], list[Pose]]]:
        """Yield each form that the place takes, with the player counts that give it."""
        seen: list[list[Pose]] = []
        for spots in self.spots.values():
            if spots not in seen:
                seen.append(spots)
                yield [count for count, other in self.spots.items() if other == spots], spots


def table_sites(game: Game, report: Report) -> list[Site]:
    """Return the places of the table and of the seats. One with a fault has no spots."""
    sites: list[Site] = []
    for name, place in game.places.items():
        seats: tuple[Seat | None, ...] = game.table.seats if place.per else (None,)
        made: list[Site] = []
        with report.catching():
            seats = game.table.seats if is_per_seat(game.places, name) else (None,)
            _check_place(game, name, place, "seat" if seats[0] else "table")
            for seat in seats:
                made += _forms(game, name, seat)
        sites += made or [Site(name, place, {}, seat) for seat in seats]
    return sites


def _forms(game: Game, name: str, seat: Seat | None) -> list[Site]:
    place, forms = game.places[name], list[Site]()
    settings = settings_in(game, (outer.written for outer in chain_of(game.places, name)), seat)
    for chosen in combinations(settings, place.at()):
        options = as_expressions_see(chosen)
        spots = {count: table_spots(game, name, count, seat, options) for count in game.players}
        site = next((form for form in forms if form.spots == spots), None)
        if not site:
            forms.append(site := Site(name, place, spots, seat))
            _check_on_table(game, site)
        if settings:
            site.when.append({setting.name: value for setting, value in chosen.items()})
    return forms


def team_of(game: Game, color: str) -> str:
    return next((name for name, colors in game.teams.items() if color in colors), "")


def mates_of(game: Game, color: str) -> tuple[str, ...]:
    return tuple(game.teams.get(team_of(game, color), (color,)))


def viewers_of(game: Game, site: Site) -> list[str] | None:
    """Return the only seats that see a place. Who owns one on a piece is known only in play."""
    if site.place.seen_by is None:
        return None
    own = site.seat and site.seat.color
    groups: dict[str, Sequence[str]] = {"owner": [own] if own else [], **game.teams}
    groups["team"] = mates_of(game, own) if own else []
    return list(dict.fromkeys(c for name in site.place.seen_by for c in groups.get(name, [name])))


def item_sites(game: Game, item: Item, report: Report) -> list[Site]:
    sites = []
    for name, place in game.components[item.component].places.items():
        spots: dict[int, list[Pose]] = {}
        with report.catching():
            _check_place(game, name, place, "piece")
            spots = {count: piece_spots(game, item, name, count) for count in game.players}
        sites.append(Site(name, place, spots, item=item))
    return sites


def _check_place(game: Game, name: str, place: Place, holder: SiteOwner) -> None:
    if holder == "table" and (name in game.components or name == "box"):
        what = "the box" if name == "box" else "a component"
        message = f"{quoted(name)} is the name of a place and of {what}"
        raise InputError(message, place.at(), f"rename the place, say to {quoted(name + '_pile')}")
    if holder == "piece" and place.per:
        raise InputError("a place on a piece cannot be per seat", place.at("per"), "remove this")
    if place.kind == "hand" and holder != "seat":
        raise InputError("only a seat has a hand", place.at("kind"), 'use "seat.hand" in the steps')
    if holder == "seat" and name == "hand" and place.kind != "hand":
        raise InputError('"seat.hand" is always the hand', place.at(), "give this another name")
    viewers = (*get_args(SeatColor), *game.teams, "owner", "team")
    for index, viewer in enumerate(place.seen_by or ()):
        span = place.at("seen_by", index)
        if viewer not in viewers:
            raise InputError(f"there is no seat {quoted(viewer)}", span, suggest(viewer, viewers))
        if viewer in ("owner", "team") and holder == "table":
            raise InputError("this place has no owner", span, 'add "per: seat", or name seats')
        if viewer == "team" and not game.teams:
            raise InputError("this game has no teams", span, 'add "teams: {sun: [White, Green]}"')


def _check_on_table(game: Game, site: Site) -> None:
    half_x, half_y = game.table.width_mm / 2, game.table.height_mm / 2
    for players in site.spots if site.is_seen else ():
        for spot in site.on_table(players):
            if abs(spot.x) > half_x + 1 or abs(spot.y) > half_y + 1:
                is_always = len(list(site.variants())) == 1
                when = "" if is_always else f" with {counted(players, 'player')}"
                whose = f" of {site.seat.color}" if site.seat else ""
                raise InputError(
                    f"{quoted(site.name)}{whose} has a spot off the table{when}, "
                    f"at [{spot.x:.0f}, {spot.y:.0f}]",
                    site.place.at("at"),
                    "from a seat, the table lies towards negative y"
                    if site.seat and site.spots[players][0].y > 0
                    else f"keep x within {half_x:.0f} and y within {half_y:.0f} of the centre, "
                    "or lower the table's scale",
                )


class Atlas:
    def __init__(self, game: Game, report: Report) -> None:
        self.table = table_sites(game, report)
        self.on_items: dict[str, list[Site]] = {}
        spot_count = 0
        for item in game.items():
            own = self.on_items[item.key] = item_sites(game, item, report)
            spot_count += sum(len(spots) for site in own for spots in site.spots.values())
            if spot_count > MAX_SPOTS_ON_PIECES:
                message = f"the pieces have more than {MAX_SPOTS_ON_PIECES:,} spots in all"
                raise InputError(message, own[0].place.at(), "give them fewer")
        self.sites = [*self.table, *(site for own in self.on_items.values() for site in own)]
        self.by_key: dict[str, list[Site]] = {}
        for site in self.sites:
            self.by_key.setdefault(site.key, []).append(site)

    def names(self, holder: SiteOwner) -> list[str]:
        prefix = place_key(holder, "")
        return [key.removeprefix(prefix) for key in self.by_key if key.startswith(prefix)]

    def spots(self, key: str) -> Iterator[Pose]:
        for site in self.by_key.get(key, ()):
            for _, spots in site.variants():
                yield from spots
