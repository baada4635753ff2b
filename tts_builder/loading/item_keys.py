"""A component's keys that are templates of an item's fields, filled in."""

import re
from collections.abc import Mapping
from pathlib import Path

from tts_builder.diagnostics import InputError, Span, quoted, suggest
from tts_builder.loading.look_keys import Owner
from tts_builder.model.base import InvalidValueError
from tts_builder.model.colors import parse_color
from tts_builder.model.game import Face
from tts_builder.model.game_file import ComponentSpec
from tts_builder.model.kinds import KINDS
from tts_builder.model.layouts import Layout, text_templates
from tts_builder.model.units import Rgba
from tts_builder.saves.imported_mod import ScriptFile, script_files
from tts_builder.saves.units import STOCK
from tts_builder.source.files import ProjectFiles
from tts_builder.templating import WORD, names_in, render

# A field that is printed, not one that only picks a word or a branch.
_PRINTED = re.compile(r"\{\{-?\s*(" + WORD + r")\s*(?:\||-?\}\}|or\b|if\b)")
_SCRIPT_ENDINGS = {"script": (".lua", ".ttslua"), "ui": (".xml",)}
_DEFAULT_TOOLTIP_FIELDS = ("text", "description")


class ItemKeys:
    def __init__(self, spec: ComponentSpec, words: Mapping[str, str], files: ProjectFiles) -> None:
        self.spec, self.words, self.files = spec, words, files
        self._tooltip_fields: dict[int, list[str]] = {}

    def tags(self, owner: Owner) -> tuple[str, ...]:
        return tuple(filter(None, (self._text(tag, owner, "tags") for tag in self.spec.tags)))

    def color(self, owner: Owner) -> Rgba | None:
        text = self._text(self.spec.color, owner, "color")
        try:
            return parse_color(text) if text else None
        except InvalidValueError as error:
            raise InputError(str(error), self._blame("color", owner), error.help) from None

    def file(self, owner: Owner) -> Path | None:
        needs_file = KINDS[self.spec.kind].needs == "file"
        name = self._needed("file", owner) if needs_file else ""
        if not name:
            return None
        files, span = self.files, self._blame("file", owner)
        path = files.find(name, span)
        if self.spec.kind == "rulebook" and b"%PDF-" not in files.read(path, span)[:1024]:
            raise InputError(f"{quoted(name)} is not a PDF", span, "export it as one")
        return path

    def stock(self, owner: Owner) -> str:
        stock = self._needed("stock", owner) if self.spec.kind == "stock" else ""
        if stock and stock not in STOCK:
            span = self._blame("stock", owner)
            raise InputError(
                f"there is no stock piece {quoted(stock)}", span, suggest(stock, STOCK)
            )
        return stock

    def scripts(self, owner: Owner) -> tuple[ScriptFile, ...]:
        return script_files(*(self._script(key, owner) for key in _SCRIPT_ENDINGS))

    def _script(self, key: str, owner: Owner) -> tuple[str, Span | None]:
        """An item's own must look like a file: "script" may well be a column of spoken words."""
        own = owner.fields.get(key)
        if isinstance(own, str) and own.strip().lower().endswith(_SCRIPT_ENDINGS[key]):
            return own.strip(), owner.spans.get(key)
        name = self._text(getattr(self.spec, key), owner, key)
        return name, self._blame(key, owner) if name else None

    def tooltip(self, face: Face | None, owner: Owner) -> str:
        if self.spec.tooltip is not None:
            return self._text(self.spec.tooltip, owner, "tooltip")
        shown = self._shown_fields(face.layout) if face else []
        names = dict.fromkeys((*shown, *_DEFAULT_TOOLTIP_FIELDS))
        values = (owner.fields.get(name) for name in names if name not in ("name", "id"))
        texts = (value.strip() for value in values if isinstance(value, str))
        return "\n".join(dict.fromkeys(t for t in texts if t and t != owner.fields["name"]))

    def _shown_fields(self, layout: Layout) -> list[str]:
        if id(layout) not in self._tooltip_fields:
            self._tooltip_fields[id(layout)] = _PRINTED.findall(" ".join(text_templates(layout)))
        return self._tooltip_fields[id(layout)]

    def _text(self, template: str, owner: Owner, key: str) -> str:
        if not template:
            return ""
        return render(template, {"words": self.words, **owner.fields}, self.spec.at(key)).strip()

    def _needed(self, key: str, owner: Owner) -> str:
        if text := self._text(getattr(self.spec, key), owner, key):
            return text
        message = f"a {self.spec.kind} needs {quoted(key)}"
        raise InputError(message, self._blame(key, owner), f'add "{key}: ..."')

    def _blame(self, key: str, owner: Owner) -> Span | None:
        """Return the cell from which a templated key got its value, or else the key."""
        cells = (owner.spans.get(name) for name in names_in(getattr(self.spec, key)))
        return next(filter(None, cells), self.spec.at(key))
