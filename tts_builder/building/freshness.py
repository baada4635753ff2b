"""Finding out that nothing has changed, before any heavy library is loaded."""

import importlib.util
import os
import sys
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tts_builder import resources
from tts_builder.building.options import Build, BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.diagnostics import Diagnostic, Report, Span
from tts_builder.source.files import ProjectFiles, folded, is_hidden
from tts_builder.source.locating import Source
from tts_builder.source.signatures import list_folder, signature
from tts_builder.storage.atomic import json_bytes, read_json, write_whole
from tts_builder.storage.names import digest
from tts_builder.version import __version__

_LIBRARIES = ("PIL", "cykooz_resizer", "fontpkg_noto_sans", "jinja2", "resvg_py", "uharfbuzz")


class BuildOrigin(NamedTuple):
    """What a save was built from."""

    save: str
    source: str
    language: str


def last_origin(output: OutputFolder) -> BuildOrigin | None:
    origin = read_json(output.inputs).get("origin")
    is_sound = isinstance(origin, list) and len(origin) == len(BuildOrigin._fields)
    return BuildOrigin(*map(str, origin or ())) if is_sound else None


@cache
def tool_fingerprint() -> str:
    """Return a hash that changes with this tool, its templates, or a library that draws."""
    parts: list[object] = [__version__, sys.version]
    for root in (Path(resources.__file__).parent, resources.LUA_TEMPLATES):
        for folder, folders, names in os.walk(root):
            folders[:] = sorted(set(folders) - {"__pycache__", "shipped"})
            parts += [signature(f"{folder}/{name}") for name in sorted(names)]
    specs = (importlib.util.find_spec(name) for name in _LIBRARIES)
    parts += [signature(spec.origin) for spec in specs if spec and spec.origin]
    return digest(repr(parts).encode())


def _request(source: Source, options: BuildOptions, output: OutputFolder) -> str:
    return repr((tool_fingerprint(), source, options, output.path, Path.cwd()))


def _listing_hash(names: dict[str, str], sought: Container[str]) -> str:
    # Editors' swap files and spreadsheets' lock files come and go, and count only if sought.
    kept = sorted(
        entry for entry in names.items() if not is_hidden(entry[0]) or folded(entry[0]) in sought
    )
    return digest(ascii(kept).encode())


def remember(
    source: Source,
    options: BuildOptions,
    output: OutputFolder,
    files: ProjectFiles,
    build: Build,
    origin: BuildOrigin,
    report: Report,
) -> None:
    # A first build may have made its own folder in the game's, after that was listed.
    made = {path.parent: {path.name: ""} for path in (output.path, *output.path.parents)}
    outputs = (build.save, build.thumbnail, output.manifest, *build.assets)
    state = {
        "request": _request(source, options, output),
        "files": {str(path): status for path, status in files.stats.items()}
        | {str(path): signature(path) for path in outputs},
        "folders": {
            str(path): _listing_hash(made.get(path, {}) | names, files.hidden_names)
            for path, names in files.listings.items()
        },
        "hidden": sorted(files.hidden_names),
        "origin": origin,
        "build": [build.save.name, [path.name for path in build.assets], build.pieces],
        "diagnostics": report.diagnostics,
    }
    write_whole(output.inputs, json_bytes(state))


def recall(
    source: Source, options: BuildOptions, output: OutputFolder, report: Report
) -> Build | None:
    """Return the last build, and repeat its warnings, if building again would give the same."""
    state = read_json(output.inputs)
    try:
        is_fresh = (
            state["request"] == _request(source, options, output)
            and all(signature(path) == status for path, status in state["files"].items())
            and all(
                _listing_hash(list_folder(p), state["hidden"]) == names
                for p, names in state["folders"].items()
            )
        )
        if not is_fresh:
            return None
        save_name, assets, pieces = state["build"]
        save = output.path / save_name
        paths = tuple(output.assets / name for name in assets)
        report.add(*[_diagnostic(*fields) for fields in state["diagnostics"]])
        return Build(save, save.with_suffix(".png"), paths, int(pieces), 0, source.path)
    except (AttributeError, KeyError, TypeError, ValueError):
        return None  # A damaged record only costs a build.


def _diagnostic(
    severity: Any, message: str, span: Any, help: str, cause: str, more: Any
) -> Diagnostic:
    related = tuple((label, Span(*other)) for label, other in more)
    return Diagnostic(severity, message, span and Span(*span), help, cause, related)
