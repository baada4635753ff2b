"""The JSON Schema of a game file, with the shorthands that the model accepts."""

import inspect
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from tts_builder.model.base import Node
from tts_builder.model.game_file import GameFile
from tts_builder.model.places import Spot

_SAMPLES = {"string": "name", "number": "1", "array": ["1", "2"]}


class _AsTyped(GenerateJsonSchema):
    """An editor reads `name: 1984` as a number, where we read every scalar as text."""

    def __init__(self) -> None:
        super().__init__()
        self.nodes: dict[str, JsonSchemaValue] = {}

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        metadata = schema.get("metadata", {})
        if kind := metadata.get("class"):
            if kind.__name__ not in self.nodes:
                self.nodes[kind.__name__] = {}  # It may hold itself.
                self.nodes[kind.__name__] = self.node_schema(kind)
            return {"$ref": f"#/$defs/{kind.__name__}"}
        return dict(metadata["shown"]) if "shown" in metadata else super().generate_inner(schema)

    def node_schema(self, kind: type[Node]) -> JsonSchemaValue:
        fields = kind.declared.values()
        properties = {
            field.alias: self.generate_inner(field.schema) | _told(description=field.description)
            for field in fields
        }
        return {
            "title": kind.__name__,
            # Where a type does not fit, the keys that describe an object say nothing.
            "type": ["object", *(name for name in _SAMPLES if _expands(kind, _SAMPLES[name]))],
            "properties": properties,
            "additionalProperties": kind is Spot,
            **_told(
                description=inspect.cleandoc(kind.__doc__ or ""),
                required=[field.alias for field in fields if field.is_required],
            ),
        }

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return {**super().str_schema(schema), "type": ["string", "number", "boolean"]}

    def bool_schema(self, schema: Any) -> JsonSchemaValue:
        return {"enum": [True, False, "yes", "no", "on", "off"]}

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        plain = super().function_before_schema(schema)
        is_list = plain.get("type") == "array"
        return {"anyOf": [plain, {"type": ["string", "number"]}]} if is_list else plain

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def _told(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _expands(kind: type[Node], sample: Any) -> bool:
    try:
        return isinstance(kind.expand(sample), dict)
    except ValueError:
        return False


def game_schema(kind: type[Node] = GameFile) -> dict[str, Any]:
    writer = _AsTyped()
    schema = writer.node_schema(kind)
    schema.pop("required", None)  # An included or an extending file gives only some keys.
    return {"$schema": writer.schema_dialect, **writer.sort({"$defs": writer.nodes, **schema})}
