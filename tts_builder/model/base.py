"""The base of everything that a game file can say, and its validation into diagnostics."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import (
    BaseModel,
    ConfigDict,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    model_validator,
)
from pydantic_core import ErrorDetails, core_schema

from tts_builder.diagnostics import LocatedDict, Report, Span, listed, quoted, span_of
from tts_builder.model.synonyms import meant_by, suggest_word, synonym


class InvalidValueError(ValueError):
    """Raised by a validator. The position is added for it; `key` narrows it to one key."""

    def __init__(self, message: str, help: str = "", key: str | None = None) -> None:
        super().__init__(message)
        self.help, self.key = help, key


@dataclass(frozen=True)
class _Origin:
    """The located data behind a spec. It is not compared: moving a line is no change."""

    data: object = field(default=None, compare=False)


class Spec(BaseModel):
    """A mapping in the game file. Describe each key with `Field(description=...)`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        allow_inf_nan=False,
    )
    _origin: _Origin = PrivateAttr(default_factory=_Origin)

    def at(self, *path: str | int) -> Span | None:
        """Return where the value at `path` (YAML keys) was written, or else this node."""
        # Not `self._origin`, which pydantic finds only after the usual lookup has failed.
        return span_of((self.__pydantic_private__ or {})["_origin"].data, *path)

    @property
    def written(self) -> Any:
        """The data as it stands in the file."""
        return self._origin.data

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Turn a shorthand, such as a lone string, into the mapping that it stands for."""
        return data

    @model_validator(mode="wrap")
    @classmethod
    def _locate(cls, data: Any, build: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Self:
        if isinstance(data, cls):
            return data
        expanded = cls.expand(data)
        if isinstance(expanded, dict):
            expanded = LocatedDict(expanded, span_of(data))
            if isinstance(info.context, Report):
                cls._mend_unknown_keys(expanded, info.context)
        node: Self = build(expanded)
        node._origin = _Origin(expanded)
        return node

    @classmethod
    def _mend_unknown_keys(cls, data: LocatedDict, report: Report) -> None:
        """Report each unknown key, and go on as if it were right, so that one slip is one error."""
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in [key for key in data if key not in known]:
            needed = [name for name, field in cls.model_fields.items() if field.is_required()]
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


SpecT = TypeVar("SpecT", bound=Spec)


class OnDemand:
    """Annotates a node that many games lack. Its validator, slow to build, waits for a use."""

    def __init__(self, kind: type[Spec] | str) -> None:
        """Given as "module:Class", it is not even imported before that."""
        self._kind = kind

    @property
    def kind(self) -> type[Spec]:
        if isinstance(self._kind, str):
            module, _, name = self._kind.partition(":")
            return cast(type[Spec], getattr(importlib.import_module(module), name))
        return self._kind

    def _validate(self, data: Any, info: ValidationInfo) -> Spec:
        return self.kind.model_validate(data, context=info.context)

    def __get_pydantic_core_schema__(self, *_: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(self._validate)

    def __get_pydantic_json_schema__(self, _: Any, handler: Any) -> Any:
        return handler.generate_json_schema.on_demand_schema(self.kind)


class OneOfByKey:
    """Annotates a union that is told apart by which of the keys of `kinds` a mapping has."""

    def __init__(self, what: str, kinds: Mapping[str, type[Spec]]) -> None:
        self.what, self.kinds = what, kinds

    def _tag(self, data: Any) -> str | None:
        if isinstance(data, Spec):
            return next(f"<{key}>" for key, kind in self.kinds.items() if type(data) is kind)
        if not isinstance(data, dict):
            return None
        # A near miss counts too, so that the spec itself can say "did you mean".
        found = next((key for key in self.kinds if key in data), None)
        found = found or next(filter(None, (meant_by(key, self.kinds) for key in data)), None)
        return f"<{found}>" if found else None

    def __get_pydantic_core_schema__(self, _: Any, handler: Any) -> core_schema.CoreSchema:
        members = {f"<{key}>": Annotated[kind, OnDemand(kind)] for key, kind in self.kinds.items()}
        return core_schema.tagged_union_schema(
            {tag: handler.generate_schema(member) for tag, member in members.items()},
            self._tag,
            custom_error_type="no_kind",
            custom_error_message=f"this is not a {self.what}",
            custom_error_context={"keys": listed(self.kinds, "or", most=len(self.kinds))},
        )


def validate(kind: type[SpecT], data: Any, report: Report) -> SpecT | None:
    """Return `data` as a `kind`, or None. Either way, every fault goes to `report`."""
    try:
        return kind.model_validate(data, context=report)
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
