"""The base of everything that a game file can say, and its validation into diagnostics."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeVar, Union

from pydantic_core import ErrorDetails, SchemaValidator, ValidationError

from tts_builder.diagnostics import (
    LocatedDict,
    Report,
    Span,
    listed,
    quoted,
    span_of,
)
from tts_builder.model.synonyms import meant_by, suggest_word, synonym
from tts_builder.model.typed import Chosen, Typed, schema_of


class InvalidValueError(ValueError):
    """Raised by a validator. The position is added for it; `key` narrows it to one key."""

    def __init__(self, message: str, help: str = "", key: str | None = None) -> None:
        super().__init__(message)
        self.help, self.key = help, key


class Node(Typed):
    """A mapping in the game file. Describe each key with `field(description=...)`."""

    def at(self, *path: str | int) -> Span | None:
        """Return where the value at `path` (YAML keys) was written, or else this node."""
        return span_of(self.written, *path)

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Turn a shorthand, such as a lone string, into the mapping that it stands for."""
        return data

    def check(self) -> None:
        """Raise `InvalidValueError` if values that are each sound do not go together."""

    @classmethod
    def read(cls, data: Any, context: object = None) -> Self:
        expanded = data if isinstance(data, cls) else cls.expand(data)
        if isinstance(expanded, dict):
            expanded = LocatedDict(expanded, span_of(data))
            if isinstance(context, Report):
                cls._mend_unknown_keys(expanded, context)
        node = super().read(expanded, context)
        node.check()
        return node

    @classmethod
    def _mend_unknown_keys(cls, data: LocatedDict, report: Report) -> None:
        """Report each unknown key, and go on as if it were right, so that one slip is one error."""
        known = [field.alias for field in cls.declared.values()]
        for key in [key for key in data if key not in known]:
            needed = [name for name, field in cls.declared.items() if field.is_required]
            value = data.pop(key)
            report.error(f"unknown key {quoted(key)}", span_of(key), cls._remedy(key, known))
            meant = meant_by(key, known)
            # A synonym's value may have another form, so it stands in only for what must be there.
            if meant and (not synonym(key, known) or meant in needed):
                data.setdefault(meant, value)

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if meant_by(key, known):
            return suggest_word(key, known)
        return f"choose from {listed(known, 'or', most=len(known))}"


NodeT = TypeVar("NodeT", bound=Node)


def one_of_by_key(what: str, kinds: Mapping[str, type[Node]]) -> Any:
    """Return a union told apart by which of the keys of `kinds` a mapping has."""
    members = tuple(dict.fromkeys(kinds.values()))

    def choose(data: Any) -> int | None:
        if isinstance(data, Node):
            return members.index(type(data))
        if not isinstance(data, dict):
            return None
        # A near miss counts too, so that the node itself can say "did you mean".
        found = next((key for key in kinds if key in data), None)
        found = found or next(filter(None, (meant_by(key, kinds) for key in data)), None)
        return members.index(kinds[found]) if found else None

    chosen = Chosen(
        choose,
        custom_error_type="no_kind",
        custom_error_message=f"this is not a {what}",
        custom_error_context={"keys": listed(kinds, "or")},
    )
    return Annotated[Union[members], chosen]  # noqa: UP007


def validate(kind: type[NodeT], data: Any, report: Report) -> NodeT | None:
    """Return `data` as a `kind`, or None. Either way, every fault goes to `report`."""
    try:
        # Through a validator, which gives what the outermost node raises a position too.
        node: NodeT = SchemaValidator(schema_of(kind)).validate_python(data, context=report)
        return node
    except ValidationError as error:
        for details in error.errors(include_url=False):
            _report(details, data, report)
        return None


_WANTED = {
    "int": ("a whole number", "write digits only, such as 3"),
    "float": ("a number", "write a number, such as 0.5"),
    "finite": ("a number", "write a number, such as 0.5"),
    "bool": ("true or false", "write true or false"),
    "string": ("text", "put text that starts with { or [ in quotes"),
    "list": ("a list", 'write [a, b], or one line a value, each starting with "- "'),
    "tuple": ("a list", 'write [a, b], or one line a value, each starting with "- "'),
    "dict": ("keys with values", 'write "key: value" lines, indented alike'),
    "model": ("keys with values", 'write "key: value" lines, indented alike'),
}


def _report(details: ErrorDetails, data: Any, report: Report) -> None:
    kind, path, given = details["type"], details["loc"], details["input"]
    context = details.get("ctx", {})
    span = span_of(given) or span_of(data, *path)
    keys = [step for step in path if isinstance(step, str) and not step.startswith(("<", "["))]
    subject = quoted(keys[-1]) if keys else "the file"
    if isinstance(error := context.get("error"), InvalidValueError):
        report.error(str(error), span_of(given, error.key) if error.key else span, error.help)
    elif kind == "missing" and isinstance(path[-1], str):
        value = "1" if path == ("format",) else "..."
        report.error(f"{subject} is missing", span, f'add "{path[-1]}: {value}" here')
    elif kind in ("missing", "too_short", "too_long"):
        report.error(f"{subject} has the wrong number of values", span, _length_remedy(context))
    elif kind == "no_kind":
        report.error(details["msg"], span, f"give it one of the keys {context['keys']}")
    elif kind == "literal_error":
        choices = [
            word.strip("'") for word in context["expected"].replace(" or ", ", ").split(", ")
        ]
        remedy = suggest_word(str(given), choices)
        report.error(f"{subject} cannot be {_shown(given)}", span, remedy)
    elif wanted := _WANTED.get(kind.partition("_")[0]):
        report.error(f"{subject} must be {wanted[0]}, not {_shown(given)}", span, wanted[1])
    else:
        remedy = details["msg"].replace("Input should be", "make it").removeprefix("Value error, ")
        report.error(f"{subject} cannot be {_shown(given)}", span, remedy)


def _length_remedy(context: Mapping[str, Any]) -> str:
    if "max_length" in context:
        return f"give at most {context['max_length']}"
    return f"give at least {context['min_length']}" if "min_length" in context else "give one more"


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, dict):
        return "keys with values"
    return quoted(value) if value != "" else "empty"
