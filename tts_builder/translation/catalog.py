"""One language: its files, read and laid over one another, and matched with the game's texts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tts_builder.diagnostics import Report, Span, span_of
from tts_builder.loading.definition import Definition, page_text
from tts_builder.loading.documents import read_file
from tts_builder.loading.entries import make_id
from tts_builder.model.base import validate
from tts_builder.model.colors import known_colors
from tts_builder.model.translation import LanguageFile
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import shown_path
from tts_builder.translation.finding import LanguageSource, depth_of, files_of
from tts_builder.translation.phrases import FORM_SEPARATOR, Key, Phrase, fingerprint, label_of

_PLAIN_SECTIONS = ("name", "description", "words", "text", "icons", "components")


class Translation(NamedTuple):
    text: str
    span: Span | None
    key_spans: tuple[Span | None, ...] = ()  # Where each step of its key is written.
    made_from: str = ""  # The hash of its source, if one was recorded.
    is_inherited: bool = False
    is_in_place: bool = True  # In the game's own file, and not under a former id.

    def is_stale(self, phrase: Phrase) -> bool:
        return self.made_from not in ("", fingerprint(phrase.source))


@dataclass
class Catalog:
    code: str
    phrases: dict[Key, Phrase]
    layers: list[LanguageFile] = field(default_factory=list)  # The game's own comes last.
    own: LanguageFile | None = None
    span: Span | None = None  # Of the game's own file.
    texts: dict[Key, Translation] = field(default_factory=dict)
    unknown: dict[Key, Translation] = field(default_factory=dict)
    is_readable: bool = True
    shifted: set[Key] = field(default_factory=set)  # Of texts that stand under a namesake's id.

    def get(self, key: Key) -> Translation | None:
        """Return the translation by this key, or else that of the same cell or source text."""
        if key in self.texts or key not in self.phrases:
            return self.texts.get(key)
        phrase = self.phrases[key]
        by_source = self.texts.get(("text", phrase.source))
        return (phrase.same_as and self.texts.get(phrase.same_as)) or by_source

    def text(self, key: Key, otherwise: str) -> str:
        found = self.get(key)
        return found.text if found else otherwise

    def missing(self) -> list[Phrase]:
        wanted = (phrase for phrase in self.phrases.values() if phrase.is_wanted)
        lacking = [phrase for phrase in wanted if not self.get(phrase.key)]
        # A shared text is not missed once each item that has it is translated by itself.
        uses = (phrase for phrase in self.phrases.values() if phrase.key[0] == "components")
        needed = {phrase.source for phrase in uses if not self.get(phrase.key)}
        return [p for p in lacking if p.key[0] != "text" or p.is_template or p.source in needed]

    def stale(self) -> list[Phrase]:
        return [
            phrase
            for key, phrase in self.phrases.items()
            if key in self.texts and self.texts[key].is_stale(phrase)
        ]


def read_catalog(
    code: str,
    definition: Definition,
    phrases: dict[Key, Phrase],
    files: ProjectFiles,
    report: Report,
) -> Catalog:
    catalog = Catalog(code, phrases)
    for found in files_of(code, files, report):
        # The file of a game that this one extends is not the one to edit.
        catalog.span = None if found.depth else Span(shown_path(found.path))
        is_read = False
        with report.catching(), known_colors(definition.spec.colors):
            data = read_file(files, found.path, report)
            if (spec := validate(LanguageFile, data, report)) is not None:
                catalog.layers.append(spec)
                catalog.own = spec if found.depth == 0 else None
                _add(catalog, spec, dict(_texts(spec, data, files)), found, definition, files)
                is_read = True
        catalog.is_readable &= is_read
    return catalog


def _add(
    catalog: Catalog,
    spec: LanguageFile,
    texts: dict[Key, Translation],
    found: LanguageSource,
    definition: Definition,
    files: ProjectFiles,
) -> None:
    sources = {phrase.source for phrase in catalog.phrases.values()}
    renames = _renames(definition)
    shifted = _shifted(catalog.phrases, texts, spec, definition)
    is_inherited = bool(definition.spec.extends) and found.depth > 0
    for written_key, translation in texts.items():
        made_from = spec.sources.get(label_of(written_key), "").strip()
        item = written_key[:4]
        key = (*shifted.get(item, renames.get(item, item)), *written_key[4:])
        is_in_place = found.depth == 0 and key == written_key
        translation = translation._replace(
            made_from=made_from, is_inherited=is_inherited, is_in_place=is_in_place
        )
        phrase = catalog.phrases.get(key)
        is_known = bool(phrase) or (key[0] == "text" and key[1] in sources)
        is_shift = item in shifted or key[:4] in shifted
        # A text under the item's present id outranks one under a former id.
        is_outranked = key != written_key and key in texts and not is_shift
        if not is_known and not is_inherited:
            catalog.unknown[written_key] = translation
        if not is_known or is_outranked:
            continue
        if not phrase or not _is_overridden(phrase, translation, found, files):
            catalog.texts[key] = translation
            if item in shifted and found.depth == 0:
                catalog.shifted.add(key)


def _renames(definition: Definition) -> dict[Key, Key]:
    """Return the keys of items by the keys that their former ids had."""
    renames: dict[Key, Key] = {}
    for name, entries in definition.entries.items():
        ids, start = {entry.id for entry in entries}, ("components", name, "items")
        for entry in entries:
            renames |= {(*start, old): (*start, entry.id) for old in set(entry.former_ids) - ids}
    return renames


def _shifted(
    phrases: dict[Key, Phrase],
    texts: dict[Key, Translation],
    spec: LanguageFile,
    definition: Definition,
) -> dict[Key, Key]:
    """Return where translations belong that were made from a namesake's texts.

    Until a release fixes them, the ids of rows with one name follow their order.
    """
    families: dict[Key, Key] = {}
    for name, entries in definition.entries.items():
        start, kind = ("components", name, "items"), definition.spec.components[name].kind
        for entry in (entry for entry in entries if not entry.has_own_id):
            families[*start, entry.id] = (*start, make_id(str(entry.fields["name"])) or kind)
    made_from: dict[Key, dict[Key, str]] = {}
    for key in texts if families else ():
        if key[4:] and (source := spec.sources.get(label_of(key), "").strip()):
            made_from.setdefault(key[:4], {})[key[4:]] = source

    def fits(written: Key, item: Key) -> bool:
        own = ((phrases.get((*item, *path)), source) for path, source in made_from[written].items())
        return all(phrase and fingerprint(phrase.source) == source for phrase, source in own)

    misfits = [written for written in made_from if not fits(written, written)]
    open_items: dict[Key, list[Key]] = {}
    for item, family in families.items() if misfits else ():
        if item not in made_from or not fits(item, item):
            open_items.setdefault(family, []).append(item)
    shifted = {}
    for written in misfits:
        family = families.get(written) or (*written[:3], re.sub(r"_\d+$", "", written[3]))
        namesakes = open_items.get(family, [])
        if owner := next((item for item in namesakes if fits(written, item)), None):
            shifted[written] = owner
            namesakes.remove(owner)
    # What is left under an id that another's translation has taken belongs to no item.
    return {item: (*item[:3], "") for item in shifted.values() if item in made_from} | shifted


def _is_overridden(
    phrase: Phrase, translation: Translation, found: LanguageSource, files: ProjectFiles
) -> bool:
    """Whether a game that extends the translated one has put other text in this place."""
    if translation.made_from == fingerprint(phrase.source):
        return False
    if files.folders.count(files.folders[found.depth]) > 1:  # Both games lie in one folder.
        return translation.is_stale(phrase)
    depth = depth_of(phrase.span, files)
    return phrase.key[0] != "text" and depth is not None and depth < found.depth


def _texts(spec: LanguageFile, data: Any, files: ProjectFiles) -> Iterator[tuple[Key, Translation]]:
    for section in data or ():
        if section in _PLAIN_SECTIONS:
            yield from _leaves(data[section], (str(section),), (span_of(section),))
    spans = {key: span_of(key) for key in data.get("keywords") or ()} if data else {}
    for key, forms in spec.keywords.items():
        if text := FORM_SEPARATOR.join(filter(None, map(str.strip, forms))):
            yield ("keywords", key), Translation(text, spec.at("keywords", key), (None, spans[key]))
    for page_id, page in spec.notebook.items():
        for part, text in (("title", page.title.strip()), ("text", page_text(page, files))):
            if text:
                yield ("notebook", page_id, part), Translation(text, page.at(part))


def _leaves(
    data: Any, key: Key, spans: tuple[Span | None, ...]
) -> Iterator[tuple[Key, Translation]]:
    if isinstance(data, dict):
        for step, entry in data.items():
            yield from _leaves(entry, (*key, step.strip()), (*spans, span_of(step)))
    elif isinstance(data, list):
        for number, entry in enumerate(data, 1):
            yield from _leaves(entry, (*key, str(number)), (*spans, span_of(entry)))
    elif data.strip():
        yield key, Translation(data.strip(), span_of(data), spans)
