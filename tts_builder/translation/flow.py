"""Which text a template prints, and which it only looks at."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import jinja2
from jinja2 import nodes

from tts_builder.templating import is_template, words_in

ANY = "*"  # Any member of a list or mapping.
SLICE = ":"
MAX_ORIGINS = 2_000
_TEXT_KEEPING = frozenset(
    ("capitalize", "default", "format", "join", "list", "lower", "replace", "reverse", "reject",
     "rejectattr", "select", "selectattr", "sort", "string", "strip", "title", "trim", "unique",
     "upper", "items", "values")
)  # fmt: skip
_MARKUP = re.compile(
    r"\{@[^{}]*\}|\{[\w/-]*\}|\{[^{}:\s]+:|\\n|</?\w{1,6} ?/?>|#[0-9a-fA-F]{3,8}\b"
)
# Inside an icon's name, a reference or a style's name, a field is a name rather than words.
_OPEN_MARKUP = re.compile(r"(?<!\\)\{[@#]?[\w/-]*$")
_ENVIRONMENT = jinja2.Environment(comment_start_string="\0{#", keep_trailing_newline=True)


class Origin(NamedTuple):
    """Where a value comes from: a part of a field, or words written in a template."""

    root: str  # The field's name, or the whole template that holds the words.
    is_literal: bool = False
    path: tuple[str, ...] = ()
    wraps: tuple[str, ...] = ()  # The keys under which it now lies, the outermost first.


Origins = list[Origin]
Bindings = Mapping[str, Origins]


def has_words(text: str) -> bool:
    return any(map(str.isalpha, _MARKUP.sub("", text)))


def as_template(expression: str) -> str:
    """Return an `if` or a `repeat`, which need no braces, as a template."""
    return expression if is_template(expression) else f"{{{{ {expression} }}}}"


def members(origins: Origins, key: str = ANY) -> Origins:
    found = []
    for origin in origins:
        if not origin.wraps:
            path = tuple(step for step in origin.path if step != SLICE)
            found.append(origin._replace(path=(*path, key)))
        elif ANY in (key, origin.wraps[0]) or key == origin.wraps[0]:
            found.append(origin._replace(wraps=origin.wraps[1:]))
    return found


def _wrapped(origins: Origins, key: str) -> Origins:
    return [origin._replace(wraps=(key, *origin.wraps)) for origin in origins]


def _joined(groups: Iterable[Origins]) -> Origins:
    return list(dict.fromkeys(origin for group in groups for origin in group))[:MAX_ORIGINS]


def printed(data: Any, names: Bindings, *, is_expression: bool = False) -> Origins:
    """Return what reaches the result of `data`: a template, or a list or mapping of them."""
    if isinstance(data, dict | list | tuple):
        pairs = data.items() if isinstance(data, dict) else enumerate(data)
        return _joined(_wrapped(printed(entry, names), str(key)) for key, entry in pairs)
    if not isinstance(data, str):
        return []
    if not is_expression and not is_template(data):
        return [Origin(data, True)] if has_words(data) else []
    try:
        return _Reader(data, names).statements(_parse(as_template(data)))
    except (jinja2.TemplateSyntaxError, RecursionError):
        return []  # Drawing it says what is wrong.


@lru_cache(maxsize=4096)
def _parse(template: str) -> list[nodes.Node]:
    return _ENVIRONMENT.parse(template).body


class _Reader:
    def __init__(self, template: str, names: Bindings) -> None:
        self.literal = [Origin(template, True)]
        self.names = dict(names)

    def statements(self, body: Iterable[nodes.Node]) -> Origins:
        return _joined([self._statement(node) for node in body])

    def _statement(self, node: nodes.Node) -> Origins:
        if isinstance(node, nodes.Output):
            return _joined(self._output(node.nodes))
        if isinstance(node, nodes.If):
            return self.statements((*node.body, *node.elif_, *node.else_))
        if isinstance(node, nodes.Assign):
            self._bind(node.target, self._value(node.node))
        elif isinstance(node, nodes.For):
            outer = dict(self.names)
            self._bind(node.target, members(self._value(node.iter)))
            found = self.statements((*node.body, *node.else_))
            self.names = outer
            return found
        return []

    def _bind(self, target: nodes.Node, origins: Origins) -> None:
        names = [target] if isinstance(target, nodes.Name) else target.find_all(nodes.Name)
        self.names.update({name.name: origins for name in names})

    def _output(self, parts: list[nodes.Expr]) -> Iterator[Origins]:
        words = ""
        for part in parts:
            if isinstance(part, nodes.TemplateData):
                words += part.data
            elif not _OPEN_MARKUP.search(words[-200:]):
                yield self._value(part)
        if has_words(words):
            yield self.literal

    def _value(self, node: nodes.Node | None) -> Origins:
        match node:
            case nodes.Name():
                return self.names.get(node.name, [Origin(node.name)])
            case nodes.Const(value=str()) if has_words(node.value):
                return self.literal
            case nodes.Getattr():
                return members(self._value(node.node), node.attr)
            case nodes.Getitem(arg=nodes.Slice()):
                whole = self._value(node.node)
                return [o if o.wraps else o._replace(path=(*o.path, SLICE)) for o in whole]
            case nodes.Getitem():
                return members(self._value(node.node), _key(node.arg))
            case nodes.CondExpr():
                return _joined(map(self._value, (node.expr1, node.expr2)))
            case nodes.And():
                return self._value(node.right)
            case nodes.Or() | nodes.Add() | nodes.Mod() | nodes.Concat():
                return _joined(map(self._value, node.iter_child_nodes()))
            case nodes.List() | nodes.Tuple():
                entries = enumerate(map(self._value, node.items))
                return _joined(_wrapped(origins, str(index)) for index, origins in entries)
            case nodes.Dict():
                return _joined(_wrapped(self._value(p.value), _key(p.key)) for p in node.items)
            case nodes.Filter():
                return self._passed(node.name, node.node, node)
            case nodes.Call(node=nodes.Getattr() as method):
                return self._passed(method.attr, method.node, node)
        return []

    def _passed(
        self, function: str, subject: nodes.Node | None, call: nodes.Filter | nodes.Call
    ) -> Origins:
        origins = self._value(subject)
        if function in ("default", "format", "join"):
            return _joined((origins, *map(self._value, call.args)))
        if function in ("first", "last", "get"):
            return members(origins, _key(call.args[0]) if call.args else ANY)
        if function == "split":
            return _wrapped(origins, ANY)
        if function == "map" and call.kwargs:
            return _wrapped(members(members(origins), _key(call.kwargs[0].value)), ANY)
        return origins if function in _TEXT_KEEPING or function == "map" else []


def _key(node: nodes.Node) -> str:
    return str(node.value) if isinstance(node, nodes.Const) else ANY


def renamed(template: str, twins: Mapping[str, str], *, spare_printed: bool) -> str:
    """Return `template` with names replaced by their twins, perhaps but for those it prints."""
    if not is_template(template) or twins.keys().isdisjoint(words_in(template)):
        return template
    try:
        tokens = [(kind, text) for _, kind, text in _ENVIRONMENT.lex(template)]
        found = (name for node in _parse(template) for name in node.find_all(nodes.Name))
        own = {name.name for name in found if name.ctx != "load"}
    except (jinja2.TemplateSyntaxError, RecursionError):
        return template
    texts = [text for _, text in tokens]
    places = {at for at in _variables(tokens) if texts[at] in twins and texts[at] not in own}
    if spare_printed:
        # With a name of its own, each use can be followed by itself.
        numbered = "".join(f"use_{at}_" if at in places else text for at, text in enumerate(texts))
        shown = {origin.root for origin in printed(numbered, {})}
        places = {at for at in places if f"use_{at}_" not in shown}
    if not places:
        return template
    return "".join(twins[text] if at in places else text for at, text in enumerate(texts))


def _variables(tokens: list[tuple[str, str]]) -> Iterator[int]:
    """Yield the positions of names that are no attribute, filter, test, function or keyword."""
    solid = [at for at, (kind, _) in enumerate(tokens) if kind != "whitespace"]
    for before, at, after in zip(solid, solid[1:], solid[2:], strict=False):
        is_free = tokens[before][1] not in (".", "|", "is") and tokens[after][1] not in ("=", "(")
        if tokens[at][0] == "name" and is_free:
            yield at
