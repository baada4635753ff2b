"""A face's `look`: a hash of all that its picture depends on, found without laying it out.

Faces with one look are drawn once, so it must miss nothing. Backs with different looks give their
pieces away, so it must hold little else.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tts_builder.diagnostics import Span
from tts_builder.geometry.boxes import Size
from tts_builder.loading.icon_book import all_icons, declared_icons
from tts_builder.model.base import Spec
from tts_builder.model.layer_values import Computed, leaves
from tts_builder.model.layers import TextLayer
from tts_builder.model.layouts import Layout, walk
from tts_builder.model.typography import Typography
from tts_builder.model.values import Value
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import digest
from tts_builder.templating import is_template, words_in

_TEMPLATE_CODE = re.compile(r"\{[{%].*[%}]\}", re.DOTALL)
_FILE_KEYS = ("image", "mask", "font")
_REFERENCE = "{@"  # What it names depends on the item's component.


class Owner(NamedTuple):
    """What a face is drawn for: an item, or else such a thing as the table."""

    key: str
    fields: Mapping[str, Value]
    spans: Mapping[str, Span]


class _LayoutTraits(NamedTuple):
    layout: Layout  # Held so that its id, which is the key, is not used again.
    digest: str
    reads: frozenset[str]
    file_fields: tuple[str, ...]  # Those that may name a file.
    has_reference: bool


class LookKeys:
    def __init__(self, files: ProjectFiles, typography: Typography, words: Mapping[str, str]):
        self._files, self._words = files, words
        self._styles = _TemplatedStyles(typography, files)
        self._folder_of = cache(lambda file: files.folder_beside(Span(file)))
        self._traits: dict[int, _LayoutTraits] = {}

    def of(self, layout: Layout, size: Size, owner: Owner) -> tuple[str, frozenset[str]]:
        """Return the look, and at least the fields that are read."""
        traits = self._traits.get(id(layout)) or self._traits_of(layout)
        reads, fields = traits.reads, owner.fields
        if self._styles.exist:
            words = self._words if "words" in reads else {}
            reads |= self._styles.reads(layout, [words, *map(fields.get, reads)])
        values = repr(sorted([pair for pair in fields.items() if pair[0] in reads]))
        key = f"{traits.digest}{size}{values}"
        for name in traits.file_fields:
            if span := owner.spans.get(name):
                key += self._folder_of(span.file)
        if traits.has_reference or _REFERENCE in values:
            key += owner.key.partition("/")[0]
        return digest(key.encode()), reads

    def _traits_of(self, layout: Layout) -> _LayoutTraits:
        layers = list(walk(layout.layers))
        reads = frozenset(_fields_read([layout.background, *_values_of(layers)]))
        folders, file_fields = [], set[str]()
        for layer in layers:
            for key in _FILE_KEYS:
                if isinstance(value := vars(layer).get(key), str | Computed):
                    name = value if isinstance(value, str) else None
                    folders.append(self._files.folder_beside(layer.at(key), name))
                    file_fields.update(_fields_read([value]))
        text = repr((layout, folders))
        words = "".join(self._words.values()) if "words" in reads else ""
        has_reference = _REFERENCE in text or _REFERENCE in words
        traits = _LayoutTraits(
            layout, digest(text.encode()), reads, (*sorted(file_fields),), has_reference
        )
        self._traits[id(layout)] = traits
        return traits


class _TemplatedStyles:
    """The fields that reach a face through the game's styles, keywords and icons."""

    def __init__(self, typography: Typography, files: ProjectFiles) -> None:
        self._typography, self._declared = typography, declared_icons(typography.icons)
        named = (typography.styles, typography.keywords, self._declared)
        specs = [*typography.icon_sets, *(spec for group in named for spec in group.values())]
        self.exist = any(_fields_read(_values_of(_with_labels(specs))))
        self._icons = all_icons(typography, files) if self.exist else self._declared

    def reads(self, layout: Layout, values: list[Any]) -> set[str]:
        """Return those of each style, keyword and icon that the layout or `values` name."""
        known, layers = self._typography, list(walk(layout.layers))
        specs: list[Spec] = [*layers]
        texts = {text.strip() for text in _texts([*_values_of(layers), *values])}
        whole = "\n".join(texts)
        names = {*texts, *re.split(r"[\s{}:'\"]+", whole)}
        if any(isinstance(layer, TextLayer) for layer in layers):
            names.add("default")
            for key, keyword in known.keywords.items():
                if any(form in whole for form in (key, *keyword.forms)):
                    specs.append(keyword)
                    names.add(keyword.icon or "")
            for name, icon in self._declared.items():
                if icon.character and icon.character[0] in whole:
                    names.add(name)
        specs += [self._icons[name] for name in names if name in self._icons]
        specs = _with_labels(specs)
        unused = dict(known.styles)
        specs += [unused.pop(name) for name in names if name in unused]
        for spec in specs:  # It grows, as styles start from others.
            parent = vars(spec).get("style")
            parents = list(unused) if isinstance(parent, Computed) else [parent]
            specs += [unused.pop(name) for name in parents if name in unused]
        return set(_fields_read(_values_of(specs)))


def _values_of(specs: Iterable[Spec]) -> Iterator[Any]:
    return (value for spec in specs for value in vars(spec).values())


def _with_labels(specs: Sequence[Spec]) -> list[Spec]:
    return [*specs, *(label for spec in specs if (label := vars(spec).get("label")))]


def _texts(values: list[Any]) -> Iterator[str]:
    data = [value.data if isinstance(value, Computed) else value for value in values]
    return (leaf for leaf in leaves(data) if isinstance(leaf, str))


def _fields_read(values: Iterable[Any]) -> Iterator[str]:
    """Yield every word in the templates among `values`, and so at least the fields they read."""
    for value in values:
        if isinstance(value, Computed):
            for text in map(str, leaves(value.data)):
                code = " ".join(_TEMPLATE_CODE.findall(text)) if is_template(text) else text
                yield from words_in(code)
