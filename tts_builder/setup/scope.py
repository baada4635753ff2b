"""What is known at build time of the things that steps name."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from tts_builder.diagnostics import InputError, Report, Span, quoted
from tts_builder.model.game import Component, Game, Item
from tts_builder.model.play import CounterSpec
from tts_builder.model.values import Value
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import SEAT_FIELDS, Atlas, place_key

if TYPE_CHECKING:
    from tts_builder.model.setup import Setup

TypeKind = Literal[
    "any", "number", "bool", "text", "map", "list", "piece", "component", "spot", "place", "seat"
]
PIECE_FIELDS = ("id", "name", "component")
_LUA_NAMES = frozenset(("plan", "places", "box", "options", "math", "loopIndex", "self"))


@dataclass(frozen=True, slots=True)
class Type:
    kind: TypeKind
    of: "Type | None" = None  # A list's members.
    # Pieces are of these components, or come from these places. Spots belong to these places.
    components: frozenset[str] = frozenset()
    places: frozenset[str] = frozenset()
    is_sure: bool = False  # A piece that cannot be "nothing".
    choices: tuple[Value, ...] = ()  # Text that can only be one of these.
    usual: tuple[str, ...] = ()  # The texts that the game gives it; any other is likely a slip.
    usual_within: tuple[str, ...] = ()  # Likewise, for the members of a field that holds lists.

    @property
    def member(self) -> "Type":
        """Return the type of what `each` finds in this."""
        if self.kind == "place":
            return replace(self, kind="spot")
        if self.kind in ("component", "spot", "piece"):
            return self.piece
        return self if self.kind == "seat" else self.of or ANY

    @property
    def innermost(self) -> "Type":
        return self.of.innermost if self.of else self

    @property
    def piece(self) -> "Type":
        """Return the type of the pieces that can be taken from this."""
        inner = self.innermost
        return Type("piece", components=inner.components, places=inner.places, is_sure=True)

    def merged(self, other: "Type") -> "Type":
        if self.kind != other.kind:
            kind: TypeKind = "any"
            ours, theirs = self.innermost, other.innermost
        else:
            kind, ours, theirs = self.kind, self, other
        of = self.of.merged(other.of) if self.of and other.of else None
        usual = self.usual + other.usual if self.usual and other.usual else ()
        components, places = ours.components | theirs.components, ours.places | theirs.places
        return Type(kind, of, components, places, usual=tuple(dict.fromkeys(usual)))


ANY, SEAT = Type("any"), Type("seat")
NUMBER, BOOL, TEXT = Type("number"), Type("bool"), Type("text")


class Term(NamedTuple):
    """A compiled expression. Its code needs no brackets around it to be an operand."""

    code: str
    type: Type


@dataclass
class StepScope:
    game: Game
    atlas: Atlas
    report: Report = field(default_factory=Report)  # For warnings; errors are raised.
    names: dict[str, Term] = field(default_factory=dict)  # The designer's own.
    is_in_loop: bool = False
    # What the steps read. No other field goes into the script.
    fields_read: dict[str, None] = field(default_factory=lambda: {"id": None})
    pressed: dict[str, Term] = field(default_factory=dict)  # What a button is pressed with.
    uses_player: bool = False
    parts: set[str] = field(default_factory=set)  # Those of the script that the steps need.
    formulas_used: set[str] = field(default_factory=set)
    piece_reads: int = 0  # How often a field of a piece has been read.
    term_count: int = 0  # Formulas and routines can multiply the terms that were written.

    @property
    def setup(self) -> "Setup":
        assert self.game.setup
        return self.game.setup

    def seat_in_view(self) -> Term | None:
        """Return the seat that the steps are about just here, if there is one."""
        if (seat := self.names.get("seat")) and seat.type.kind in ("seat", "any"):
            return seat
        return self.names.get("player") or self.pressed.get("player")

    def components_of(self, type: Type) -> list[Component]:
        """Return what a piece may be. Players move things, so a place may hold anything."""
        inner, components = type.innermost, self.game.components
        if inner.places or not inner.components:
            return list(components.values())
        return [components[name] for name in components if name in inner.components]

    def piece_fields(self, type: Type) -> list[str]:
        components = self.components_of(type)
        own = (name for component in components for name in field_names(component))
        return list(dict.fromkeys((*own, *PIECE_FIELDS)))

    def piece_places(self, type: Type) -> list[str]:
        own = (name for component in self.components_of(type) for name in component.places)
        return list(dict.fromkeys((*own, "top")))

    def piece_values(self, type: Type, name: str) -> list[Value]:
        items = [item for component in self.components_of(type) for item in component.items]
        if name in PIECE_FIELDS:
            return [item.fields.get(name, getattr(item, name)) for item in items]
        return [item.fields.get(name, "") for item in items]

    def spot_fields(self, type: Type) -> list[str]:
        keys = self.spot_places(type)
        names = [name for key in keys for spot in self.atlas.spots(key) for name in spot.fields]
        for site in (site for key in keys for site in self.atlas.by_key.get(key, ())):
            if not site.spots:  # Its own fault is enough: allow whatever it may have meant.
                listed = site.place.spots if isinstance(site.place.spots, tuple) else ()
                names += [*site.place.fields, *(name for spot in listed for name in spot.fields)]
        if any(not key.startswith(place_key("table", "")) for key in keys):
            names += SEAT_FIELDS
        if any(key.startswith(place_key("piece", "")) for key in keys):
            table = (spot for site in self.atlas.table for spot in self.atlas.spots(site.key))
            names += [*self.piece_fields(ANY), *(name for spot in table for name in spot.fields)]
        return list(dict.fromkeys((*names, "number")))

    def spot_places(self, type: Type) -> list[str]:
        """Return the keys of the places to which pieces go, given this as their target."""
        inner = type.innermost
        if inner.kind == "piece":
            return [place_key("piece", "top")]
        if inner.kind == "seat":
            return [place_key("seat", "hand")]
        is_known = inner.places and inner.kind != "any"
        return sorted(inner.places) if is_known else [*self.atlas.by_key, place_key("piece", "top")]

    def check_counter_name(self, name: str, counter: CounterSpec) -> None:
        if not counter.per or not name.isidentifier():
            self.check_new_name(name, counter.at(), is_counter=True)
        elif name in (*self.atlas.names("seat"), *SEAT_FIELDS, "hand", "team"):
            message = f"a seat already has a {quoted(name)}"
            raise InputError(message, counter.at(), "choose another name")

    def check_new_name(
        self, name: str, span: Span | None, *, is_counter: bool = False, is_formula: bool = False
    ) -> None:
        counters = (own for own, counter in self.game.counters.items() if not counter.per)
        if not name.isidentifier():
            remedy = "use letters, digits and _, starting with a letter"
            raise InputError(f"{quoted(name)} cannot be a name", span, remedy)
        taken = {
            **dict.fromkeys(() if is_counter else counters, 'a counter, which "set" changes'),
            **dict.fromkeys(() if is_formula else self.setup.formulas, "a formula"),
            **dict.fromkeys(self.game.components, "a component"),
            **dict.fromkeys(self.atlas.names("table"), "a place"),
            **dict.fromkeys(
                ("players", "seats", "options", "first_player", "turn_order", "loop", "box"),
                "part of every setup",
            ),
        }
        if name in taken:
            raise InputError(
                f"{quoted(name)} is already {taken[name]}", span, "choose another name"
            )

    def define(self, name: str, type: Type) -> None:
        code = f"plan:get({lua_text.string(name)})"
        former = self.names.get(name)
        merged = former.type.merged(type) if former and former.code == code else type
        self.names[name] = Term(code, replace(merged, is_sure=False))

    @contextmanager
    def binding(self, name: str, type: Type) -> Iterator[str]:
        """Give `name` to a function's parameter, and yield that parameter's name in Lua."""
        is_plain = lua_text.is_name(name) and name not in _LUA_NAMES and name[0].islower()
        parameter = name if is_plain else f"_{name.encode().hex()}"
        outer = self.names
        self.names = {**outer, name: Term(parameter, type)}
        try:
            yield parameter
        finally:
            self.names = outer


def values_of(item: Item) -> dict[str, Value]:
    """Return all that a step can read of an item."""
    return {**{name: getattr(item, name) for name in PIECE_FIELDS}, **item.fields}


def field_names(component: Component) -> Iterable[str]:
    return component.items[0].fields if component.items else ()
