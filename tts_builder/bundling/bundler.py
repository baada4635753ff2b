"""A script or an XML UI with all that it requires and includes."""

import re
from collections.abc import Callable
from pathlib import Path
from xml.parsers import expat

from tts_builder.bundling.api import API_FILE
from tts_builder.bundling.includes import LUA_NOT_CODE, LUA_STRING, expand_lua, expand_xml
from tts_builder.bundling.library import Library, Naming
from tts_builder.bundling.lines import SourceLine, code_in, lines_of, text_of
from tts_builder.bundling.luabundle import (
    ROOT,
    is_bundled,
    name_literal,
    registered_names,
    write_bundle,
)
from tts_builder.bundling.source_map import SourceMap
from tts_builder.diagnostics import InputError, Report, Span, quoted
from tts_builder.saves.game_lua import syntax_fault
from tts_builder.saves.imported_mod import ScriptFile
from tts_builder.storage.names import shown_path

MAX_REPEATED = 2_000_000  # Characters of files that one script includes again and again.
MAX_DEPTH = 50
_LINE_COST = 20
_REQUIRE = re.compile(
    rf"{LUA_NOT_CODE}|(?P<own>\b(?:function|local)\s+require\b(?!\s*=\s*require\b))"
    rf"|(?<![\w:])(?<![^.]\.)require\s*(?:\(\s*(?P<bracketed>{LUA_STRING})\s*\)"
    rf"|(?P<bare>{LUA_STRING}|\[\[[^\]\n]*\]\])|(?P<computed>\())|(?P<passed>pcall\(\s*require\b)",
    re.DOTALL,
)


def link_key(naming: Naming, name: str) -> str:
    """Return how `ScriptFile` lists a name. One that is worked out in the game is "require"."""
    return f"{naming} {name}".strip()


class Bundler:
    def __init__(self, library: Library, report: Report, sources: SourceMap | None = None) -> None:
        self.library, self.report = library, report
        self.sources = sources or SourceMap()
        self.is_api_used = False
        self.paths: set[Path] = set()  # The game's files that went into a script.
        self._made: dict[tuple[ScriptFile, Path], str] = {}

    def text(self, script: ScriptFile) -> str:
        """Return what the save holds for `script`. Faults go to the report."""
        with self.report.catching():
            key = (script, self.library.find_file(script.name, script.span))
            if key not in self._made:
                self._made[key] = ""  # If it fails, it is not tried again.
                linker = self.linker(script)
                lines = linker.xml() if script.key == "XmlUI" else linker.lua()
                self._made[key] = self.sources.add(lines)
            return self._made[key]
        return ""

    def linker(self, script: ScriptFile) -> "Linker":
        return Linker(script, self)


class Linker:
    """Follows the names in one script."""

    def __init__(self, script: ScriptFile, bundler: Bundler) -> None:
        self.script, self.bundler = script, bundler
        self.library, self.report = bundler.library, bundler.report
        self.root = script.luabundle or ROOT
        self.modules: dict[str, list[SourceLine]] = {}
        self._entry = Path()  # The file with which the search began.
        self._names: dict[Path, str] = {}
        self._seen: set[Path] = set()
        self._repeated = 0

    def lua(self) -> list[SourceLine]:
        return self.bundle(self.script_lines())

    def xml(self) -> list[SourceLine]:
        self._entry = self.library.find_file(self.script.name, self.script.span)
        lines = self._xml_file((self._entry,))
        _check_xml(lines, self.report.warning if self.script.is_imported else self.report.error)
        return lines

    def script_lines(self) -> list[SourceLine]:
        return self.entry(self.library.find_file(self.script.name, self.script.span))

    def entry(self, path: Path) -> list[SourceLine]:
        """Return a file's lines, and put all that it requires into `modules`."""
        self._entry = path
        lines = self._module(path)
        self._link_the_rest()
        return lines

    def entry_module(self, path: Path) -> str:
        """Put a file into `modules` with all that it requires, and return its name there."""
        self._entry = path
        name = self._name_for(path, self.library.name_of(path).removesuffix(path.suffix))
        self._link_the_rest()
        return name

    def bundle(self, root: list[SourceLine]) -> list[SourceLine]:
        if not self.modules:
            return root
        modules = {self.root: root, **self.modules}
        modules = {name: _as_function_body(name, lines) for name, lines in modules.items()}
        return list(write_bundle(modules, self.root, runs_once=not self.script.luabundle))

    def _link_the_rest(self) -> None:
        while pending := [(p, n) for p, n in self._names.items() if n not in self.modules]:
            self.modules |= {name: self._module(path) for path, name in pending}

    def _name_for(self, path: Path, wanted: str) -> str:
        """A file is one module, whatever it is called, and a name means one file in a bundle."""
        if path not in self._names:
            taken = {self.root, *self._names.values()}
            other = self.library.name_of(path)
            self._names[path] = next(n for n in (wanted, other, f"./{other}") if n not in taken)
        return self._names[path]

    def _read(self, path: Path) -> list[SourceLine]:
        if path == API_FILE:  # Each copy of a piece holds it, so its comments stay behind.
            return [SourceLine(line) for line in code_in(path)]
        text = self.library.read(path, is_imported=self.script.is_imported)
        if path in self._seen:
            self._repeated += len(text) + _LINE_COST * (text.count("\n") + 1)
        self._seen.add(path)
        self.bundler.paths.add(path)
        if self._repeated > MAX_REPEATED:
            message = f"{self.library.name_of(path)} is included too many times"
            raise InputError(message, Span(shown_path(self._entry)), "include it less often")
        return lines_of(text, path)

    def _module(self, path: Path) -> list[SourceLine]:
        lines = self._read(path)
        if is_bundled(text := text_of(lines)):
            self._warn_of_unregistered(lines, registered_names(text))
        else:
            lines = self._with_modules(self._lua_file(lines, (path,), {path}))
        if not self.script.is_imported:
            check_lua(lines, self.report)
        return lines

    def _find(self, naming: Naming, name: str, line: SourceLine) -> Path | None:
        key = link_key(naming, name)
        if key in self.script.left:
            message = f"{quoted(name or 'require')} was not bundled in the imported save either"
            remedy = 'to bundle it, add its file and remove it from the object\'s "$unbundled"'
            self.report.warning(message, line.span, remedy, cause="left unbundled")
            return None
        try:
            if not name and naming == "Include":
                raise InputError("this names no file", line.span, 'write <Include src="name"/>')
            if not name:
                message = "modules are bundled by the build, so this needs a plain name"
                raise InputError(message, line.span, 'write require("name")')
            if linked := dict(self.script.links).get(key):
                return self.library.find_file(linked, self.script.span)
            near = [line.file or self._entry, self._entry]
            path = self.library.find(naming, name, line.span, near)
            self.bundler.is_api_used |= path == API_FILE
            return path
        except InputError as error:
            for one in error.diagnostics:
                self.report.add(one._replace(severity="warning") if self.script.is_lenient else one)
            return None

    def _may_include(self, path: Path, line: SourceLine, within: tuple[Path, ...]) -> bool:
        if path in within:
            message = f"{self.library.name_of(path)} includes itself"
            self.report.error(message, line.span, "remove this line")
        elif len(within) > MAX_DEPTH:
            message = f"includes lie more than {MAX_DEPTH} deep here"
            self.report.error(message, line.span, "include the files side by side")
        return path not in within and len(within) <= MAX_DEPTH

    def _lua_file(
        self, lines: list[SourceLine], within: tuple[Path, ...], seen: set[Path]
    ) -> list[SourceLine]:
        def read(name: str, line: SourceLine) -> list[SourceLine] | None:
            path = self._find("#include", name, line)
            if not path or not self._may_include(path, line, within):
                return None
            if path in seen:
                message = f"{quoted(name)} is in this script already, and is not included again"
                self.report.warning(message, line.span, "remove this line, or use require")
                return []
            seen.add(path)
            return self._lua_file(self._read(path), (*within, path), seen)

        return list(expand_lua(lines, read))

    def _xml_file(self, within: tuple[Path, ...]) -> list[SourceLine]:
        def read(name: str, line: SourceLine) -> list[SourceLine] | None:
            path = self._find("Include", name, line)
            is_sound = path and self._may_include(path, line, within)
            return self._xml_file((*within, path)) if path and is_sound else None

        return expand_xml(self._read(within[-1]), read)

    def _with_modules(self, lines: list[SourceLine]) -> list[SourceLine]:
        for index, name, literal in requires_in(text_of(lines)):
            line = lines[index]
            path = self._find("require", name, line)
            if path and (known := self._name_for(path, name)) != name:
                call = re.compile(rf"(require\s*\(?\s*|^\s*){re.escape(literal)}")
                renamed = call.sub(lambda found: found[1] + name_literal(known), line.text)
                lines[index] = line._replace(text=renamed)
        return lines

    def _warn_of_unregistered(self, lines: list[SourceLine], known: set[str]) -> None:
        for index, name, _ in requires_in(text_of(lines), despite_own=True):
            if name and name not in known:
                self.report.warning(
                    f"this file is a finished bundle, and {quoted(name)} is not in it",
                    lines[index].span,
                    "keep the modules as files of their own: `import` takes a bundle apart",
                )


def requires_in(text: str, *, despite_own: bool = False) -> list[tuple[int, str, str]]:
    """Return the line's index, the name and its literal for each call. A name may be unknown.

    A script that defines its own `require` has none for us.
    """
    calls = []
    for token in _REQUIRE.finditer(text) if "require" in text else ():
        if token["own"] and not despite_own:
            return []
        if kind := next((k for k in ("bracketed", "bare", "computed", "passed") if token[k]), None):
            literal = token[kind] if kind in ("bracketed", "bare") else ""
            name = literal[2:-2] if literal.startswith("[") else literal[1:-1].replace("\\\\", "\\")
            calls.append((text.count("\n", 0, token.start(kind)), name, literal))
    return calls


def _as_function_body(name: str, lines: list[SourceLine]) -> list[SourceLine]:
    """A module gets its name as `...`, which the bundle's own functions do not take."""
    text = text_of(lines)
    fault = "..." in text and syntax_fault(f"return function() {text}\nend")
    if not fault or "vararg" not in fault.message:
        return lines
    first, last = lines[0]._replace(text="return (function(...)"), lines[-1]
    return [first, *lines, last._replace(text=f"end)({name_literal(name)})")]


def check_lua(lines: list[SourceLine], report: Report) -> None:
    """A slip in one module would stop the whole script."""
    if fault := syntax_fault(text_of(lines)):
        line = lines[min(fault.line, len(lines)) - 1]
        if not line.text.lstrip().startswith("#include"):  # That has an error of its own.
            report.error(f"this is not valid Lua: {fault.message}", line.span, "mend the line")


def _check_xml(lines: list[SourceLine], tell: Callable[[str, Span | None, str], None]) -> None:
    """The game shows none of a UI that has a slip in it."""
    text = re.sub(r"\A\ufeff?\s*?<\?xml[^>\n]*\?>", "", text_of(lines)).replace("\r", " ")
    try:
        expat.ParserCreate().Parse(f"<UI>{text}</UI>".encode(errors="replace"), True)
    except expat.ExpatError as error:
        remedy = "close each tag, quote each value, and write & as &amp; and < as &lt;"
        span = lines[min(error.lineno, len(lines)) - 1].span
        tell(f"this is not valid XML: {expat.ErrorString(error.code)}", span, remedy)
