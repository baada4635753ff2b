"""The names of an expression, and the fields and entries that it reads of them."""

from dataclasses import replace
from functools import partial

from jinja2 import nodes

from tts_builder.diagnostics import quoted, suggest
from tts_builder.model.values import Flag, Value, to_value
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import SEAT_FIELDS, place_key
from tts_builder.setup.options import option_meanings
from tts_builder.setup.scope import (
    ANY,
    BOOL,
    NUMBER,
    PIECE_FIELDS,
    SEAT,
    TEXT,
    StepScope,
    Term,
    Type,
    field_names,
)
from tts_builder.setup.terms import (
    COUNT_OR_TOP,
    SINGLE_VALUES,
    TermCompiler,
    described,
    distinct_texts,
)

_BUILT_IN = {
    "players": Term("plan.players", NUMBER),
    "seats": Term("plan.seats", Type("list", SEAT)),
    "first_player": Term("plan.firstPlayer", SEAT),
    "turn_order": Term("plan:turnOrder()", Type("list", SEAT)),
}
_LOOP = {"index": "loopIndex", "index0": "(loopIndex - 1)"}
_PIECE_STATE = ("face", "rolled", "spot", "seat", "turn", "state", "side", "sides")


def look_up(
    within: TermCompiler, node: nodes.Name | nodes.Getattr | nodes.Getitem, wants_things: bool
) -> Term:
    if isinstance(node, nodes.Name):
        return _name(within, node.name, wants_things)
    key = node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None)
    if isinstance(node.node, nodes.Name) and isinstance(key, str):
        if node.node.name == "options":
            return _option(within, key)
        if node.node.name == "loop" and within.scope.is_in_loop:
            if key not in _LOOP:
                raise within.fault(f"a loop has no {quoted(key)}", suggest(key, _LOOP), key)
            return Term(_LOOP[key], NUMBER)
    holder = within.term(node.node, wants_things=wants_things)
    if isinstance(key, str):
        return attribute(within, holder, key, wants_things)
    assert isinstance(node, nodes.Getitem)
    index = within.term(node.arg)
    if holder.type.kind in (*SINGLE_VALUES, "seat"):
        message = f"{quoted(within.source)} uses {described(holder.type)} as a list"
        raise within.fault(message, "remove the [...]")
    return Term(f"Values.index({holder.code}, {index.code})", holder.type.member)


def _name(within: TermCompiler, name: str, wants_things: bool) -> Term:
    scope = within.scope
    if name in scope.names:
        return scope.names[name]
    if name in _BUILT_IN and not (wants_things and name in scope.game.components):
        return _BUILT_IN[name]
    if name in scope.game.components:
        return Term(lua_text.member("box", name), Type("component", components=frozenset([name])))
    if name in scope.atlas.names("table"):
        return Term(lua_text.member("places", name), _place_type(place_key("table", name)))
    counters = scope.game.counters
    if name in counters and not counters[name].per:
        return Term(f"Counters.get(plan, {lua_text.string(name)})", NUMBER)
    if name in scope.setup.formulas:
        return within.formula(name, wants_things)
    if name in scope.pressed:
        scope.uses_player |= name != "piece"
        return scope.pressed[name]
    what = "component or place named" if wants_things else "name"
    remedy = _remedy_for_name(scope, name, wants_things)
    raise within.fault(f"there is no {what} {quoted(name)}", remedy, name)


def _remedy_for_name(scope: StepScope, name: str, wants_things: bool) -> str:
    if name in scope.setup.options:
        return f'for the option, write "options.{name}"'
    if name in scope.game.counters:
        return f'each seat has its own: write "seat.{name}" or "player.{name}"'
    if name == "player":
        return 'only the steps of a button have a "player"; elsewhere there may be a "seat"'
    if name == "piece":
        return 'only a button with "on: ..." has a "piece"'
    if name == "seat" and scope.pressed:
        return 'the seat that pressed is "player"'
    if (name == "hand" and wants_things) or name in scope.atlas.names("seat"):
        return f'each seat has its own: write "seat.{name}", in "deal" or within "each: seat"'
    if name == "seat":
        return 'put this step within {each: seat, in: seats, do: [...]}, or use "deal"'
    if name == "options":
        return "name one, as in options.difficulty"
    if "it" in scope.names and name in scope.piece_fields(scope.names["it"].type):
        return f'for the piece\'s field, write "it.{name}"'
    known = [*scope.game.components, *scope.atlas.names("table"), *scope.names]
    known += [*scope.pressed, *scope.setup.formulas]
    if wants_things:
        return suggest(name, known)
    known += [*scope.game.counters, *_BUILT_IN, "options"]
    return suggest(name, known, f"for text, write '{name}' in quotes within the expression")


def _option(within: TermCompiler, name: str) -> Term:
    options = within.scope.setup.options
    if name not in options:
        remedy = suggest(name, options) or 'declare it under "options"'
        raise within.fault(f"there is no option {quoted(name)}", remedy, name)
    option = options[name]
    meanings = (
        tuple(map(to_value, option.values)) if option.many else option_meanings(option.values)
    )
    type = replace(_common_type(list(meanings)), choices=meanings)
    if option.many or option.per:
        type = Type("list" if option.many else "map", type)
    return Term(lua_text.member("options", name), type)


def _common_type(values: list[Value]) -> Type:
    def type_of(value: Value) -> Type:
        if isinstance(value, bool | Flag):
            return BOOL
        return TEXT if isinstance(value, str) else NUMBER if isinstance(value, int | float) else ANY

    types = set(map(type_of, values))
    return types.pop() if len(types) == 1 else ANY


def _place_type(key: str) -> Type:
    return Type("place", places=frozenset([key]))


def _field(holder: Term, name: str, type: Type = ANY) -> Term:
    return Term(f"Values.field({holder.code}, {lua_text.string(name)})", type)


def _place_of(holder: Term, name: str, key: str) -> Term:
    return Term(f"plan:placeOf({holder.code}, {lua_text.string(name)})", _place_type(key))


def attribute(within: TermCompiler, holder: Term, name: str, wants_things: bool = False) -> Term:
    scope, kind = within.scope, holder.type.kind
    scope.fields_read[name] = None
    if kind == "piece":
        return _of_piece(within, holder, name, wants_things)
    is_seat = kind == "seat" or (kind == "any" and name not in scope.piece_fields(ANY))
    if is_seat and name in _seat_counters(scope):
        return Term(f"Counters.get(plan, {lua_text.string(name)}, {holder.code})", NUMBER)
    if kind == "seat":
        return _of_seat(within, holder, name, wants_things)
    if kind == "spot":
        return _of_spot(within, holder, name)
    if kind == "map" and holder.type.choices and name not in holder.type.choices:
        remedy = suggest(name, map(str, holder.type.choices))
        raise within.fault(f"no side of a die has {quoted(name)}", remedy, name)
    if kind == "any" and _is_rule(scope, ANY, name):
        return _rule(within, holder, name)
    if kind in ("any", "map"):
        return _field(holder, name, (kind == "map" and holder.type.of) or ANY)
    raise within.fault(f"{described(holder.type)} has no {quoted(name)}", COUNT_OR_TOP, name)


def _seat_counters(scope: StepScope) -> list[str]:
    return [name for name, counter in scope.game.counters.items() if counter.per]


def _of_seat(within: TermCompiler, holder: Term, name: str, wants_things: bool) -> Term:
    scope, game = within.scope, within.scope.game
    places = [*scope.atlas.names("seat"), "hand"]
    if name in places and (wants_things or name not in SEAT_FIELDS):
        return _place_of(holder, name, place_key("seat", name))
    if name == "team" and game.teams:
        return _field(holder, name, Type("text", choices=tuple(game.teams)))
    if name in SEAT_FIELDS:
        color = Type("text", choices=tuple(seat.color for seat in game.table.seats))
        return _field(holder, name, NUMBER if name == "number" else color)
    remedy = suggest(name, [*places, *_seat_counters(scope), *SEAT_FIELDS])
    if name in ("left", "right", "next", "previous", "neighbour", "neighbor"):
        remedy = "next(seat) is the next seat clockwise, and next(seat, -1) the one before"
    raise within.fault(f"a seat has no place or field {quoted(name)}", remedy, name)


def _of_spot(within: TermCompiler, holder: Term, name: str) -> Term:
    scope, known = within.scope, within.scope.spot_fields(holder.type)
    if name in known:
        return _field(holder, name)
    remedy = suggest(name, known)
    if name in scope.piece_fields(ANY) or name in scope.piece_places(ANY):
        remedy = "top(spot) is the piece on a spot, and pieces(place) are those in a place"
    raise within.fault(f"this is a spot, and has no field {quoted(name)}", remedy, name)


def _is_rule(scope: StepScope, type: Type, name: str) -> bool:
    return any(name in component.rule_fields for component in scope.components_of(type))


def _rule(within: TermCompiler, holder: Term, name: str) -> Term:
    seat = within.scope.seat_in_view()
    within.scope.parts.add("queries")
    within.scope.uses_player |= seat is not None and seat is within.scope.pressed.get("player")
    whose = seat.code if seat else f"Places.seatOf({holder.code})"
    return Term(f"Queries.rule(plan, {_field(holder, name).code}, {holder.code}, {whose})", ANY)


def _side(within: TermCompiler, holder: Term, name: str) -> Term:
    dice = (item for one in within.scope.components_of(holder.type) for item in one.items)
    known = tuple(dict.fromkeys(key for die in dice for side in die.sides for key in side.fields))
    if not known:
        raise within.fault("these pieces have no sides", 'only a die has "side"', name)
    within.scope.parts.add("queries")
    side = Type("map", choices=known)
    return Term(f"Queries.{name}({holder.code})", side if name == "side" else Type("list", side))


def _of_piece(within: TermCompiler, holder: Term, name: str, wants_things: bool) -> Term:
    scope, type = within.scope, holder.type
    fields, places = scope.piece_fields(type), scope.piece_places(type)
    if name in places and (wants_things or name not in fields):
        return _place_of(holder, name, place_key("piece", name))
    scope.piece_reads += name in (*fields, "rolled", "side", "state") and name != "component"
    if name in fields and _is_rule(scope, type, name):
        return _rule(within, holder, name)
    if name in fields:
        values = scope.piece_values(type, name)
        choices = tuple(values) if name in ("id", "component") else ()
        usual = distinct_texts(values)
        # Where a cell is text, "in" may also seek a part of that.
        lists = (value for value in values if isinstance(value, tuple) and not usual)
        within_lists = distinct_texts(member for value in lists for member in value)
        hints = partial(replace, choices=choices, usual=usual, usual_within=within_lists)
        is_common = all(
            name in (*field_names(component), *PIECE_FIELDS)
            for component in scope.components_of(type)
        )
        if type.is_sure and type.components and not type.places and is_common:
            code = lua_text.member(f"{holder.code}.fields", name)
            return Term(code, hints(_common_type(values)))
        return _field(holder, name, hints(ANY))
    if name == "seat":
        return Term(f"Places.seatOf({holder.code})", SEAT)
    if name in ("side", "sides"):
        return _side(within, holder, name)
    if name in _PIECE_STATE:
        types = {"face": Type("text", choices=("up", "down")), "spot": Type("spot")}
        code = f"Places.state({holder.code}, {lua_text.string(name)})"
        return Term(code, types.get(name, NUMBER))
    names = [component.name for component in scope.components_of(type)]
    whose = f"{quoted(names[0])} has no" if len(names) == 1 else "none of these pieces has a"
    remedy = suggest(name, [*fields, *places, *_PIECE_STATE])
    raise within.fault(f"{whose} field or place {quoted(name)}", remedy, name)
