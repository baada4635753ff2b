"""The JSON Schema of a game file, with the shorthands that the model accepts."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import CoreRef, GenerateJsonSchema, JsonSchemaValue

from tts_builder.model.base import Spec
from tts_builder.model.game_file import GameFile


class _AsTyped(GenerateJsonSchema):
    """An editor reads `name: 1984` as a number, where we read every scalar as text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._begun: set[type[Spec]] = set()

    def on_demand_schema(self, kind: type[Spec]) -> JsonSchemaValue:
        """Define `kind` once, and refer to it: it may hold itself."""
        reference = CoreRef(f"{kind.__module__}.{kind.__qualname__}:{id(kind)}")
        if kind not in self._begun:
            self._begun.add(kind)
            kind.model_rebuild()
            self.generate_inner(kind.__pydantic_core_schema__)
        return self.get_cache_defs_ref_schema(reference)[1]

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return {**super().str_schema(schema), "type": ["string", "number", "boolean"]}

    def bool_schema(self, schema: Any) -> JsonSchemaValue:
        return {"enum": [True, False, "yes", "no", "on", "off"]}

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        plain = super().function_before_schema(schema)
        is_list = plain.get("type") == "array"
        return {"anyOf": [plain, {"type": ["string", "number"]}]} if is_list else plain

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        choices = super().tagged_union_schema(schema)
        return {"anyOf": choices["oneOf"]} if "oneOf" in choices else choices

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        plain = super().model_schema(schema)
        shorthands = [kind for kind, sample in _SAMPLES.items() if _expands(schema["cls"], sample)]
        # Where a type does not fit, the keys that describe an object say nothing.
        return {**plain, "type": ["object", *shorthands]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


_SAMPLES = {"string": "name", "number": "1", "array": ["1", "2"]}


def _expands(kind: type[BaseModel], sample: Any) -> bool:
    try:
        return issubclass(kind, Spec) and isinstance(kind.expand(sample), dict)
    except ValueError:
        return False


def game_schema(kind: type[Spec] = GameFile) -> dict[str, Any]:
    schema = kind.model_json_schema(schema_generator=_AsTyped)
    schema.pop("required", None)  # An included or an extending file gives only some keys.
    return {"$schema": _AsTyped.schema_dialect, **schema}
