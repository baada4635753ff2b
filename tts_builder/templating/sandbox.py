"""Jinja for a stranger's templates: no reach into Python, and bounded in time and size."""

import math
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView, Sized
from functools import lru_cache, wraps
from typing import Any, NoReturn, TypeVar

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from tts_builder.diagnostics import InputError, Span, quoted, suggest
from tts_builder.diagnostics.budget import FACE_SECONDS, OverBudgetError, check_budget, patience
from tts_builder.diagnostics.faults import OVER_BUDGET
from tts_builder.templating.fields import as_text, unknown_name
from tts_builder.templating.functions import FUNCTIONS

T = TypeVar("T")

LONGEST_VALUE = 100_000
MAX_STEPS = 2_000_000
LARGEST_NUMBER = 2**63
LONGEST_TEMPLATE = 50_000
_LETTERS_A_STEP = 50
_UNTIMED_SECONDS = 0.01  # Most templates end sooner, and the processor's clock is slow to read.

_TEXT_AND_NUMBER = re.compile(r"concatenate str|(operand|between).*(str|Text)'")
_FILTERS = [
    "abs",
    "capitalize",
    "count",
    "default",
    "first",
    "float",
    "format",
    "int",
    "join",
    "last",
    "length",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "reject",
    "rejectattr",
    "replace",
    "reverse",
    "round",
    "select",
    "selectattr",
    "sort",
    "string",
    "sum",
    "title",
    "trim",
    "unique",
    "upper",
]
_TEXT_METHODS = frozenset(("endswith", "lower", "split", "startswith", "strip", "title", "upper"))
_MAPPING_METHODS = frozenset(("get", "items", "keys", "values"))
_STATEMENTS = (nodes.Output, nodes.If, nodes.For, nodes.Assign)
_budget = threading.local()
_is_safe: dict[tuple[type, str], bool] = {}  # Jinja makes twenty tests of the type for each name.


class _TooLargeError(Exception):
    pass


class _UnknownNameError(Exception):
    def __init__(self, name: str, holder: Any) -> None:
        self.name, self.holder = name, holder


class _Undefined(jinja2.StrictUndefined):
    __slots__ = ()

    def _fail(self, *_: Any, **__: Any) -> NoReturn:
        raise _UnknownNameError(str(self._undefined_name), self._undefined_obj)

    _fail_with_undefined_error = __str__ = __bool__ = __iter__ = __len__ = _fail
    __eq__ = __ne__ = __hash__ = __contains__ = __lt__ = __le__ = __gt__ = __ge__ = _fail
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __call__ = _fail
    __truediv__ = __rtruediv__ = __floordiv__ = __mod__ = __getitem__ = __int__ = __float__ = _fail


def _weight(value: Any, limit: int = LONGEST_VALUE) -> int:
    """Return about how long `value` is as text, counting no further than `limit`."""
    if isinstance(value, str):
        return len(value) + 1
    total = 1
    _no_function(value)
    if type(value) in (list, tuple, dict):
        for entry in value.items() if isinstance(value, dict) else value:
            total += _weight(entry, limit - total)
            if total > limit:
                break
    return total


def _bounded(value: Any) -> Any:
    """Charge the budget for `value`, and refuse one that is too large."""
    if isinstance(value, Iterator):
        value = list(value)
    weight = _weight(value)
    _tick()
    _budget.steps -= weight + (len(value) if isinstance(value, range) else 0)
    is_huge = isinstance(value, int) and abs(value) > LARGEST_NUMBER
    if is_huge or weight > LONGEST_VALUE or _budget.steps < 0:
        raise _TooLargeError
    return value


def _charged(value: Any) -> Any:
    """Charge the budget for a value that is searched, compared or cut."""
    if isinstance(value, str | list | tuple | dict | range):
        _budget.steps -= len(value) // (_LETTERS_A_STEP if isinstance(value, str) else 1)
    _tick()
    return value


def _is_spent() -> bool:
    """Steps differ in cost, so the processor's time has the last word."""
    if _budget.steps < 0:
        return True
    if time.monotonic() < _budget.untimed_until:
        return False
    _budget.deadline = _budget.deadline or time.thread_time() + FACE_SECONDS * patience()
    return bool(time.thread_time() > _budget.deadline)


def _tick() -> None:
    _budget.steps -= 1
    if _is_spent():
        raise _TooLargeError
    check_budget()


def _checked_test(function: Any) -> Callable[..., Any]:
    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        return function(*map(_charged, args), **kwargs)

    return checked


def _plain(value: Any) -> Any:
    """Refuse a result that holds a misspelt name, or anything of Python's that is no value."""
    if type(value) in (bool, int, str):
        return value
    if isinstance(value, _Undefined):
        value._fail()
    if isinstance(value, jinja2.Undefined):  # An `if` without `else`.
        return ""
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    if type(value) is dict:
        return {_plain(key): _plain(entry) for key, entry in value.items()}
    if isinstance(value, LoopContext):
        raise ValueError("it gives no value")
    if isinstance(value, MappingView):
        return list(map(_plain, value))  # type: ignore[call-overload]
    if isinstance(value, complex) or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError("it gives no number")
    return _no_function(value)


def _no_function(value: Any) -> Any:
    """As text, it would show its address in memory."""
    if callable(value) and not isinstance(value, jinja2.Undefined | LoopContext):
        raise ValueError("a function needs ( ) after it")
    return value


def _refuse_over(size: float) -> None:
    if size > LONGEST_VALUE:
        raise _TooLargeError


def _refuse_wide_format(pattern: Any) -> None:
    if re.search(r"%[^a-zA-Z%]*(\*|\d{4})|%\(", str(pattern)):
        raise _TooLargeError


def _checked_filter(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        given = tuple(map(_no_function, (*args, *kwargs.values())))
        sizes = [len(value) + 1 for value in given if isinstance(value, str | list | tuple | range)]
        if name in ("join", "replace") and len(sizes) > 1:
            _refuse_over(sizes[0] * max(sizes[1:]) / 20)
        elif name == "format":
            _refuse_wide_format(args[0])
        elif name == "sum" and not isinstance(
            kwargs.get("start", [0, 0, 0, *given[3:]][-1]), int | float
        ):
            _refuse_over(sizes[0] ** 2 / 100)  # Lists are copied at each step.
        elif name == "round":
            _refuse_over(max((abs(n) for n in given[1:] if isinstance(n, int)), default=0) * 1000)
        _budget.steps -= sum(sizes)
        return _bounded(function(*args, **kwargs))

    return checked


class _Environment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            _refuse_over(abs(right) * 1000)
        elif operator == "%" and isinstance(left, str):
            _refuse_wide_format(left)
            _plain(right)
        elif operator == "*":
            for many, times in ((left, right), (right, left)):
                if isinstance(many, Sized) and isinstance(times, int):
                    _refuse_over(len(many) * times)
        return _bounded(super().call_binop(context, operator, left, right))

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A field called "items" or "values" wins over the method of that name.
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        if _is_safe.get((type(obj), attribute)):
            try:
                return getattr(obj, attribute)
            except AttributeError:
                pass
        return super().getattr(obj, attribute)

    def wrap_str_format(self, value: Any) -> None:
        """Leave `format` to `is_safe_attribute`, which refuses it: its widths have no bound."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, str):
            return attr in _TEXT_METHODS
        if type(obj) is dict:
            return attr in _MAPPING_METHODS
        if (key := (type(obj), attr)) not in _is_safe:
            is_plain = isinstance(obj, int | float | list | tuple) and not hasattr(obj, "_fields")
            _is_safe[key] = not is_plain and super().is_safe_attribute(obj, attr, value)
        return _is_safe[key]


class _Meter(NodeTransformer):
    """Sends whatever can grow or repeat through `_bounded`, and refuses other statements."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, nodes.Stmt) and not isinstance(node, _STATEMENTS):
            raise jinja2.TemplateSyntaxError("only if, for and set can be used", node.lineno)
        node = super().generic_visit(node, *args, **kwargs)
        if isinstance(node, nodes.For):
            if node.recursive:
                raise jinja2.TemplateSyntaxError("a loop cannot be recursive", node.lineno)
            node.iter = self._metered(node.iter)
            node.body.insert(0, nodes.ExprStmt(self._metered(nodes.Const(0, lineno=node.lineno))))
        elif isinstance(node, nodes.Concat):
            node.nodes = [self._metered(part) for part in node.nodes]
        elif isinstance(node, nodes.Name) and node.name == "self":
            raise jinja2.TemplateSyntaxError('no field can be called "self"', node.lineno)
        elif isinstance(node, nodes.Operand):
            node.expr = self._metered(node.expr, "_charged")
        elif isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice):
            node.node = self._metered(node.node, "_charged")
        is_built = isinstance(node, nodes.Concat | nodes.List | nodes.Dict | nodes.Call)
        if is_built or (isinstance(node, nodes.Tuple) and node.ctx == "load"):
            return self._metered(node)
        return node

    def _metered(self, node: nodes.Node, meter: str = "_bounded") -> nodes.Filter:
        return nodes.Filter(node, meter, [], [], None, None, lineno=node.lineno)


@lru_cache(maxsize=1)
def _environment() -> _Environment:
    environment = _Environment(
        undefined=_Undefined,
        finalize=jinja2.pass_context(lambda _, value: as_text(_plain(value))),
        optimized=False,
        keep_trailing_newline=True,
        comment_start_string="\0{#",  # "{#" is ordinary text on a card.
    )
    environment.filters = {
        name: _checked_filter(name, environment.filters[name]) for name in _FILTERS
    }
    environment.filters["_bounded"] = jinja2.pass_context(lambda _, value: _bounded(value))
    environment.filters["_charged"] = jinja2.pass_context(lambda _, value: _charged(value))
    environment.tests = {name: _checked_test(test) for name, test in environment.tests.items()}
    environment.globals = {"range": environment.globals["range"], **FUNCTIONS}
    return environment


@lru_cache(maxsize=4096)
def _compile(source: str, is_expression: bool) -> jinja2.Template:
    environment = _environment()
    _refuse_over(len(source) * LONGEST_VALUE / LONGEST_TEMPLATE)
    tree = environment.parse(f"{{% set result = ({source}) %}}" if is_expression else source)
    metered = _Meter().visit(tree)
    metered.set_environment(environment)
    template = environment.from_string(metered)
    template.globals = environment.globals  # Jinja's ChainMap of them is slow to copy at each use.
    return template


def _explained(
    work: Callable[[], T], source: str, fields: Mapping[str, Any], span: Span | None
) -> T:
    """Do `work` on a new budget. Whatever goes wrong becomes a fault of `source`."""
    _budget.steps, _budget.deadline = MAX_STEPS, None
    _budget.untimed_until = time.monotonic() + _UNTIMED_SECONDS
    try:
        return work()
    except (InputError, OverBudgetError):
        raise
    except _UnknownNameError as error:
        holder = error.holder
        if holder is jinja2.utils.missing:
            holder = fields
        elif not isinstance(holder, Mapping):
            holder = dict.fromkeys(name for name in dir(holder) if not name.startswith("_"))
            holder = {} if isinstance(error.holder, str | int | float | tuple | list) else holder
        known = dict.fromkeys(name for name in holder if isinstance(name, str))
        raise unknown_name(error.name, known, span) from None
    except jinja2.TemplateSyntaxError as error:
        remedy = 'a template reads like "Costs {{ cost + 1 }}" or "{% if rare %}Rare{% endif %}"'
        if match := re.match(r"No filter named '(.*)'", error.message or ""):
            remedy = suggest(match[1], _FILTERS)
        raise InputError(f"cannot read {quoted(source)}: {error.message}", span, remedy) from None
    except (_TooLargeError, OverflowError, MemoryError, RecursionError, SyntaxError):
        raise InputError(
            f"{quoted(source)} asks for too much",
            span,
            f"keep values under {LONGEST_VALUE:,} characters, and loops short and shallow",
            cause=OVER_BUDGET if _is_spent() else "",
        ) from None
    except Exception as error:  # The expression is the user's, so whatever it raises is a fault.
        subject = f" for {quoted(fields['id'])}" if "id" in fields else ""
        is_mixed = isinstance(error, TypeError) and _TEXT_AND_NUMBER.search(str(error))
        reason = "it takes text, or an empty cell, for a number" if is_mixed else error
        raise InputError(
            f"cannot work out {quoted(source)}{subject}: {reason}",
            span,
            'an empty cell is text, not 0: write "(cost or 0)" to count it as a number',
            cause=f"{span}: {source}",
        ) from None


def render(template: str, fields: Mapping[str, Any], span: Span | None) -> str:
    def work() -> str:
        return "".join(_limited(_compile(template, False).generate(fields)))

    return _explained(work, template, fields, span)


def _limited(parts: Iterable[str]) -> Iterator[str]:
    length = 0
    for part in parts:
        _refuse_over(length := length + len(part))
        yield part


def evaluate(expression: str, fields: Mapping[str, Any], span: Span | None) -> Any:
    def work() -> Any:
        template = _compile(expression, True)
        return _result(template, template.new_context(dict(fields)))

    return _explained(work, expression, fields, span)


def tester(
    expression: str, fields: Mapping[str, Any], name: str, span: Span | None
) -> Callable[[Any], bool]:
    known = {**_environment().globals, **fields}
    template = _explained(lambda: _compile(expression, True), expression, fields, span)
    context = template.new_context(known, shared=True)

    def test(subject: Any) -> bool:
        known[name] = subject
        return _explained(lambda: bool(_result(template, context)), expression, known, span)

    return test


def _result(template: jinja2.Template, context: Context) -> Any:
    for _ in template.root_render_func(context):
        pass
    return _plain(context.vars.pop("result"))


def names_in(template: str, span: Span | None) -> list[str]:
    return _explained(lambda: _names_in(template), template, {}, span)


def _names_in(template: str) -> list[str]:
    _refuse_over(len(template) * LONGEST_VALUE / LONGEST_TEMPLATE)
    tree = _environment().parse(template)
    names = list(tree.find_all(nodes.Name))
    if own := {name.name for name in names if name.ctx != "load"}:
        from jinja2.meta import find_undeclared_variables

        # A field may be read before it is set. Jinja would not tell of one called "max".
        own -= {*find_undeclared_variables(tree), *_environment().globals}
    return list(dict.fromkeys(name.name for name in names if name.name not in own))
