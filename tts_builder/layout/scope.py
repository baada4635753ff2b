"""What a layer's templates see, and what composing one face has used so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, overload

from tts_builder.diagnostics import Diagnostic, InputError, Span, listed, quoted
from tts_builder.diagnostics.budget import check_budget
from tts_builder.model.base import InvalidValueError
from tts_builder.model.game import Face, Game
from tts_builder.model.layer_values import Computed
from tts_builder.source.files import ProjectFiles
from tts_builder.templating import evaluate, is_template, names_in, render, value_of

MAX_LAYERS_DRAWN = 20_000
T = TypeVar("T")


class TooManyLayersError(Exception):
    """Ends the composing of a face."""


@dataclass(slots=True)
class Usage:
    """What one top-level layer depends on, and what was wrong with it."""

    names: set[str] = field(default_factory=set)
    files: dict[Path, None] = field(default_factory=dict)
    references: dict[str, str] = field(default_factory=dict)
    faults: list[Diagnostic] = field(default_factory=list)
    layers: int = 0


@dataclass(slots=True)
class Job:
    """The composing of one face."""

    game: Game
    face: Face
    files: ProjectFiles
    is_draft: bool
    usage: Usage = field(default_factory=Usage)
    layers_left: int = MAX_LAYERS_DRAWN

    def spend(self, layers: int) -> None:
        check_budget()
        self.layers_left -= layers
        if self.layers_left < 0:
            raise TooManyLayersError

    def use(self, paths: Iterable[Path]) -> None:
        self.usage.files.update(dict.fromkeys(paths))

    def unfinished(self, *faults: Diagnostic) -> None:
        """Record faults with which a draft can be played all the same."""
        for fault in faults:
            self.usage.faults.append(fault._replace(severity="warning") if self.is_draft else fault)


@lru_cache(maxsize=4096)
def _names(template: str) -> tuple[str, ...]:
    return tuple(names_in(template))


class LayerScope:
    __slots__ = ("fields", "job", "steady")

    def __init__(
        self, job: Job, fields: Mapping[str, Any], steady: "LayerScope | None" = None
    ) -> None:
        """Texts are filled in from `steady`, if given: its numbers and version never change."""
        self.job, self.fields, self.steady = job, fields, steady

    def adding(self, fields: Mapping[str, Any]) -> "LayerScope":
        return LayerScope(
            self.job, {**self.fields, **fields}, self.steady and self.steady.adding(fields)
        )

    def inside(self, width: float, height: float) -> "LayerScope":
        if "parent" in self.job.face.fields:
            return self
        return self.adding({"parent": {"width": width, "height": height}})

    @overload
    def get(self, value: T | Computed | None) -> T | None: ...
    @overload
    def get(self, value: T | Computed | None, default: T) -> T: ...
    def get(self, value: Any, default: Any = None) -> Any:
        """Return a layer's value for this item. An empty result gives `default`."""
        if type(value) is not Computed:
            return default if value is None else value
        data = self.filled(value.data, value.span)
        if data is None or (isinstance(data, str) and not data.strip()):
            return default
        try:
            return value.parse(data)
        except InvalidValueError as error:
            raise InputError(
                f"{error} (on {self.job.face.owner})",
                self.blame([value]) or value.span,
                error.help,
                cause=f"value at {value.span}",
            ) from None

    def text(self, value: str | Computed | None) -> str:
        if not isinstance(value, Computed):
            return value or ""
        if not isinstance(value.data, str):
            return str(self.get(value, ""))
        text = render(value.data, self.fields, value.span)
        self.job.usage.names.update(_names(value.data))
        return text

    def expression(self, value: Computed) -> Any:
        """Return the result of an `if` or a `repeat`, which need no {{ and }}."""
        if not isinstance(value.data, str) or is_template(value.data):
            return self.filled(value.data, value.span)
        result = evaluate(value.data, self.fields, value.span) if value.data.strip() else ""
        self.job.usage.names.update(_names(f"{{{{ {value.data} }}}}") if value.data.strip() else ())
        return result

    def filled(self, data: Any, span: Span | None) -> Any:
        if isinstance(data, dict):
            filled = {key: self.filled(entry, span) for key, entry in data.items()}
            return {key: entry for key, entry in filled.items() if entry != "" or data[key] == ""}
        if isinstance(data, list | tuple):
            return [self.filled(entry, span) for entry in data]
        if not is_template(data):
            return data
        result = value_of(data, self.fields, getattr(data, "span", None) or span)
        self.job.usage.names.update(_names(data))
        return result

    def fields_in(self, values: Iterable[object]) -> list[str]:
        """Return the item's fields that `values` show, the longest first."""
        own = self.job.face.fields
        names = dict.fromkeys(
            name
            for value in values
            if isinstance(value, Computed)
            for template in value.templates()
            for name in _names(template)
            if name in own
        )
        return sorted(names, key=lambda name: -len(str(own[name])))

    def blame(self, values: Iterable[object], holding: str = "") -> Span | None:
        """Return the cell that is most likely at fault in `values`."""
        face = self.job.face
        names = (name for name in self.fields_in(values) if holding in str(face.fields[name]))
        return next((face.spans[name] for name in names if name in face.spans), None)

    def subject(self, values: Iterable[object]) -> str:
        """Return words for a message, such as: "text" of units/scout (language en)."""
        names = listed(map(quoted, self.fields_in(values))) or "the text"
        return f"{names} of {self.job.face.owner} (language {self.job.game.language})"
