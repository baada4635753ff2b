"""A closed part of Jinja's expressions, checked and compiled to Lua that means the same."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser

from tts_builder.diagnostics import InputError, Span, closest, quoted, suggest
from tts_builder.model.values import Flag, Value, is_text_no, to_value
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
    fields_of,
)

DEEPEST_EXPRESSION = 40
LARGEST_NUMBER = 10**15
MOST_TERMS = 500_000

_ENVIRONMENT = jinja2.Environment()
_ARITHMETIC = {"/": "Values.divide", "//": "Values.quotient", "%": "Values.remainder"}
_ORDERS = {"lt": "<", "lteq": "<=", "gt": ">", "gteq": ">="}
_THINGS = ("piece", "component", "spot", "place", "seat")
_DESCRIPTIONS = {"bool": "true or false", "text": "text", "map": "a table of values"}
_BUILT_IN = {
    "players": Term("plan.players", NUMBER),
    "seats": Term("plan.seats", Type("list", SEAT)),
    "first_player": Term("plan.firstPlayer", SEAT),
    "turn_order": Term("plan:turnOrder()", Type("list", SEAT)),
}
_LOOP = {"index": "loopIndex", "index0": "(loopIndex - 1)"}
_PIECE_STATE = ("face", "rolled", "spot", "seat", "turn", "state", "side", "sides")
_ON_PIECES = ("pieces", "count", "ids", "top", "neighbours", "touching", "in_play")
_ON_SPOTS = ("spots", "free")
_ON_NUMBERS = ("abs", "floor", "ceil")
_OF_EACH = ("sum", "each", "where", "any", "all", "most", "fewest")
_OF_PLAY = ("above", "under", "nearest", "next", "ahead", "majority", "groups", "matches")
_FUNCTIONS = (
    *(*_ON_PIECES, *_ON_SPOTS, "split", *_ON_NUMBERS, "min", "max", "range"),
    *(*_OF_EACH, *_OF_PLAY),
)
_KEEPING_MEMBERS = {"reverse": "reverse", "unique": "unique", "list": "copy"}
_FILTERS = (
    *_KEEPING_MEMBERS,
    *["length", "count", "first", "last", "random", "sum", "min", "max", "abs", "int", "map"],
)
_NO_THINGS = ("number", "bool", "text", "map")
_HOW_TO_COMPARE = {
    ("piece", "text"): "compare its id or its name, as in: it.id == 'salt'",
    ("piece", "number"): "compare one of its fields, as in: it.cost == 2",
    ("piece", "spot"): "for what lies in a place, write: it in pieces(place)",
    ("spot", "text"): "for what lies in a place, write: 'salt' in ids(place)",
    ("spot", "place"): "write: it.spot in place",
    ("seat", "number"): "compare its number: seat.number",
    ("list", "number"): "count(x) tells how many pieces there are, and x | length for any list",
    **dict.fromkeys(
        (("list", "seat"), ("list", "piece"), ("list", "text")),
        'look for it in the list with "in", or take one with "| first"',
    ),
    ("piece", "component"): "write: it.component == 'cards'",
}


def described(type: Type) -> str:
    return _DESCRIPTIONS.get(type.kind, f"a {type.kind}")


def unbracketed(code: str) -> str:
    """Return a term's code for where it stands alone."""
    return code[1:-1] if code.startswith("(") and code.endswith(")") else code


class Expression:
    """One expression of a step. A term whose code starts and ends with a bracket is one pair."""

    def __init__(self, source: str, span: Span | None, scope: StepScope) -> None:
        self.source, self.span, self.scope = source.strip(), span, scope
        if self.source.startswith("{{") and self.source.endswith("}}"):
            self.source = self.source[2:-2].strip()
        self._depth = 0

    def value(self) -> Term:
        return self.term(self._parse())

    def things(self) -> Term:
        """Like `value`, but where a place and a field share a name, the place is meant."""
        return self.term(self._parse(), wants_things=True)

    def condition(self) -> str:
        return unbracketed(self.truth(self._parse()))

    def number(self) -> str:
        return unbracketed(self.as_number(self._parse()))

    def counter(self) -> str:
        """Return the arguments by which the script knows the counter that this names."""
        node, counters = self._parse(), self.scope.game.counters
        name = getattr(node, "name", None) or getattr(node, "attr", self.source)
        if name not in counters:
            remedy = suggest(name, counters) or 'declare it under "counters", or use "let"'
            raise self.fault(f"there is no counter {quoted(name)}", remedy, name)
        if not isinstance(node, nodes.Getattr) and not counters[name].per:
            return f"{lua_text.string(name)}, nil"
        seat = self.term(node.node) if isinstance(node, nodes.Getattr) else None
        if not seat or not counters[name].per or seat.type.kind not in ("seat", "any"):
            form = f"player.{name} or seat.{name}" if counters[name].per else name
            raise self.fault(f"{quoted(self.source)} is no counter", f"write {form}")
        return f"{lua_text.string(name)}, {seat.code}"

    def formula(self, name: str, wants_things: bool) -> Term:
        setup = self.scope.game.setup
        assert setup
        self.scope.used.add(name)
        inner = Expression(setup.formulas[name], setup.at("formulas", name), self.scope)
        inner._depth = self._depth
        return inner.term(inner._parse(), wants_things=wants_things)

    def fault(self, message: str, remedy: str, word: str = "") -> InputError:
        """Return an error that points at `word`, or else at the whole expression."""
        span = self.span
        if span and word and (at := span.source_line.find(word, max(span.column - 1, 0))) >= 0:
            span = span._replace(column=at + 1, length=len(word))
        return InputError(message, span, remedy)

    def _parse(self) -> nodes.Expr:
        if self.source in self.scope.game.components or self.source in self.scope.game.places:
            return nodes.Name(self.source, "load")  # It may hold a space or a hyphen.
        try:
            parser = Parser(_ENVIRONMENT, self.source, state="variable")
            tree = parser.parse_expression()
            if not parser.stream.eos:
                parser.fail(f"unexpected {quoted(parser.stream.current.value)}")
        except jinja2.TemplateSyntaxError as error:
            remedy = "an expression reads like: players + 1, or: it.cost > 2 and it.kind == 'gem'"
            raise self.fault(
                f"cannot read {quoted(self.source)}: {error.message}", remedy
            ) from None
        except (RecursionError, ValueError, SyntaxError):
            raise self._too_deep() from None
        return tree

    def _too_deep(self) -> InputError:
        return self.fault("this expression is too long or too deep", 'name parts of it with "let"')

    def term(self, node: nodes.Node, *, wants_things: bool = False) -> Term:
        self._depth += 1
        self.scope.terms += 1
        try:
            if self._depth > DEEPEST_EXPRESSION or self.scope.terms > MOST_TERMS:
                raise self._too_deep()
            return self._compile(node, wants_things)
        finally:
            self._depth -= 1

    def _compile(self, node: nodes.Node, wants_things: bool) -> Term:
        match node:
            case nodes.Name() | nodes.Getattr() | nodes.Getitem():
                return look_up(self, node, wants_things)
            case nodes.Call() | nodes.Filter():
                return call(self, node, wants_things)
            case nodes.Const():
                return self._constant(node)
            case nodes.List():
                term = self.listing(node.items, wants_things)
                texts = [text for one in node.items if isinstance(text := _literal(one), str)]
                if texts and len(texts) == len(node.items):
                    return Term(term.code, Type("list", replace(TEXT, usual=tuple(texts))))
                return term
            case nodes.Dict():
                return self._map(node, wants_things)
            case nodes.Concat():
                return self._concat(node)
            case nodes.Compare():
                return self._compare(node)
            case nodes.CondExpr():
                return self._choice(node, wants_things)
            case nodes.Not():
                return Term(f"(not {self.truth(node.node)})", BOOL)
            case nodes.Neg() | nodes.Pos():
                operand = self.as_number(node.node)
                return Term(f"(-{operand})" if node.operator == "-" else operand, NUMBER)
            case nodes.And() | nodes.Or():
                return self._logic(node, wants_things)
            case nodes.BinExpr() if node.operator != "**":
                return self._arithmetic(node, wants_things)
        remedy = "docs/setup.md lists the operators, filters and functions of steps"
        raise self.fault(f"steps cannot work out {quoted(self.source)}", remedy)

    def truth(self, node: nodes.Node) -> str:
        """Return Lua that is true where Jinja would take `node` for true."""
        if isinstance(node, nodes.And | nodes.Or):
            self._depth += 1
            if self._depth > DEEPEST_EXPRESSION:
                raise self._too_deep()
            code = f"({self.truth(node.left)} {node.operator} {self.truth(node.right)})"
            self._depth -= 1
            return code
        term = self.term(node)
        if term.type.kind == "bool":
            return term.code
        if isinstance(node, nodes.Getattr):
            self._refuse_text_no(node)
        return f"Values.truthy({unbracketed(term.code)})"

    def _refuse_text_no(self, node: nodes.Getattr) -> None:
        holder, name = self.term(node.node).type, node.attr
        for component in self.scope.components_of(holder) if holder.kind == "piece" else ():
            if any(is_text_no(item.fields.get(name)) for item in component.items):
                message = f'the text "no" in {quoted(name)} counts as true'
                remedy = f'add "fields: {{{name}: bool}}" to {component.name}'
                raise self.fault(message, remedy, name)

    def as_number(self, node: nodes.Node) -> str:
        return self._numeric(self.term(node))

    def _numeric(self, term: Term) -> str:
        if term.type.kind == "number":
            return term.code
        if term.type.kind not in ("any", "bool"):
            remedy = "count(...) tells how many pieces there are, and a piece has fields"
            raise self.fault(
                f"{quoted(self.source)} uses {described(term.type)} as a number",
                remedy if term.type.kind != "text" else "compare text with ==, != or in",
            )
        return f"Values.number({unbracketed(term.code)})"

    def _constant(self, node: nodes.Const) -> Term:
        value = node.value
        if value is None:
            raise self.fault("steps have no none", 'to test for nothing, write "not x"')
        if not isinstance(value, str) and not abs(value) < LARGEST_NUMBER:
            raise self.fault("this number is too large", "keep to 15 digits")
        kind = BOOL if isinstance(value, bool) else TEXT if isinstance(value, str) else NUMBER
        return Term(lua_text.literal(value), kind)

    def listing(self, members: Iterable[nodes.Node], wants_things: bool = False) -> Term:
        return joined([self.term(member, wants_things=wants_things) for member in members])

    def _map(self, node: nodes.Dict, wants_things: bool) -> Term:
        keys = [pair.key.value for pair in node.items if isinstance(pair.key, nodes.Const)]
        if len(set(keys)) < len(node.items):
            raise self.fault("this table's keys must be plain and differ", "write {'a': 1, 'b': 2}")
        names = self.listing(pair.key for pair in node.items)
        values = self.listing((pair.value for pair in node.items), wants_things)
        return Term(f"Values.map({names.code}, {values.code})", Type("map"))

    def _concat(self, node: nodes.Concat) -> Term:
        # Jinja would write 4 / 2 as 2.0, and Lua cannot tell that from 2.
        constants = node.find_all(nodes.Const)
        if node.find(nodes.Div) or any(isinstance(part.value, float) for part in constants):
            raise self.fault("~ joins text and whole numbers only", "divide with //", "~")
        if len(node.nodes) > DEEPEST_EXPRESSION:
            raise self._too_deep()
        terms = map(self.term, node.nodes)
        parts = (t.code if t.type.kind == "text" else f"Values.text({t.code})" for t in terms)
        return Term(f"({' .. '.join(parts)})", TEXT)

    def _logic(self, node: nodes.And | nodes.Or, wants_things: bool) -> Term:
        left, right = (self.term(n, wants_things=wants_things) for n in (node.left, node.right))
        if left.type.kind == right.type.kind == "bool":
            return Term(f"({left.code} {node.operator} {right.code})", BOOL)
        helper = "Values.both" if node.operator == "and" else "Values.either"
        code = f"{helper}({left.code}, function() return {unbracketed(right.code)} end)"
        return Term(code, left.type.merged(right.type))

    def _choice(self, node: nodes.CondExpr, wants_things: bool) -> Term:
        if node.expr2 is None:
            raise self.fault('this "if" has no "else"', "write: a if condition else b", " if ")
        test = self.truth(node.test)
        then, other = (self.term(n, wants_things=wants_things) for n in (node.expr1, node.expr2))
        if then.type.kind in ("any", "bool"):  # Lua's "and ... or" would pass over a false.
            code = f"({test} and {{ {then.code} }} or {{ {other.code} }})[1]"
        else:
            code = f"({test} and {then.code} or {other.code})"
        return Term(code, then.type.merged(other.type))

    def _arithmetic(self, node: nodes.BinExpr, wants_things: bool) -> Term:
        left, right = (self.term(n, wants_things=wants_things) for n in (node.left, node.right))
        kinds = {left.type.kind, right.type.kind}
        if node.operator == "+" and not kinds & {"number", "bool"}:
            merged = left.type.merged(right.type)
            if kinds & set(_THINGS):
                merged = Type("list", left.type.member.merged(right.type.member))
            return Term(f"Values.add({left.code}, {right.code})", merged)
        first, second = self._numeric(left), self._numeric(right)
        if node.operator in _ARITHMETIC:
            return Term(f"{_ARITHMETIC[node.operator]}({first}, {second})", NUMBER)
        return Term(f"({first} {node.operator} {second})", NUMBER)

    def _compare(self, node: nodes.Compare) -> Term:
        if len(node.ops) > DEEPEST_EXPRESSION:
            raise self._too_deep()
        tests, before, left = [], node.expr, self.term(node.expr)
        for operand in node.ops:
            after = operand.expr
            right = self.term(after, wants_things=operand.op in ("in", "notin"))
            if operand.op in _ORDERS:
                tests.append(f"{self._numeric(left)} {_ORDERS[operand.op]} {self._numeric(right)}")
            elif operand.op in ("eq", "ne"):
                self.check_choice(left.type, after)
                self.check_choice(right.type, before)
                if _literal(before) != "" != _literal(after):  # Anything may be nothing.
                    self._warn_if_unlike(left.type, right.type)
                tests.append(_equality(operand.op, left, right))
            else:
                for member in after.items if isinstance(after, nodes.List) else ():
                    self.check_choice(left.type, member)
                self.check_choice(
                    right.type.of or Type("any", usual=right.type.usual_within), before
                )
                if right.type.kind in ("list", "place", "spot", "component"):
                    self._warn_if_unlike(left.type, right.type.member)
                negation = "not " if operand.op == "notin" else ""
                tests.append(f"{negation}Values.within({left.code}, {right.code})")
            before, left = after, right
        return Term(f"({' and '.join(tests)})", BOOL)

    def _warn(self, message: str, remedy: str, word: str = "") -> None:
        [found] = self.fault(message, remedy, word).diagnostics
        self.scope.report.add(found._replace(severity="warning"))

    def _warn_if_unlike(self, one: Type, other: Type) -> None:
        kinds = {one.kind, other.kind}
        if len(kinds) == 1 or "any" in kinds or kinds <= {*_NO_THINGS} or kinds == {"seat", "text"}:
            return
        remedy = next(
            (how for pair, how in _HOW_TO_COMPARE.items() if kinds == {*pair}),
            "count(x) tells how many pieces there are, and top(x) gives the first",
        )
        message = f"this compares {described(one)} with {described(other)}, which are never equal"
        self._warn(message, remedy)

    def check_choice(self, type: Type, node: nodes.Node) -> None:
        """Refuse a comparison with text that an option or an id never is."""
        text = node.value if isinstance(node, nodes.Const) else None
        if text and isinstance(text, str) and type.choices and text not in type.choices:
            texts = [choice for choice in type.choices if isinstance(choice, str)]
            remedy = suggest(text, dict.fromkeys(texts)) or (
                'this is true or false: test it alone, or after "not"'
                if type.kind == "bool"
                else "write the number without quotes"
            )
            raise self.fault(f"this is never {quoted(text)}", remedy, text)
        seats = self.scope.game.table.seats
        usual = [seat.color for seat in seats] if type.kind == "seat" else type.usual
        if text and isinstance(text, str) and usual and text not in usual:
            self._warn(f"this is never {quoted(text)}", suggest(text, usual), text)
        elif text and isinstance(text, str) and type.usual_within:
            remedy = f"pick with where(...), by: '{text}' in it.FIELD"
            self._warn(f"this field is a list, and so never {quoted(text)}", remedy, text)


def _texts(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if isinstance(value, str) and value))


def _literal(node: nodes.Node) -> object:
    return node.value if isinstance(node, nodes.Const) else None


def _equality(operator: str, left: Term, right: Term) -> str:
    if left.type.kind == right.type.kind and left.type.kind in ("number", "text", "bool"):
        return f"{left.code} {'==' if operator == 'eq' else '~='} {right.code}"
    return f"{'' if operator == 'eq' else 'not '}Values.equal({left.code}, {right.code})"


def joined(terms: list[Term]) -> Term:
    """Return the list of these terms."""
    member = terms[0].type if terms else ANY
    for term in terms[1:]:
        member = member.merged(term.type)
    codes = ", ".join(unbracketed(term.code) for term in terms)
    return Term(f"{{ {codes} }}" if terms else "{}", Type("list", member))


def look_up(
    within: Expression, node: nodes.Name | nodes.Getattr | nodes.Getitem, wants_things: bool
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
    if holder.type.kind in ("number", "bool", "text", "seat"):
        raise within.fault(f"{quoted(within.source)} takes an entry of no list", "remove the [...]")
    return Term(f"Values.index({holder.code}, {index.code})", holder.type.member)


def _name(within: Expression, name: str, wants_things: bool) -> Term:
    scope = within.scope
    if name in scope.names:
        return scope.names[name]
    if name in _BUILT_IN and not (wants_things and name in scope.game.components):
        return _BUILT_IN[name]
    if name in scope.game.components:
        return Term(lua_text.member("box", name), Type("component", components=frozenset([name])))
    if name in scope.atlas.names("table"):
        return Term(lua_text.member("places", name), _place_type(place_key("table", name)))
    counters, formulas = scope.game.counters, scope.game.setup.formulas if scope.game.setup else {}
    if name in counters and not counters[name].per:
        return Term(f"Counters.get(plan, {lua_text.string(name)})", NUMBER)
    if name in formulas:
        return within.formula(name, wants_things)
    if name in scope.pressed:
        scope.uses_player |= name != "piece"
        return scope.pressed[name]
    things = [*scope.game.components, *scope.atlas.names("table"), *scope.names]
    things += [*scope.pressed, *formulas, *(() if wants_things else counters)]
    remedy = suggest(name, things if wants_things else [*things, *_BUILT_IN, "options"])
    if scope.game.setup and name in scope.game.setup.options:
        remedy = f'for the option, write "options.{name}"'
    elif name in counters:
        remedy = f'each seat has its own: write "seat.{name}" or "player.{name}"'
    elif name == "player":
        remedy = 'only the steps of a button have a "player"; elsewhere there may be a "seat"'
    elif name == "piece":
        remedy = 'only a button with "on: ..." has a "piece"'
    elif name == "seat" and scope.pressed:
        remedy = 'the seat that pressed is "player"'
    elif (name == "hand" and wants_things) or name in scope.atlas.names("seat"):
        remedy = f'each seat has its own: write "seat.{name}", in "deal" or within "each: seat"'
    elif name == "seat":
        remedy = 'put this step within {each: seat, in: seats, do: [...]}, or use "deal"'
    elif name == "options":
        remedy = "name one, as in options.difficulty"
    elif "it" in scope.names and name in scope.piece_fields(scope.names["it"].type):
        remedy = f'for the piece\'s field, write "it.{name}"'
    elif not wants_things and not closest(name, [*things, *_BUILT_IN, "options"]):
        remedy = f"for text, write '{name}' in quotes within the expression"
    what = "component or place named" if wants_things else "name"
    raise within.fault(f"there is no {what} {quoted(name)}", remedy, name)


def _option(within: Expression, name: str) -> Term:
    options = within.scope.game.setup.options if within.scope.game.setup else {}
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


def attribute(within: Expression, holder: Term, name: str, wants_things: bool = False) -> Term:
    scope, kind = within.scope, holder.type.kind
    scope.fields_read[name] = None
    if kind == "piece":
        return _of_piece(within, holder, name, wants_things)
    counters = [own for own, counter in scope.game.counters.items() if counter.per]
    if name in counters and (
        kind == "seat" or (kind == "any" and name not in scope.piece_fields(ANY))
    ):
        return Term(f"Counters.get(plan, {lua_text.string(name)}, {holder.code})", NUMBER)
    if kind == "seat":
        places = [*scope.atlas.names("seat"), "hand"]
        if name in places and (wants_things or name not in SEAT_FIELDS):
            return _place_of(holder, name, place_key("seat", name))
        if name == "team" and scope.game.teams:
            return _field(holder, name, Type("text", choices=tuple(scope.game.teams)))
        if name in SEAT_FIELDS:
            colors = tuple(seat.color for seat in scope.game.table.seats)
            return _field(
                holder, name, NUMBER if name == "number" else Type("text", choices=colors)
            )
        remedy = suggest(name, [*places, *counters, *SEAT_FIELDS])
        raise within.fault(f"a seat has no place or field {quoted(name)}", remedy, name)
    if kind == "spot":
        known = scope.spot_fields(holder.type)
        if name not in known:
            remedy = suggest(name, known)
            if name in scope.piece_fields(ANY) or name in scope.piece_places(ANY):
                remedy = "top(spot) is the piece on a spot, and pieces(place) are those in a place"
            raise within.fault(f"this is a spot, and has no field {quoted(name)}", remedy, name)
        return _field(holder, name)
    if kind == "map" and holder.type.choices and name not in holder.type.choices:
        remedy = suggest(name, map(str, holder.type.choices))
        raise within.fault(f"no side of a die has {quoted(name)}", remedy, name)
    if kind == "any" and _is_rule(scope, ANY, name):
        return _rule(within, holder, name)
    if kind in ("any", "map"):
        return _field(holder, name, (kind == "map" and holder.type.of) or ANY)
    remedy = "count(x) tells how many pieces there are, and top(x) gives the first"
    raise within.fault(f"a {kind} has no {quoted(name)}", remedy, name)


def _is_rule(scope: StepScope, type: Type, name: str) -> bool:
    return any(name in component.rule_fields for component in scope.components_of(type))


def _rule(within: Expression, holder: Term, name: str) -> Term:
    seat = within.scope.seat_in_view()
    within.scope.parts.add("queries")
    within.scope.uses_player |= seat is not None and seat is within.scope.pressed.get("player")
    whose = seat.code if seat else f"Places.seatOf({holder.code})"
    return Term(f"Queries.rule(plan, {_field(holder, name).code}, {holder.code}, {whose})", ANY)


def _side(within: Expression, holder: Term, name: str) -> Term:
    dice = (item for one in within.scope.components_of(holder.type) for item in one.items)
    known = tuple(dict.fromkeys(key for die in dice for side in die.sides for key in side.fields))
    if not known:
        raise within.fault("these pieces have no sides", 'only a die has "side"', name)
    within.scope.parts.add("queries")
    side = Type("map", choices=known)
    return Term(f"Queries.{name}({holder.code})", side if name == "side" else Type("list", side))


def _of_piece(within: Expression, holder: Term, name: str, wants_things: bool) -> Term:
    scope, type = within.scope, holder.type
    fields, places = scope.piece_fields(type), scope.piece_places(type)
    if name in places and (wants_things or name not in fields):
        return _place_of(holder, name, place_key("piece", name))
    scope.looks += name in fields and name != "component"
    if name in fields and _is_rule(scope, type, name):
        return _rule(within, holder, name)
    if name in fields:
        values = scope.piece_values(type, name)
        choices = tuple(values) if name in ("id", "component") else ()
        usual = _texts(values)
        # Where a cell is text, "in" may also seek a part of that.
        lists = (value for value in values if isinstance(value, tuple) and not usual)
        within_lists = _texts(member for value in lists for member in value)
        hints = partial(replace, choices=choices, usual=usual, usual_within=within_lists)
        is_common = all(
            name in (*fields_of(component), *PIECE_FIELDS)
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
        types = {"face": Type("text", choices=("up", "down")), "rolled": NUMBER, "turn": NUMBER}
        types["state"] = NUMBER
        code = f"Places.state({holder.code}, {lua_text.string(name)})"
        return Term(code, types.get(name, Type("spot")))
    names = [component.name for component in scope.components_of(type)]
    whose = f"{quoted(names[0])} has no" if len(names) == 1 else "no such piece has a"
    remedy = suggest(name, [*fields, *places, *_PIECE_STATE])
    raise within.fault(f"{whose} field or place {quoted(name)}", remedy, name)


def call(within: Expression, node: nodes.Call | nodes.Filter, wants_things: bool) -> Term:
    if node.dyn_args or node.dyn_kwargs:
        raise within.fault("steps cannot spread arguments with *", "list them", "*")
    if isinstance(node, nodes.Filter):
        return _filter(within, node, wants_things)
    name = getattr(node.node, "name", None) or getattr(node.node, "attr", "")
    name = "neighbours" if name == "neighbors" else name
    if name not in _FUNCTIONS or not isinstance(node.node, nodes.Name):
        remedy = f"write {name}(x)" if name in _FUNCTIONS else suggest(name, _FUNCTIONS)
        raise within.fault(f"there is no function {quoted(name)} here", remedy, name)
    if name in (*_ON_PIECES, *_ON_SPOTS):
        _expect(within, node, len(node.args) == 1, f"{name}(place) or {name}(place, field=value)")
        return _on_things(within, name, node)
    if name in _OF_EACH:
        return _of_each(within, name, node)
    if name in _OF_PLAY:
        return _of_play(within, name, node)
    if name == "split":
        _expect(within, node, len(node.args) == 2 and not node.kwargs, "split(place, 4)")
        pile = _things_of(within, node.args[0])
        code = f"Places.split({pile.code}, {within.as_number(node.args[1])})"
        return Term(code, Type("list", Type("list", pile.type.piece)))
    most = {"range": 3, "min": 100, "max": 100}.get(name, 1)
    _expect(within, node, 1 <= len(node.args) <= most and not node.kwargs, f"{name}(players)")
    if name in ("min", "max"):
        values = within.term(node.args[0]) if len(node.args) == 1 else within.listing(node.args)
        return Term(f"Values.{name}({values.code})", ANY)
    arguments = ", ".join(map(within.as_number, node.args))
    if name == "range":
        return Term(f"Values.range({arguments})", Type("list", NUMBER))
    return Term(f"math.{name}({arguments})", NUMBER)


def _things_of(within: Expression, node: nodes.Node) -> Term:
    term = within.term(node, wants_things=True)
    if term.type.innermost.kind in _NO_THINGS:
        message = f"{quoted(within.source)} needs pieces or a place here"
        raise within.fault(message, "name one, without quotes")
    return term


def _expect(within: Expression, node: nodes.Node, holds: bool, form: str) -> None:
    if not holds:
        name = form.partition("(")[0]
        raise within.fault(f"{quoted(name)} has the wrong arguments", f"write {form}", name)


def _on_things(within: Expression, name: str, node: nodes.Call) -> Term:
    source = _things_of(within, node.args[0])
    within.scope.looks += name == "ids"
    if name in _ON_SPOTS:
        member = Type("spot", places=frozenset(within.scope.spot_places(source.type)))
    elif name == "neighbours":
        member = ANY.piece
    else:
        member = source.type.piece
    listed = source.code + _wanted(within, member, node)
    member = _narrowed(member, node)
    if name == "in_play":
        _expect(within, node, source.type.kind == "component", "in_play(component)")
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


def _wanted(within: Expression, member: Type, node: nodes.Call) -> str:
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
    within: Expression, member: Type, args: list[nodes.Expr], compile: Callable[[nodes.Node], Term]
) -> Term:
    """Return the last of `args` as a function of `it`, or of the name that stands before it."""
    name = getattr(args[0], "name", "") if isinstance(args[0], nodes.Name) else ""
    name = name if len(args) == 2 else "it"
    if not name:
        raise within.fault("this needs a plain name", "write sum(pile, card, card.value)")
    if name != "it":
        within.scope.check_new_name(name, within.span)
    with within.scope.binding(name, member) as parameter:
        term = compile(args[-1])
    return Term(f"function({parameter}) return {unbracketed(term.code)} end", term.type)


def _of_each(within: Expression, name: str, node: nodes.Call) -> Term:
    is_test = name in ("where", "any", "all")
    form = f"{name}(pile, {'it.value > 2' if is_test else 'it.value'})"
    _expect(within, node, len(node.args) in (2, 3) and not node.kwargs, form)
    within.scope.parts.add("queries")
    given = within.term(node.args[0], wants_things=True)
    _expect(within, node, given.type.kind not in ("number", "bool", "text"), form)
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


def _of_play(within: Expression, name: str, node: nodes.Call) -> Term:
    args, scope, piece = node.args, within.scope, ANY.piece
    scope.parts.add(
        "lying"
        if name in ("above", "under", "nearest")
        else "patterns"
        if name in ("groups", "matches")
        else "queries"
    )
    if name in ("above", "under"):
        _expect(within, node, len(args) == 1, f"{name}(piece) or {name}(piece, field=value)")
        listed = _things_of(within, args[0]).code + _wanted(within, piece, node)
        return Term(f"Lying.{name}(plan, {listed})", Type("list", _narrowed(piece, node)))
    if name == "nearest":
        _expect(within, node, len(args) == 2 and not node.kwargs, "nearest(place, piece)")
        place, thing = (_things_of(within, arg) for arg in args)
        code = f"Lying.nearest(Places.spots(plan.players, {place.code}), {thing.code})"
        return Term(code, Type("spot", places=frozenset(scope.spot_places(place.type))))
    if name in ("next", "ahead"):
        return _ahead(within, name, node)
    if name == "majority":
        form = "majority(seat, count(it.hand), [6, 3])"
        _expect(within, node, len(args) in (3, 4) and not node.kwargs, form)
        seat, prizes = within.term(args[0]), within.term(args[-1])
        _expect(within, node, seat.type.kind in ("seat", "any"), form)
        measure = _function_of(
            within, SEAT, args[1:-1], lambda n: Term(within.as_number(n), NUMBER)
        )
        return Term(f"Queries.majority(plan, {seat.code}, {measure.code}, {prizes.code})", NUMBER)
    is_match = name == "matches"
    form = "matches(grid, 'a a / . b', 'field')" if is_match else "groups(place, 'field')"
    _expect(
        within, node, 0 <= len(args) - is_match - 1 <= 1 and not (is_match and node.kwargs), form
    )
    source = _things_of(within, args[0])
    field = "id" if is_match else None
    if len(args) == 2 + is_match:
        field = getattr(args[-1], "value", None)
        _expect(within, node, isinstance(field, str), form)
        attribute(within, Term("it", source.type.piece), str(field))
    named = lua_text.string(field) if field else "nil"
    if is_match:
        sites = (site for key in source.type.places for site in scope.atlas.by_key.get(key, ()))
        if source.type.kind != "place" or not any(site.place.grid for site in sites):
            raise within.fault('"matches" needs a grid', 'name a place with "grid: [4, 4]"', name)
        code = f"Patterns.matches(plan, {source.code}, {within.term(args[1]).code}, {named})"
    else:
        code = f"Patterns.groups({source.code}, {named}{_wanted(within, source.type.piece, node)})"
    return Term(code, Type("list", Type("list", source.type.piece)))


def _ahead(within: Expression, name: str, node: nodes.Call) -> Term:
    form = "next(spot)" if name == "next" else "ahead(spot, 3)"
    _expect(within, node, len(node.args) == 2 or (name, len(node.args)) == ("next", 1), form)
    start = within.term(node.args[0], wants_things=True)
    _expect(within, node, start.type.kind in ("seat", "spot", "piece", "any"), form)
    count = within.as_number(node.args[1]) if node.args[1:] else "1"
    code = f"Queries.ahead(plan, {start.code}, {count}{_wanted(within, ANY.piece, node)})"
    member = Type("spot") if start.type.kind == "piece" else start.type
    return (
        Term(f"Values.last({code})", member) if name == "next" else Term(code, Type("list", member))
    )


def _check_field(within: Expression, member: Type, keyword: nodes.Keyword) -> None:
    found = attribute(within, Term("it", member), keyword.key)
    if found.type.kind in ("place", "spot", "seat"):
        message = f"{quoted(keyword.key)} is not a field"
        raise within.fault(message, 'pick by it with "where"', keyword.key)
    within.check_choice(found.type, keyword.value)


def _filter(within: Expression, node: nodes.Filter, wants_things: bool) -> Term:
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
    if given.type.kind in ("number", "bool", "text"):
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


def _mapped(within: Expression, node: nodes.Filter, given: Term) -> Term:
    keyword = node.kwargs[0] if len(node.kwargs) == 1 and not node.args else None
    name = getattr(keyword.value, "value", None) if keyword and keyword.key == "attribute" else None
    if not isinstance(name, str):
        raise within.fault('"map" has the wrong arguments', "write map(attribute='cost')", "map")
    found = attribute(within, Term("it", given.type.member), name)
    code = f"Values.each({given.code}, function(it) return {found.code} end)"
    return Term(code, Type("list", found.type))
