"""A copy of a game that needs nothing outside its own folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from tts_builder.building.assemble import assemble
from tts_builder.building.faults import check_faces
from tts_builder.building.options import BuildOptions
from tts_builder.diagnostics import Report, Span, span_of
from tts_builder.loading.documents import parent_of, read_file, with_includes
from tts_builder.loading.project import Project
from tts_builder.new_game.plan import SCHEMA_COMMENT, SCHEMA_FILE, Plan, content_of
from tts_builder.saves.cloud_record import record_path
from tts_builder.saves.release_record import releases_folder
from tts_builder.source.locating import GAME_FILE, Source
from tts_builder.source.yaml_reader import yaml_text
from tts_builder.source.yaml_writer import one_line
from tts_builder.storage.names import shown_path
from tts_builder.translation.audit import check_languages

_NOT_SOURCE = ("build", "site", "releases", "__pycache__", "cloud-urls.txt", SCHEMA_FILE)
_LINES = re.compile("(?<=[\n\x85\u2028\u2029])|(?<=\r)(?!\n)")


def copy_plan(project: Project, target: Path, report: Report) -> Plan:
    """Its art goes beside it, and each game that it extends into base/<name>."""
    used = cache(lambda: _used_files(project))
    plan: Plan = {}
    source, prefix = project.source, ""
    while True:
        paths = list(project.files.stats) if source.owns_folder else used()
        for folder in source.folders if source.owns_folder else ():
            paths += _all_in(folder, target.resolve(), report)
        own = _by_name(source, paths)
        plan |= {prefix + name: path for name, path in own.items()}
        data = read_file(project.files, source.path.resolve(), Report())
        extends = with_includes(source.path, data, project.files, Report(), set()).get("extends")
        if not extends or not (span := span_of(extends)):
            break
        source = parent_of(source, extends, project.files, ())
        for name, path in own.items():
            if path.resolve() == Path(span.file).resolve():
                plan[prefix + name] = _respelt(path, span, f"base/{source.id}")
        prefix += f"base/{source.id}/"
    text = _text_of(plan[GAME_FILE])
    plan[GAME_FILE] = (text if "yaml-language-server" in text else SCHEMA_COMMENT + text).encode()
    return plan


def _used_files(project: Project) -> list[Path]:
    """Return what a build reads, in any language. The copy's faults are told once it is made."""
    quiet = replace(project, report=Report())
    with quiet.report.catching():
        editions = (*quiet.editions, *check_languages(quiet, quiet.report))
        check_faces(replace(quiet, editions=editions), with_art=True)
        assemble(quiet, BuildOptions())
    return list(project.files.stats)


def _by_name(source: Source, paths: list[Path]) -> dict[str, Path]:
    """Return those of `paths` that are this game's, less its history: releases and Cloud URLs."""
    history = (releases_folder(source), record_path(source))
    kept = [p for p in paths if p != source.path and not any(map(p.is_relative_to, history))]
    found = {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(source.folders)  # The first folder wins, as it does in a build.
        for path in kept
        if path.is_relative_to(folder)
    }
    return found | {GAME_FILE: source.path}


def _all_in(folder: Path, target: Path, report: Report) -> Iterator[Path]:
    def is_wanted(path: Path) -> bool:
        is_output = path.parent == folder and path.name in _NOT_SOURCE
        if path.name.startswith((".", "~$")) or is_output or path == target:
            return False
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(folder) or (real != path and path.is_relative_to(real)):
            report.note(f"left out {shown_path(path)}: it links out of the game, or in a circle")
            return False
        return True

    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if is_wanted(path) and path.is_file())
        for link in (Path(parent, name) for name in folders if Path(parent, name).is_symlink()):
            yield from (path for path in link.rglob("*") if is_wanted(path) and path.is_file())


def _text_of(entry: bytes | Path) -> str:
    return yaml_text(content_of(entry), str(entry) if isinstance(entry, Path) else GAME_FILE).text


def _respelt(path: Path, span: Span, value: str) -> bytes:
    """Return the file with another value at `span`, and its comments as they were."""
    lines = _LINES.split(_text_of(path))
    line, start = lines[span.line - 1], span.column - 1
    lines[span.line - 1] = line[:start] + one_line(value) + line[start + span.length :]
    return "".join(lines).encode()
