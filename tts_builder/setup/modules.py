"""A mod's own Lua files, with all that they require, ready to go into one script."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from tts_builder.diagnostics import InputError, Report, Span, closest, quoted, suggest
from tts_builder.saves.game_lua import syntax_fault
from tts_builder.setup import lua_text
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.storage.names import shown_path

_STRING = r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
# Comments and strings are matched too, so that a `require` within one is passed over.
_TOKEN = re.compile(
    rf"(?:--)?\[(=*)\[.*?(?:\]\1\]|\Z)|--[^\n]*|{_STRING}"
    rf"|(?<![\w.:])(?P<call>require)\b(?:\s*(?:\(\s*(?P<bracketed>{_STRING})\s*\)|(?P<bare>{_STRING})))?",
    re.DOTALL,
)
HOOKS = ("before_setup", "after_setup", "after_button", "after_reset")
_DEFINED_FUNCTION = re.compile(r"\b(\w+) ?= ?function\b|\bfunction \w+\.(\w+)")


@dataclass(slots=True)
class Module:
    name: str  # Its path within the game's folder.
    source: str
    requires: dict[str, str] = field(default_factory=dict)  # Module names, by what it calls them.


def read_module(files: ProjectFiles, path: Path, span: Span | None, report: Report) -> Module:
    source = re.sub(r"\r\n?", "\n", files.read_text(path, span)).removesuffix("\n")
    _check_syntax(source, path, report)
    return Module(lua_text.project_name(path, files.folders), source)


class Bundle:
    def __init__(self, files: ProjectFiles, report: Report) -> None:
        self.files, self.report = files, report
        self.modules: dict[Path, Module] = {}

    def add(self, path: Path, span: Span | None) -> str:
        """Take in a file and what it requires, and return its name."""
        pending = [(path, span)]
        while pending:
            found, named_at = pending.pop()
            if found not in self.modules:
                self.modules[found] = read_module(self.files, found, named_at, self.report)
                pending += self._required(found)
        self._warn_of_misspelt_hooks(path)
        return self.modules[path].name

    def _warn_of_misspelt_hooks(self, path: Path) -> None:
        source = self.modules[path].source
        for found in _DEFINED_FUNCTION.finditer(source):
            name = found[1] or found[2]
            if name not in HOOKS and name[:3].lower() in ("bef", "aft") and closest(name, HOOKS):
                span = _span(path, source, source.count("\n", 0, found.start()) + 1)
                message = f"{quoted(name)} is not a hook, so setup never calls it"
                self.report.warning(message, span, suggest(name, HOOKS))

    def _required(self, path: Path) -> list[tuple[Path, Span | None]]:
        module, required = self.modules[path], list[tuple[Path, Span | None]]()
        for token in _TOKEN.finditer(module.source):
            if not token["call"]:
                continue
            span = _span(path, module.source, module.source.count("\n", 0, token.start()) + 1)
            with self.report.catching():
                name = (token["bracketed"] or token["bare"] or "")[1:-1]
                if not name:
                    message = "modules are bundled by the build, so this needs a plain name"
                    raise InputError(message, span, 'write require("name")')
                found = self._find(name, span)
                module.requires[name] = lua_text.project_name(found, self.files.folders)
                required.append((found, span))
        return required

    def _find(self, name: str, span: Span) -> Path:
        stems = (name,) if "/" in name else (name.replace(".", "/"), name)
        for file in (stem + ending for stem in stems for ending in (".lua", ".ttslua", "")):
            try:
                return self.files.find(file, span)
            except MissingFileError:
                continue
        remedy = f"put {stems[0]}.lua in the game's folder, or beside this file"
        raise InputError(f"there is no module {quoted(name)}", span, remedy)


def _span(path: Path, source: str, line: int) -> Span:
    lines = source.split("\n")
    return Span(shown_path(path), line, source_line=lines[min(line, len(lines)) - 1])


def _check_syntax(source: str, path: Path, report: Report) -> None:
    """A slip in one module would stop the whole script."""
    if fault := syntax_fault(source):
        span = _span(path, source, fault.line)
        report.error(f"this is not valid Lua: {fault.message}", span, "mend the line")
