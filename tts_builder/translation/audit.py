"""What is missing, unknown, stale or lost in a game's translations."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from tts_builder.diagnostics import (
    Diagnostic,
    InputError,
    Report,
    Span,
    closest,
    counted,
    listed,
    quoted,
    suggest,
)
from tts_builder.loading.definition import Definition
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Game
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import shown_path
from tts_builder.templating import is_template, names_in
from tts_builder.translation.applying import make_edition
from tts_builder.translation.catalog import Catalog, Translation, read_catalog
from tts_builder.translation.finding import other_languages, usual_spelling, yaml_names
from tts_builder.translation.phrases import Key, Phrase, label_of, phrases_of

MAX_SHOWN = 20  # Of one kind in one language; further ones are only counted.
MAX_COMPARED = 2_000
_TAG = re.compile(r"(?<![\\{])\{(?:@[^{}\n]+|[\w./-]+)\}")
_NOT_PROSE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{@[^{}]*\}|\{[^{}:\s]+[:}]", re.DOTALL)
_NUMBER = re.compile(r"\d{1,3}(?:[,.\s]\d{3})+(?!\d)|\d+")
_NOUNS = {
    ("components",): "component",
    ("icons",): "icon",
    ("keywords",): "keyword",
    ("notebook",): "notebook page",
    ("words",): "word",
}


def check_languages(project: Project, report: Report) -> tuple[Edition, ...]:
    """Report the faults of every translation, and return the game in each of those languages."""
    definition, original = project.definition, project.original
    files = project.files.replacing({})
    _warn_of_unused_files(files, original.language, report)
    codes = other_languages(files, original.language)
    phrases = phrases_of(definition, original) if codes else {}
    editions = []
    for code in codes:
        catalog = read_catalog(code, definition, phrases, files, report)
        if catalog.is_readable and is_whole(definition, original):
            report.add(*unknown_texts(catalog, definition))
            report.add(*_missing(catalog), *_unrecorded(catalog))
            for faults in (_stale(catalog), _losses(catalog)):
                for number, fault in enumerate(faults):
                    report.add(fault._replace(cause="") if number < MAX_SHOWN else fault)
            _check_looks(catalog, definition, files, report)
            editions.append(make_edition(definition, original, catalog, files, report))
    return tuple(editions)


def is_whole(definition: Definition, game: Game) -> bool:
    """Whether every item loaded. If not, a translation would be blamed for the game's faults."""
    groups = definition.entries.values()
    return all(groups) and sum(bool(e.count) for g in groups for e in g) == len([*game.items()])


def _warn_of_unused_files(files: ProjectFiles, source_language: str, report: Report) -> None:
    for name in yaml_names(files):
        code = usual_spelling(PurePosixPath(name).stem)
        if code == usual_spelling(source_language):
            reason = f"{code} is the language of the source"
            remedy = 'change the text in the game itself, or correct "language" there'
        elif not code:
            reason = "its name is no language code"
            remedy = "name it like de.yaml, pt-BR.yaml or zh-Hans.yaml"
        else:
            continue
        with report.catching():
            span = Span(shown_path(files.find(name)))
            report.warning(f"this file is not used: {reason}", span, remedy)


def unknown_texts(catalog: Catalog, definition: Definition) -> Iterator[Diagnostic]:
    """Yield a fault for the first step of each key that leads to no text of the game."""
    steps: dict[Key, dict[str, None]] = {}
    items = (
        ("components", name, "items", entry.id)
        for name, entries in definition.entries.items()
        for entry in entries
    )
    for key in (*catalog.phrases, *items) if catalog.unknown else ():
        for length in range(len(key)):
            steps.setdefault(key[:length], {})[key[length]] = None
    seen = set()
    for key, found in catalog.unknown.items():
        wrong = (n for n in range(1, len(key)) if key[n] not in steps.get(key[:n], ()))
        at = next(wrong, len(key))
        if key[: at + 1] not in seen:
            seen.add(key[: at + 1])
            span = (found.key_spans[at] if at < len(found.key_spans) else None) or found.span
            known = list(steps.get(key[:at], ()))
            yield _unknown(key[: at + 1] if at < len(key) else (*key, ""), known, span, definition)


def _unknown(key: Key, known: list[str], span: Span | None, definition: Definition) -> Diagnostic:
    holder, name = key[:-1], key[-1]
    remedy = "remove it"
    if len(known) <= MAX_COMPARED:
        remedy = suggest(name, known, remedy if len(holder) < 4 else "") or remedy
    if holder == ("text",):
        message = f"the game does not show the text {quoted(name)}, or not any more"
        return Diagnostic("warning", message, span, remedy)
    if holder in _NOUNS:
        message = f"the game has no {_NOUNS[holder]} {quoted(name)}"
    elif holder[2:] == ("items",):
        message = f"{holder[1]} has no item {quoted(name)}"
    elif not name:
        message = f"{label_of(holder)} has parts, which are translated one by one"
        remedy = f"give them as a list, or by key: {listed(known)}"
    elif len(key) == 5 and any(name in entry.fields for entry in definition.entries[key[1]]):
        message = f"{label_of(key)} is not text that players read"
        remedy = 'remove it: a language changes only words, and pictures under "art"'
    else:
        message = f"{label_of(holder)} has no text {quoted(name)} to translate"
    return Diagnostic("error", message, span, remedy)


def how_to_complete(code: str) -> str:
    return f"`tts-builder translate --lang {code} --out {code}.xlsx` lists all to translate"


def _missing(catalog: Catalog) -> Iterator[Diagnostic]:
    groups: dict[Key, list[str]] = {}
    for phrase in catalog.missing():
        # By component or by section. The game's name and description share the empty one.
        section = phrase.key[:2] if phrase.key[0] == "components" else phrase.key[:-1][:1]
        groups.setdefault(section, []).append(phrase.title)
    code = catalog.code
    for titles in groups.values():
        message = f"{code} lacks {counted(len(titles), 'text')}: {listed(titles)}"
        yield Diagnostic("warning", message, catalog.span, how_to_complete(code))


def _unrecorded(catalog: Catalog) -> Iterator[Diagnostic]:
    own = (found for key, found in catalog.texts.items() if key[0] != "text")
    if count := sum(not found.made_from and not found.is_inherited for found in own):
        message = f"{counted(count, 'text')} of {catalog.code} cannot be checked for staleness"
        remedy = f"`tts-builder translate --lang {catalog.code} --accept` records their sources"
        yield Diagnostic("note", message, catalog.span, remedy)


def _stale(catalog: Catalog) -> Iterator[Diagnostic]:
    code = catalog.code
    for phrase in catalog.stale():
        yield Diagnostic(
            "warning",
            f"{phrase.title} is stale in {code}: the source is now {quoted(phrase.source)}",
            catalog.texts[phrase.key].span,
            f"bring it up to date, then run `tts-builder translate --lang {code} --accept`",
            f"stale in {code}",
            (("the source", phrase.span),) if phrase.span else (),
        )


def _losses(catalog: Catalog) -> Iterator[Diagnostic]:
    seen = set()
    for key, phrase in catalog.phrases.items():
        found = catalog.get(key)
        if found and found not in seen and not found.is_stale(phrase):
            seen.add(found)
            yield from losses(phrase, found, catalog.code)


def losses(phrase: Phrase, found: Translation, code: str) -> Iterator[Diagnostic]:
    """Yield a warning if icons, references, fields or numbers of the source are gone."""
    tags = Counter(_TAG.findall(phrase.source)) - Counter(_TAG.findall(found.text))
    lost = [*tags]
    if phrase.is_template and is_template(phrase.source):
        try:
            kept = names_in(found.text, found.span)
            lost += (f"{{{{ {name} }}}}" for name in names_in(phrase.source) if name not in kept)
        except InputError as error:
            yield from error.diagnostics
    numbers = _numbers(found.text)
    lost += (f"the number {n}" for n in _numbers(phrase.source) if n not in numbers)
    if lost:
        yield Diagnostic(
            "warning",
            f"{phrase.title} has lost {listed(lost)} in {code}",
            found.span,
            f"the source is {quoted(phrase.source)}; keep what is in braces, and write digits",
            f"lost in {code}",
        )


def _numbers(text: str) -> list[str]:
    """Return the numbers, alike in whatever script and with whatever thousands separator."""
    found = _NUMBER.findall(unicodedata.normalize("NFKC", _NOT_PROSE.sub("_", text)))
    digits = ("".join(str(int(c)) for c in number if c.isdecimal()) for number in found)
    return list(dict.fromkeys(digits))


def _check_looks(
    catalog: Catalog, definition: Definition, files: ProjectFiles, report: Report
) -> None:
    if not (own := catalog.own):
        return
    for names in own.art.items():
        for name in filter(None, names):
            with report.catching():
                files.find(name, own.at("art", names[0]))
    for section in ("styles", "fonts"):
        known = getattr(definition.spec, section)
        for name in getattr(own, section):
            if name not in known and (meant := closest(name, known)):
                message = f"the game has no {section[:-1]} {quoted(name)}, so this adds one"
                report.warning(message, own.at(section, name), f"did you mean {quoted(meant)}?")
