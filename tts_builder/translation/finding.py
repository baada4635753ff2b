"""The language files of a game and of those that it extends."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, Span, closest, listed, quoted
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.storage.names import shown_path

FOLDER = "lang"
_SCRIPTS = {"zh-CN": "zh-Hans", "zh-TW": "zh-Hant"}
_CODE = re.compile(r"(?!all\Z)[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*", re.IGNORECASE | re.ASCII)


class LanguageSource(NamedTuple):
    path: Path
    depth: int  # Which of the project's folders holds it: 0 is the game's own.


def usual_spelling(code: str) -> str | None:
    """Return zh-Hans for ZH_HANS, or None for what is no language code."""
    if not _CODE.fullmatch(code):
        return None
    first, *rest = re.split("[-_]", code.lower())
    spellings = {2: str.upper, 4: str.title}
    return "-".join((first, *(spellings.get(len(part), str)(part) for part in rest)))


def yaml_names(files: ProjectFiles) -> list[str]:
    return [name for name in files.names_in(FOLDER) if name.lower().endswith((".yaml", ".yml"))]


def other_languages(files: ProjectFiles, source_language: str) -> list[str]:
    codes = {usual_spelling(PurePosixPath(name).stem) for name in yaml_names(files)}
    return sorted(code for code in codes if code and code != usual_spelling(source_language))


def choose(asked: str, codes: list[str]) -> str:
    """Return the one of `codes` that was asked for, in whatever letter case."""
    for code in codes:
        if usual_spelling(code) == usual_spelling(asked):
            return code
    # TTS's own settings and most systems name Chinese by its country.
    if (script := _SCRIPTS.get(usual_spelling(asked) or "")) in codes:
        return str(script)
    kin = (code for code in codes if code.partition("-")[0] == asked.lower().partition("-")[0])
    meant = next(kin, None) or closest(asked, codes)
    remedy = f"did you mean {quoted(meant)}? It has {listed(codes)}"
    if not meant:
        remedy = f"choose from {listed(codes, 'or')}; `tts-builder translate` starts another"
    raise InputError(f"this game has no language {quoted(asked)}", None, remedy)


def files_of(code: str, files: ProjectFiles, report: Report) -> list[LanguageSource]:
    """Return the language's files, the game's own last."""
    names = [name for name in yaml_names(files) if usual_spelling(PurePosixPath(name).stem) == code]
    found: list[LanguageSource] = []
    for depth, folder in enumerate(files.folders):
        here = {path for name in names if (path := _within(folder, name, files))}
        paths = sorted(here - {one.path for one in found})
        if len(paths) > 1:
            message = f"{listed(quoted(path.name) for path in paths)} are both for {code}"
            report.error(message, Span(shown_path(paths[1])), "join them into one file")
        found += [LanguageSource(path, depth) for path in paths[:1]]
    return found[::-1]


def _within(folder: Path, name: str, files: ProjectFiles) -> Path | None:
    # Another folder's file may differ in letter case, and is no slip to warn of.
    quiet = files.replacing({})
    quiet.report = Report()
    try:
        return quiet.find(name, beside=folder)
    except MissingFileError:
        return None


def depth_of(span: Span | None, files: ProjectFiles) -> int | None:
    """Return which of the project's folders holds the file in which something is written."""
    if not span:
        return None
    path = Path(span.file).absolute()
    holding = [folder for folder in files.folders if path.is_relative_to(folder)]
    return files.folders.index(max(holding, key=lambda f: len(f.parts))) if holding else None
