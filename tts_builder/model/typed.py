"""Immutable classes whose annotations say what their data may be.

pydantic-core validates, and pydantic writes the JSON Schema. `pydantic.BaseModel` is not used:
importing it and building its classes would add a fifth to the time of a rebuild.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from pydantic_core import CoreSchema, SchemaValidator, core_schema

_REQUIRED: Any = object()
_PLAIN = {Any: "any", bool: "bool", float: "float", int: "int", str: "str"}
_FINITE = core_schema.CoreConfig(allow_inf_nan=False)


class Rule:
    """Stands in `Annotated`, and refines the schema of all that stands before it."""

    def refine(self, schema: CoreSchema) -> CoreSchema:
        raise NotImplementedError


class Limits(Rule):
    """Keywords of pydantic-core, such as `ge`, `max_length` or `pattern`. It must stand first."""

    def __init__(self, **limits: Any) -> None:
        self.limits = limits

    def refine(self, schema: CoreSchema) -> CoreSchema:
        return {**schema, **self.limits}


class Before(Rule):
    """Prepares the data for its type."""

    def __init__(self, prepare: Callable[[Any], Any]) -> None:
        self.prepare = prepare

    def refine(self, schema: CoreSchema) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.prepare, schema)


class After(Rule):
    """Checks, and may replace, a value that has its type."""

    def __init__(self, check: Callable[[Any], Any]) -> None:
        self.check = check

    def refine(self, schema: CoreSchema) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, schema)


class Shown(Rule):
    """The JSON Schema that editors get, in place of the type's own."""

    def __init__(self, json_schema: dict[str, Any]) -> None:
        self.json_schema = json_schema

    def refine(self, schema: CoreSchema) -> CoreSchema:
        return {**schema, "metadata": {"shown": self.json_schema}}


class Reader:
    """Stands first in `Annotated`, and reads the data itself. The type is then only for mypy."""

    def schema(self, members: tuple[Any, ...]) -> CoreSchema:
        raise NotImplementedError


class Plain(Reader):
    def __init__(self, read: Callable[[Any], Any]) -> None:
        self.read = read

    def schema(self, members: tuple[Any, ...]) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)


class Chosen(Reader):
    """For a union: `choose` returns the position of the member that the data is meant as."""

    def __init__(self, choose: Callable[[Any], int | None], **failure: Any) -> None:
        self.choose, self.failure = choose, failure

    def _tag(self, data: Any) -> str | None:
        # In brackets, to tell it from the keys and positions in the path of an error.
        return None if (position := self.choose(data)) is None else f"<{position:d}>"

    def schema(self, members: tuple[Any, ...]) -> CoreSchema:
        choices = {f"<{position}>": schema_of(member) for position, member in enumerate(members)}
        return core_schema.tagged_union_schema(choices, self._tag, **self.failure)


def schema_of(annotation: Any) -> CoreSchema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, *rules = arguments
        is_read = isinstance(rules[0], Reader)
        schema = rules.pop(0).schema(get_args(inner)) if is_read else schema_of(inner)
        for rule in rules:
            schema = rule.refine(schema)
        return schema
    if origin is Literal:
        return core_schema.literal_schema(list(arguments))
    if origin in (Union, UnionType):
        members = [schema_of(member) for member in arguments if member is not NoneType]
        schema = members[0] if len(members) == 1 else core_schema.union_schema([*members])
        return core_schema.nullable_schema(schema) if NoneType in arguments else schema
    if origin is tuple:
        items = [schema_of(item) for item in arguments if item is not ...]
        return core_schema.tuple_schema(items, variadic_item_index=0 if ... in arguments else None)
    if origin is list:
        return core_schema.list_schema(*map(schema_of, arguments))
    if origin is dict:
        return core_schema.dict_schema(*map(schema_of, arguments))
    if annotation in _PLAIN:
        return {"type": _PLAIN[annotation]}
    # Its own validator is built on first use: most games lack most kinds, and some hold themselves.
    return core_schema.with_info_plain_validator_function(
        lambda data, info: annotation.read(data, info.context), metadata={"class": annotation}
    )


class Field:
    """One key of a `Typed` class. Its annotation may be text, to name a class that comes later."""

    annotation: Any
    module: str

    def __init__(self, default: Any, alias: str, description: str, limits: Limits) -> None:
        self.default, self.alias, self.description = default, alias, description
        self.limits = limits

    @property
    def is_required(self) -> bool:
        return self.default is _REQUIRED

    @cached_property
    def schema(self) -> CoreSchema:
        annotation = self.annotation
        if isinstance(annotation, str):
            annotation = eval(annotation, vars(sys.modules[self.module]))
        schema = self.limits.refine(schema_of(annotation))
        if self.is_required:
            return schema
        return core_schema.with_default_schema(schema, default=self.default)


def field(
    default: Any = _REQUIRED, *, alias: str = "", description: str = "", **limits: Any
) -> Any:
    """Describe a key: `alias` is its name in the data, and `limits` are those of `Limits`."""
    return Field(default, alias, description, Limits(**limits))


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Typed:
    """Validated data. `vars` of it are its fields, and nothing else."""

    __slots__ = ("__dict__", "given", "written")
    declared: ClassVar[dict[str, Field]] = {}
    given: set[str]  # The fields that do not merely have their defaults.
    written: Any  # The data as it was read. It is not compared: moving a line is no change.

    def __init_subclass__(cls) -> None:
        cls.declared = {}
        for base in reversed(cls.__mro__[1:]):
            cls.declared |= vars(base).get("declared", {})
        for name, annotation in cls.__annotations__.items():
            own = vars(cls).get(name, _REQUIRED)
            own = cls.declared[name] = own if isinstance(own, Field) else field(own)
            own.annotation, own.module, own.alias = annotation, cls.__module__, own.alias or name

    def __init__(self, **data: Any) -> None:
        self._fill(data, None)

    @classmethod
    def read(cls, data: Any, context: object = None) -> Self:
        """Return `data` as this class, or raise pydantic-core's `ValidationError`."""
        if isinstance(data, cls):
            return data
        made = cls.__new__(cls)
        made._fill(data, context)
        return made

    def _fill(self, data: Any, context: object) -> None:
        self.__dict__, _, self.given = self._validator().validate_python(data, context=context)
        self.written = data

    @classmethod
    @cache
    def _validator(cls) -> SchemaValidator:
        fields = {
            name: core_schema.model_field(each.schema, validation_alias=each.alias)
            for name, each in cls.declared.items()
        }
        return SchemaValidator(core_schema.model_fields_schema(fields), _FINITE)

    def changed(self, values: Mapping[str, Any]) -> Self:
        """Return a copy with other values, which are not validated."""
        copy = self.__new__(type(self))
        copy.__dict__ = {**vars(self), **values}
        copy.given, copy.written = self.given.union(values), self.written
        return copy

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"
