"""A closed part of Jinja's expressions, checked and compiled to Lua that means the same."""

from dataclasses import replace
from functools import lru_cache

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser

from tts_builder.diagnostics import InputError, Span, quoted, suggest
from tts_builder.model.values import is_text_no
from tts_builder.setup import lua_text
from tts_builder.setup.functions import call
from tts_builder.setup.names import look_up
from tts_builder.setup.scope import BOOL, NUMBER, TEXT, StepScope, Term, Type
from tts_builder.setup.terms import (
    COUNT_OR_TOP,
    NO_THINGS,
    SINGLE_VALUES,
    TermCompiler,
    described,
    unbracketed,
)

DEEPEST_EXPRESSION = 40
LARGEST_NUMBER = 10**15
MOST_TERMS = 500_000
_ENVIRONMENT = jinja2.Environment()
_ARITHMETIC = {"/": "Values.divide", "//": "Values.quotient", "%": "Values.remainder"}
_ORDERS = {"lt": "<", "lteq": "<=", "gt": ">", "gteq": ">="}
_THINGS = ("piece", "component", "spot", "place", "seat")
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


@lru_cache(maxsize=1024)  # Formulas and routines are compiled anew wherever they are used.
def _tree(source: str) -> nodes.Expr:
    parser = Parser(_ENVIRONMENT, source, state="variable")
    tree = parser.parse_expression()
    if not parser.stream.eos:
        parser.fail(f"unexpected {quoted(parser.stream.current.value)}")
    return tree


class Expression(TermCompiler):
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

    def counter(self) -> tuple[str, str]:
        """Return the name of the counter that this stands for, and the code for its seat."""
        node, counters = self._parse(), self.scope.game.counters
        name = getattr(node, "name", None) or getattr(node, "attr", self.source)
        if name not in counters:
            remedy = suggest(name, counters) or 'declare it under "counters", or use "let"'
            raise self.fault(f"there is no counter {quoted(name)}", remedy, name)
        if not isinstance(node, nodes.Getattr) and not counters[name].per:
            return name, "nil"
        seat = self.term(node.node) if isinstance(node, nodes.Getattr) else None
        if not seat or not counters[name].per or seat.type.kind not in ("seat", "any"):
            form = f"player.{name} or seat.{name}" if counters[name].per else name
            raise self.fault(f"{quoted(self.source)} is not a counter", f"write {form}")
        return name, seat.code

    def formula(self, name: str, wants_things: bool) -> Term:
        setup = self.scope.setup
        self.scope.formulas_used.add(name)
        inner = Expression(setup.formulas[name], setup.at("formulas", name), self.scope)
        inner._depth = self._depth
        return inner.term(inner._parse(), wants_things=wants_things)

    def _parse(self) -> nodes.Expr:
        if self.source in self.scope.game.components or self.source in self.scope.game.places:
            return nodes.Name(self.source, "load")  # It may hold a space or a hyphen.
        try:
            return _tree(self.source)
        except jinja2.TemplateSyntaxError as error:
            remedy = "an expression reads like: players + 1, or: it.cost > 2 and it.kind == 'gem'"
            raise self.fault(
                f"cannot read {quoted(self.source)}: {error.message}", remedy
            ) from None
        except (RecursionError, ValueError, SyntaxError):
            raise self._too_deep() from None

    def _too_deep(self) -> InputError:
        return self.fault("this expression is too long or too deep", 'name parts of it with "let"')

    def term(self, node: nodes.Node, *, wants_things: bool = False) -> Term:
        self._depth += 1
        self.scope.term_count += 1
        try:
            if self._depth > DEEPEST_EXPRESSION or self.scope.term_count > MOST_TERMS:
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
            raise self.fault('steps have no value "none"', 'to test for nothing, write "not x"')
        if not isinstance(value, str) and not abs(value) < LARGEST_NUMBER:
            raise self.fault("this number is too large", "keep to 15 digits")
        kind = BOOL if isinstance(value, bool) else TEXT if isinstance(value, str) else NUMBER
        return Term(lua_text.literal(value), kind)

    def _map(self, node: nodes.Dict, wants_things: bool) -> Term:
        keys = [pair.key.value for pair in node.items if isinstance(pair.key, nodes.Const)]
        if len(set(keys)) < len(node.items):
            raise self.fault(
                "each key in {...} must be a text or a number of its own", "write {'a': 1, 'b': 2}"
            )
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
        if len(kinds) == 1 or "any" in kinds or kinds <= {*NO_THINGS} or kinds == {"seat", "text"}:
            return
        remedies = (how for pair, how in _HOW_TO_COMPARE.items() if kinds == {*pair})
        message = f"this compares {described(one)} with {described(other)}, which are never equal"
        self._warn(message, next(remedies, COUNT_OR_TOP))

    def check_choice(self, type: Type, node: nodes.Node) -> None:
        """Refuse a comparison with text that an option or an id never is."""
        if not isinstance(text := _literal(node), str) or not text:
            return
        if type.choices and text not in type.choices:
            texts = [choice for choice in type.choices if isinstance(choice, str)]
            remedy = suggest(text, dict.fromkeys(texts)) or (
                'this is true or false: test it alone, or after "not"'
                if type.kind == "bool"
                else "write the number without quotes"
            )
            raise self.fault(f"this is never {quoted(text)}", remedy, text)
        seats = self.scope.game.table.seats
        usual = [seat.color for seat in seats] if type.kind == "seat" else type.usual
        if usual and text not in usual:
            self._warn(f"this is never {quoted(text)}", suggest(text, usual), text)
        elif type.usual_within:
            remedy = f"pick with where(...), by: '{text}' in it.FIELD"
            self._warn(f"this field is a list, and so never {quoted(text)}", remedy, text)


def _literal(node: nodes.Node) -> object:
    return node.value if isinstance(node, nodes.Const) else None


def _equality(operator: str, left: Term, right: Term) -> str:
    if left.type.kind == right.type.kind and left.type.kind in SINGLE_VALUES:
        return f"{left.code} {'==' if operator == 'eq' else '~='} {right.code}"
    return f"{'' if operator == 'eq' else 'not '}Values.equal({left.code}, {right.code})"
