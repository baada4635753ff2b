"""Taking one script or UI apart, but only so far as a build puts the same together again."""

import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tts_builder.bundling.bundler import Bundler, link_key, requires_in
from tts_builder.bundling.includes import (
    Unbundled,
    collapse_lua,
    collapse_xml,
    lua_includes,
    xml_includes,
)
from tts_builder.bundling.library import Naming, file_names
from tts_builder.bundling.luabundle import is_bundled, read_bundle
from tts_builder.diagnostics import InputError, Report, Span
from tts_builder.saves.imported_mod import ScriptFile
from tts_builder.storage.names import safe_file_name

SCRIPT_FOLDER = "scripts"
_DEEPEST_FOLDERS = 6
_MARKER = re.compile(r"^----[ \t]*#include |<!-- include ", re.MULTILINE)
# Lua reads all line endings alike. A build ends both markers of a pair alike; an editor may not.
_LINE_END = re.compile(r"\r\n|^(?P<marker>----[ \t]*#include[^\n]*\S)[ \t\r]+\n", re.MULTILINE)


class ScriptPart(NamedTuple):
    """A module or an included file."""

    usual_file: str
    text: str


@dataclass
class Dismantled:
    text: str
    parts: dict[tuple[Naming, str], ScriptPart] = field(default_factory=dict)
    luabundle: str = ""
    left: tuple[str, ...] = ()
    is_still_bundled: bool = False

    def script(self, key: str, name: str, links: dict[str, str]) -> ScriptFile:
        linked = tuple(sorted(links.items()))
        return ScriptFile(
            key, name, is_imported=True, luabundle=self.luabundle, links=linked, left=self.left
        )


def dismantle(key: str, text: str) -> Dismantled:
    has_markers = ("<!-- include " if key == "XmlUI" else "#include") in text
    has_includes = has_markers and len(_MARKER.findall(text)) > 1
    is_compound = has_markers or (key == "LuaScript" and is_bundled(text))
    attempts = (True, False) if has_markers else (False,)  # With its includes, then only modules.
    for with_includes in attempts if is_compound else ():
        try:
            pieces = _with_left(key, _taken_apart(key, text, with_includes))
        except RecursionError:
            continue
        if _gives(pieces, key, text):
            pieces.is_still_bundled |= has_includes and not with_includes
            return pieces
    return _with_left(key, Dismantled(text, is_still_bundled=has_includes or is_bundled(text)))


def names_in(key: str, text: str) -> list[tuple[Naming, str]]:
    """Return all that a file requires and includes."""
    if key == "XmlUI":
        return [("Include", found["name"] or "") for found in xml_includes(text)]
    if is_bundled(text):
        return []
    included: list[tuple[Naming, str]] = [("#include", n) for n in lua_includes(text).values()]
    return included + [("require", name) for _, name, _ in requires_in(text)]


def _taken_apart(key: str, text: str, with_includes: bool) -> Dismantled:
    collapse = (collapse_xml if key == "XmlUI" else collapse_lua) if with_includes else Unbundled
    naming: Naming = "Include" if key == "XmlUI" else "#include"
    pieces = Dismantled(text, is_still_bundled=is_bundled(text))

    def own_text(whole: Unbundled, file: str) -> str:
        for name, included in whole.parts:
            usual = _usual_file(naming, name, file)
            pieces.parts.setdefault((naming, name), ScriptPart(usual, own_text(included, usual)))
        return whole.text

    if bundle := key == "LuaScript" and read_bundle(text):
        text, pieces.is_still_bundled = bundle.modules.pop(bundle.root), False
        pieces.luabundle = "" if bundle.runs_once else bundle.root
        for name, module in bundle.modules.items():
            usual = _usual_file("require", name, "")
            pieces.parts["require", name] = ScriptPart(usual, own_text(collapse(module), usual))
    pieces.text = own_text(collapse(text), f"{SCRIPT_FOLDER}/")
    return pieces


def _usual_file(naming: Naming, name: str, named_in: str) -> str:
    """Return where the author had the file, as far as that can lie in the folder of scripts."""
    path = file_names(naming, name)[0]
    if naming != "require" and re.match(r"<?(\.|[^/\\]*$)", name):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(named_in), path))
    *folders, file = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in folders:
        folders = folders[-1:]
    elif folders[:1] == [SCRIPT_FOLDER]:
        del folders[0]
    # With no dot, a folder can have no file's name.
    safe = (safe_file_name(one.replace(".", "_")) for one in folders if one != "..")
    stem, _, ending = file.rpartition(".")
    names = [*safe][-_DEEPEST_FOLDERS:]
    return "/".join([SCRIPT_FOLDER, *names, f"{safe_file_name(stem)}.{ending}"])


def _with_left(key: str, pieces: Dismantled) -> Dismantled:
    texts = (pieces.text, *(part.text for part in pieces.parts.values()))
    named = dict.fromkeys(one for text in texts for one in names_in(key, text))
    pieces.left = tuple(link_key(*one) for one in named if one not in pieces.parts)
    return pieces


class _Parts:
    """A library of one script's parts, which are not written yet."""

    def __init__(self, pieces: Dismantled) -> None:
        numbers = {part: Path(str(n)) for n, part in enumerate(pieces.parts.values())}
        self.paths = {named: numbers[part] for named, part in pieces.parts.items()}
        self.texts = {Path(): pieces.text} | {path: part.text for part, path in numbers.items()}

    def find(self, naming: Naming, name: str, span: Span | None, near: list[Path]) -> Path:
        if (naming, name) not in self.paths:
            raise InputError(name)
        return self.paths[naming, name]

    def find_file(self, name: str, span: Span | None) -> Path:
        return Path(name)

    def read(self, path: Path, *, is_imported: bool) -> str:
        return self.texts[path]

    def name_of(self, path: Path) -> str:
        return path.name


def _gives(pieces: Dismantled, key: str, original: str) -> bool:
    report = Report()
    text = Bundler(_Parts(pieces), report).text(pieces.script(key, "", {}))
    if report.errors:
        return False
    if key == "XmlUI":
        return _without_indents(text) == _without_indents(original)
    text, original = (_LINE_END.sub(r"\g<marker>\n", lua) for lua in (text, original))
    return (read_bundle(text) or text) == (read_bundle(original) or original)


def _without_indents(xml: str) -> str:
    """The plug-ins indent what they include, each in its own way."""
    xml = re.sub(r"<[^<>]*>", lambda tag: re.sub(r"\n[ \t]+", "\n", tag[0]), xml)
    return re.sub(r"(?<=>)\s*\n\s*(?=<)", "\n", xml)
