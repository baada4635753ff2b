"""What the parts of the expression compiler share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from jinja2 import nodes

from tts_builder.diagnostics import InputError, Span
from tts_builder.model.values import Value
from tts_builder.setup.scope import ANY, StepScope, Term, Type

SINGLE_VALUES = ("number", "bool", "text")
NO_THINGS = (*SINGLE_VALUES, "map")
COUNT_OR_TOP = "count(x) tells how many pieces there are, and top(x) gives the first"
_DESCRIPTIONS = {"bool": "true or false", "text": "text", "map": "a mapping"}


def described(type: Type) -> str:
    return _DESCRIPTIONS.get(type.kind, f"a {type.kind}")


def unbracketed(code: str) -> str:
    """Return a term's code for where it stands alone."""
    return code[1:-1] if code.startswith("(") and code.endswith(")") else code


def joined(terms: list[Term]) -> Term:
    """Return the list of these terms."""
    member = terms[0].type if terms else ANY
    for term in terms[1:]:
        member = member.merged(term.type)
    codes = ", ".join(unbracketed(term.code) for term in terms)
    return Term(f"{{ {codes} }}" if terms else "{}", Type("list", member))


def distinct_texts(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if isinstance(value, str) and value))


class TermCompiler(ABC):
    """An expression as its names and functions see it: it compiles what they hold."""

    source: str
    span: Span | None
    scope: StepScope

    @abstractmethod
    def term(self, node: nodes.Node, *, wants_things: bool = False) -> Term: ...

    @abstractmethod
    def truth(self, node: nodes.Node) -> str: ...

    @abstractmethod
    def as_number(self, node: nodes.Node) -> str: ...

    @abstractmethod
    def formula(self, name: str, wants_things: bool) -> Term: ...

    @abstractmethod
    def check_choice(self, type: Type, node: nodes.Node) -> None: ...

    def listing(self, members: Iterable[nodes.Node], wants_things: bool = False) -> Term:
        return joined([self.term(member, wants_things=wants_things) for member in members])

    def fault(self, message: str, remedy: str, word: str = "") -> InputError:
        """Return an error that points at `word`, or else at the whole expression."""
        span = self.span
        if span and word and (at := span.source_line.find(word, max(span.column - 1, 0))) >= 0:
            span = span._replace(column=at + 1, length=len(word))
        return InputError(message, span, remedy)
