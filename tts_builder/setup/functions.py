"""The functions and filters of an expression."""

from collections.abc import Callable
from dataclasses import replace

from jinja2 import nodes

from tts_builder.diagnostics import quoted, suggest
from tts_builder.setup import lua_text
from tts_builder.setup.names import attribute
from tts_builder.setup.scope import ANY, BOOL, NUMBER, SEAT, TEXT, Term, Type
from tts_builder.setup.terms import NO_THINGS, SINGLE_VALUES, TermCompiler, unbracketed

_ON_SPOTS = ("spots", "free")
_KEEPING_MEMBERS = {"reverse": "reverse", "unique": "unique", "list": "copy"}
_FILTERS = (
    *_KEEPING_MEMBERS,
    *["length", "count", "first", "last", "random", "sum", "min", "max", "abs", "int", "map"],
)


def call(within: TermCompiler, node: nodes.Call | nodes.Filter, wants_things: bool) -> Term:
    if node.dyn_args or node.dyn_kwargs:
        raise within.fault("steps cannot spread arguments with *", "list them", "*")
    if isinstance(node, nodes.Filter):
        return _filter(within, node, wants_things)
    name = getattr(node.node, "name", None) or getattr(node.node, "attr", "")
    name = "neighbours" if name == "neighbors" else name
    if name not in _FUNCTIONS or not isinstance(node.node, nodes.Name):
        remedy = f"write {name}(x)" if name in _FUNCTIONS else suggest(name, _FUNCTIONS)
        raise within.fault(f"there is no function {quoted(name)} here", remedy, name)
    return _FUNCTIONS[name](within, name, node)


def _split(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    _expect(within, len(node.args) == 2 and not node.kwargs, f"{name}(place, 4)")
    pile = _things_of(within, node.args[0])
    code = f"Places.split({pile.code}, {within.as_number(node.args[1])})"
    return Term(code, Type("list", Type("list", pile.type.piece)))


def _on_numbers(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    most = {"range": 3, "min": 100, "max": 100}.get(name, 1)
    _expect(within, 1 <= len(node.args) <= most and not node.kwargs, f"{name}(players)")
    if name in ("min", "max"):
        values = within.term(node.args[0]) if len(node.args) == 1 else within.listing(node.args)
        return Term(f"Values.{name}({values.code})", ANY)
    arguments = ", ".join(map(within.as_number, node.args))
    if name == "range":
        return Term(f"Values.range({arguments})", Type("list", NUMBER))
    return Term(f"math.{name}({arguments})", NUMBER)


def _things_of(within: TermCompiler, node: nodes.Node) -> Term:
    term = within.term(node, wants_things=True)
    if term.type.innermost.kind in NO_THINGS:
        message = f"{quoted(within.source)} needs pieces or a place here"
        raise within.fault(message, "name one, without quotes")
    return term


def _expect(within: TermCompiler, holds: bool, form: str) -> None:
    if not holds:
        name = form.partition("(")[0]
        raise within.fault(f"{quoted(name)} has the wrong arguments", f"write {form}", name)


def _on_things(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    _expect(within, len(node.args) == 1, f"{name}(place) or {name}(place, field=value)")
    source = _things_of(within, node.args[0])
    within.scope.piece_reads += name == "ids"
    if name in _ON_SPOTS:
        member = Type("spot", places=frozenset(within.scope.spot_places(source.type)))
    elif name == "neighbours":
        member = ANY.piece
    else:
        member = source.type.piece
    listed = source.code + _wanted(within, member, node)
    member = _narrowed(member, node)
    if name == "in_play":
        _expect(within, source.type.kind == "component", "in_play(component)")
        return Term(f"plan:inPlay({listed})", Type("list", member))
    if name in _ON_SPOTS:
        return Term(f"Places.{name}(plan.players, {listed})", Type("list", member))
    types = {
        "count": NUMBER,
        "touching": NUMBER,
        "ids": Type("list", TEXT),
        "top": replace(member, is_sure=False),
    }
    return Term(f"Places.{name}({listed})", types.get(name, Type("list", member)))


def _wanted(within: TermCompiler, member: Type, node: nodes.Call) -> str:
    """Return the last argument of a function that takes fields which must agree, if any."""
    if not node.kwargs:
        return ""
    for keyword in node.kwargs:
        _check_field(within, member, keyword)
    keys = [keyword.key for keyword in node.kwargs]
    values = lua_text.Code(within.listing(keyword.value for keyword in node.kwargs).code)
    names_kind = "component" in keys or "id" in keys or None
    wanted = lua_text.literal({"keys": keys, "values": values, "namesKind": names_kind})
    return ", " + " ".join(map(str.strip, wanted.split("\n")))


def _narrowed(member: Type, node: nodes.Call) -> Type:
    """Return the type of the pieces that `component='...'` leaves."""
    for keyword in node.kwargs if member.kind == "piece" else ():
        if keyword.key == "component" and isinstance(keyword.value, nodes.Const):
            return Type("piece", components=frozenset([keyword.value.value]), is_sure=True)
    return member


def _function_of(
    within: TermCompiler,
    member: Type,
    args: list[nodes.Expr],
    compile: Callable[[nodes.Node], Term],
) -> Term:
    """Return the last of `args` as a function of `it`, or of the name that stands before it."""
    name = "it"
    if len(args) == 2:
        if not isinstance(args[0], nodes.Name):
            message = "of three arguments, the second must be a name for each piece"
            raise within.fault(message, "write sum(pile, card, card.value)")
        name = args[0].name
    if name != "it":
        within.scope.check_new_name(name, within.span)
    with within.scope.binding(name, member) as parameter:
        term = compile(args[-1])
    return Term(f"function({parameter}) return {unbracketed(term.code)} end", term.type)


def _of_each(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    is_test = name in ("where", "any", "all")
    form = f"{name}(pile, {'it.value > 2' if is_test else 'it.value'})"
    _expect(within, len(node.args) in (2, 3) and not node.kwargs, form)
    within.scope.parts.add("queries")
    given = within.term(node.args[0], wants_things=True)
    _expect(within, given.type.kind not in SINGLE_VALUES, form)
    member = given.type.piece if given.type.kind == "place" else given.type.member

    def compile(body: nodes.Node) -> Term:
        if is_test:
            return Term(within.truth(body), BOOL)
        term = within.term(body)
        if name != "each" and term.type.kind not in ("number", "bool", "any"):
            within.as_number(body)
        return term

    function = _function_of(within, member, node.args[1:], compile)
    types = {"sum": NUMBER, "any": BOOL, "all": BOOL, "each": Type("list", function.type)}
    code = f"Queries.{name}({given.code}, {function.code})"
    return Term(code, types.get(name, Type("list", member)))


def _stacked(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    within.scope.parts.add("lying")
    _expect(within, len(node.args) == 1, f"{name}(piece) or {name}(piece, field=value)")
    listed = _things_of(within, node.args[0]).code + _wanted(within, ANY.piece, node)
    return Term(f"Lying.{name}(plan, {listed})", Type("list", _narrowed(ANY.piece, node)))


def _nearest(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    within.scope.parts.add("lying")
    _expect(within, len(node.args) == 2 and not node.kwargs, f"{name}(place, piece)")
    place, thing = (_things_of(within, arg) for arg in node.args)
    code = f"Lying.nearest(Places.spots(plan.players, {place.code}), {thing.code})"
    return Term(code, Type("spot", places=frozenset(within.scope.spot_places(place.type))))


def _majority(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    within.scope.parts.add("queries")
    args, form = node.args, f"{name}(seat, count(it.hand), [6, 3])"
    _expect(within, len(args) in (3, 4) and not node.kwargs, form)
    seat, prizes = within.term(args[0]), within.term(args[-1])
    _expect(within, seat.type.kind in ("seat", "any"), form)
    measure = _function_of(within, SEAT, args[1:-1], lambda n: Term(within.as_number(n), NUMBER))
    return Term(f"Queries.majority(plan, {seat.code}, {measure.code}, {prizes.code})", NUMBER)


def _groups(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    within.scope.parts.add("patterns")
    form = f"{name}(place, 'field')"
    _expect(within, len(node.args) in (1, 2), form)
    source = _things_of(within, node.args[0])
    field = _field_named(within, source, node.args[1], form) if node.args[1:] else "nil"
    code = f"Patterns.groups({source.code}, {field}{_wanted(within, source.type.piece, node)})"
    return Term(code, Type("list", Type("list", source.type.piece)))


def _matches(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    within.scope.parts.add("patterns")
    args, form = node.args, f"{name}(grid, 'a a / . b', 'field')"
    _expect(within, len(args) in (2, 3) and not node.kwargs, form)
    source = _things_of(within, args[0])
    field = _field_named(within, source, args[2], form) if args[2:] else '"id"'
    sites = (site for key in source.type.places for site in within.scope.atlas.by_key.get(key, ()))
    if source.type.kind != "place" or not any(site.place.grid for site in sites):
        raise within.fault('"matches" needs a grid', 'name a place with "grid: [4, 4]"', name)
    code = f"Patterns.matches(plan, {source.code}, {within.term(args[1]).code}, {field})"
    return Term(code, Type("list", Type("list", source.type.piece)))


def _field_named(within: TermCompiler, source: Term, argument: nodes.Expr, form: str) -> str:
    """Return, as Lua, the name of a field that the pieces of `source` have."""
    field = getattr(argument, "value", None)
    _expect(within, isinstance(field, str), form)
    attribute(within, Term("it", source.type.piece), str(field))
    return lua_text.string(str(field))


def _ahead(within: TermCompiler, name: str, node: nodes.Call) -> Term:
    within.scope.parts.add("queries")
    form = "next(spot)" if name == "next" else "ahead(spot, 3)"
    _expect(within, len(node.args) == 2 or (name, len(node.args)) == ("next", 1), form)
    start = within.term(node.args[0], wants_things=True)
    _expect(within, start.type.kind in ("seat", "spot", "piece", "any"), form)
    count = within.as_number(node.args[1]) if node.args[1:] else "1"
    code = f"Queries.ahead(plan, {start.code}, {count}{_wanted(within, ANY.piece, node)})"
    member = Type("spot") if start.type.kind == "piece" else start.type
    return (
        Term(f"Values.last({code})", member) if name == "next" else Term(code, Type("list", member))
    )


_FUNCTIONS: dict[str, Callable[[TermCompiler, str, nodes.Call], Term]] = {
    **dict.fromkeys(("pieces", "count", "ids", "top", "neighbours", "touching"), _on_things),
    **dict.fromkeys(("in_play", *_ON_SPOTS), _on_things),
    "split": _split,
    **dict.fromkeys(("abs", "floor", "ceil", "min", "max", "range"), _on_numbers),
    **dict.fromkeys(("sum", "each", "where", "any", "all", "most", "fewest"), _of_each),
    **dict.fromkeys(("above", "under"), _stacked),
    "nearest": _nearest,
    **dict.fromkeys(("next", "ahead"), _ahead),
    "majority": _majority,
    "groups": _groups,
    "matches": _matches,
}


def _check_field(within: TermCompiler, member: Type, keyword: nodes.Keyword) -> None:
    found = attribute(within, Term("it", member), keyword.key)
    if found.type.kind in ("place", "spot", "seat"):
        message = f"{quoted(keyword.key)} is not a field"
        raise within.fault(message, 'pick by it with "where"', keyword.key)
    within.check_choice(found.type, keyword.value)


def _filter(within: TermCompiler, node: nodes.Filter, wants_things: bool) -> Term:
    name = node.name
    if name not in _FILTERS or node.node is None:
        raise within.fault(f"steps have no filter {quoted(name)}", suggest(name, _FILTERS), name)
    if name == "map":
        return _mapped(within, node, within.term(node.node, wants_things=True))
    if node.args or node.kwargs:
        raise within.fault(f"in steps, {quoted(name)} takes no arguments", "remove them", name)
    if name in ("abs", "int"):
        function = "math.abs" if name == "abs" else "Values.int"
        return Term(f"{function}({within.as_number(node.node)})", NUMBER)
    given = within.term(node.node, wants_things=wants_things)
    if given.type.kind in SINGLE_VALUES:
        raise within.fault(f"in steps, {quoted(name)} works on lists only", "give it one", name)
    member = given.type.member
    if name in _KEEPING_MEMBERS:
        return Term(f"Values.{_KEEPING_MEMBERS[name]}({given.code})", Type("list", member))
    if name == "random":
        return Term(f"plan:pick({given.code})", member)
    if name in ("first", "last"):  # Of an empty list, these give nothing.
        is_plain = member.kind in ("number", "bool")
        return Term(
            f"Values.{name}({given.code})", ANY if is_plain else replace(member, is_sure=False)
        )
    function = "length" if name == "count" else name
    return Term(f"Values.{function}({given.code})", ANY if name in ("min", "max") else NUMBER)


def _mapped(within: TermCompiler, node: nodes.Filter, given: Term) -> Term:
    keyword = node.kwargs[0] if len(node.kwargs) == 1 and not node.args else None
    name = getattr(keyword.value, "value", None) if keyword and keyword.key == "attribute" else None
    if not isinstance(name, str):
        raise within.fault('"map" has the wrong arguments', "write map(attribute='cost')", "map")
    found = attribute(within, Term("it", given.type.member), name)
    code = f"Values.each({given.code}, function(it) return {found.code} end)"
    return Term(code, Type("list", found.type))
