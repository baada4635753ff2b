"""Writing translations, and the hashes of their sources, into the game's own language file."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import InputError, Report, Span, quoted, suggest
from tts_builder.loading.project import Project
from tts_builder.source.yaml_reader import read_yaml, yaml_text
from tts_builder.storage.ledger import edit_source
from tts_builder.storage.names import shown_path
from tts_builder.translation.catalog import Catalog, read_catalog
from tts_builder.translation.choosing import languages_of
from tts_builder.translation.editing import edited, tree_of
from tts_builder.translation.finding import FOLDER, choose, files_of, usual_spelling
from tts_builder.translation.phrases import Key, fingerprint, label_of, phrases_of


def open_language(project: Project, language: str) -> Catalog:
    """Return the language as it stands. One that has no file yet is empty."""
    code = usual_spelling(language)
    if not code:
        remedy = "name one language by its code, such as de, pt-BR or zh-Hans"
        raise InputError(f"{quoted(language)} is no language code", None, remedy)
    if code == usual_spelling(project.original.language):
        message = f"{code} is the language of the source"
        raise InputError(message, None, "name the language to translate into")
    phrases = phrases_of(project.definition, project.original)
    catalog = read_catalog(code, project.definition, phrases, project.files, project.report)
    project.report.stop_if_errors()
    return catalog


def status(project: Project, language: str | None) -> str:
    """Return a line on how far each language has come."""
    codes, lines = languages_of(project), []
    for code in [choose(language, codes)] if language else codes:
        if code == codes[0]:
            lines.append(f"{code}: the source")
            continue
        catalog = open_language(project, code)
        done, missing, stale = len(catalog.texts), len(catalog.missing()), len(catalog.stale())
        lines.append(f"{code}: {done:,} translated, {missing:,} missing, {stale:,} stale")
    return "\n".join(lines)


def accept(project: Project, language: str, labels: tuple[str, ...]) -> tuple[int, Path]:
    """Record the present sources as those of the translations. Return how many, and where."""
    project.source.refuse_if_installed()
    catalog = open_language(project, choose(language, languages_of(project)))
    keys = [key for key in catalog.texts if key[0] != "text"]
    chosen: set[Key] = set() if labels else set(keys)
    for label in labels:
        found = {k for k in keys if label == label_of(k) or fnmatchcase(label_of(k), label)}
        if not found:
            remedy = suggest(label, map(label_of, keys), "give a key as `check` shows it")
            raise InputError(f"{catalog.code} has no translation of {quoted(label)}", None, remedy)
        chosen |= found
    texts, sources = {}, {}
    for key in filter(chosen.__contains__, keys):
        present, phrase = catalog.texts[key], catalog.phrases[key]
        if present.is_stale(phrase) or not (present.made_from or present.is_inherited):
            sources[key] = fingerprint(phrase.source)
            if not present.is_in_place:
                texts[key] = present.text
    write_language(project, catalog, texts, sources)
    return len(sources), own_file(project, catalog.code)


def own_file(project: Project, code: str) -> Path:
    found = files_of(code, project.files, Report())
    own = (one.path for one in found if one.depth == 0)
    return next(own, project.source.folder / FOLDER / f"{code}.yaml")


def write_language(
    project: Project, catalog: Catalog, texts: Mapping[Key, str], sources: Mapping[Key, str]
) -> None:
    """Change these texts and hashes, and leave all else in the file as it is."""
    if not texts and not sources:
        return
    # Where they stand now, a namesake's new text could take their place.
    moved = {key: catalog.texts[key] for key in sorted(catalog.shifted)}
    values = {key: own.text for key, own in moved.items()} | dict(texts)
    sources = {key: own.made_from for key, own in moved.items() if own.made_from} | dict(sources)
    path, pages = own_file(project, catalog.code), {}
    for page_id, page in catalog.own.notebook.items() if catalog.own else ():
        if page.file and (text := values.pop(("notebook", page_id, "text"), None)):
            pages[project.files.find_nearby(page.file, page.at("file"))] = text
    for target in (path, *pages):
        if not target.resolve().is_relative_to(project.source.folder.resolve()):
            message = f"{shown_path(target)} lies outside the game's folder, and is left alone"
            raise InputError(message, None, "copy it into the game's own lang folder")
    values |= {("sources", label_of(key)): v for key, v in sources.items() if key[0] != "text"}
    header = f"# The game in {catalog.code}. What is left out here stays in the source language.\n"
    before = project.files.read(path) if path.exists() else header.encode()
    after = _changed(before, values, shown_path(path))
    for target, text in pages.items():
        edit_source(target, f"{text}\n".encode())
    edit_source(path, after)


def _changed(before: bytes, values: dict[Key, str], file: str) -> bytes:
    source, mark, encoding = yaml_text(before, file)
    old = _flat(read_yaml(before, file, Report()))
    # A page that is just its text must become a mapping before it can take a title.
    for key in [key for key in values if key[0] == "notebook" and key[:2] in old]:
        values.setdefault((*key[:2], "text"), old[key[:2]])
    wanted = {
        key: text
        for key, text in old.items()
        if not any(key[:length] in values for length in range(len(key)))
        and not (key[0] == "notebook" and (*key, "text") in values)
    } | values
    after = (mark + edited(source, tree_of(values))).encode(encoding)
    check = Report()
    with check.catching():
        if _flat(read_yaml(after, file, check)) == wanted and not check.errors:
            return after
    raise InputError(
        "this file cannot be changed without changing more than was asked, so it is left alone",
        Span(file),
        "write out its aliases (*name) and merges (<<), and run the command again",
    )


def _flat(data: Any, at: Key = ()) -> dict[Key, str]:
    if isinstance(data, str):
        return {at: data} if data else {}
    pairs = data.items() if isinstance(data, dict) else enumerate(data, 1)
    found = (_flat(entry, (*at, str(step).strip())) for step, entry in pairs)
    return {key: text for flat in found for key, text in flat.items()}
