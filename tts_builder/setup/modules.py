"""A mod's own Global script and modules, alone or in one bundle with the generated script."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from tts_builder.bundling.api import ANSWERS_LINE, ANSWERS_MODULE
from tts_builder.bundling.bundler import Bundler, check_lua
from tts_builder.bundling.lines import SourceLine, lines_of, text_of
from tts_builder.diagnostics import closest, quoted, suggest
from tts_builder.model.setup import Setup
from tts_builder.saves.imported_mod import ScriptFile
from tts_builder.setup import lua_text

HOOKS = ("before_setup", "after_setup", "after_button", "after_reset")
_DEFINED_FUNCTION = re.compile(r"\b(\w+) ?= ?function\b|\bfunction \w+\.(\w+)")


class OwnGlobal:
    """Every object's script must be bundled first, since one may need Global's `answers`."""

    def __init__(
        self,
        bundler: Bundler,
        scripts: Sequence[ScriptFile],
        state: str,
        answers: Callable[[], str],
    ) -> None:
        self.bundler, self.state, self._answers = bundler, state, answers
        by_key = {script.key: script for script in reversed(scripts)}
        self._lua, xml = by_key.get("LuaScript"), by_key.get("XmlUI")
        self.xml = bundler.text(xml) if xml else ""
        self.guest = ""  # The source of the Global script that runs beside the generated one.
        self.modules: list[str] = []  # The names of those that may return hooks.
        self._linker = bundler.linker(ScriptFile("LuaScript", ""))

    def alone(self) -> str:
        """Return the Global script of a game without steps."""
        text = self.bundler.text(self._lua) if self._lua else ""
        if not self.bundler.is_api_used:
            return text
        linker = self.bundler.linker(self._lua) if self._lua else self._linker
        own = linker.script_lines() if self._lua else []
        linker.modules[ANSWERS_MODULE] = lines_of(self._answers())
        return self.bundler.sources.add(linker.bundle([SourceLine(ANSWERS_LINE), *own]))

    def link(self, setup: Setup) -> None:
        """Take in all that runs beside the generated script."""
        library, report = self.bundler.library, self.bundler.report
        with report.catching():
            if self._lua and self._lua.is_imported:
                # A bundle of its own, so that all its modules keep their `setup` and `reset`.
                check_lua(lines := self.bundler.linker(self._lua).lua(), report)
                self.guest = text_of(self._marked(lines))
            elif self._lua:
                path = library.find_file(self._lua.name, self._lua.span)
                self.guest = text_of(self._marked(self._linker.entry(path)))
        for index, name in enumerate(setup.lua):
            with report.catching():
                path = library.find_file(name, setup.at("lua", index))
                self.modules.append(self._linker.entry_module(path))
                self._warn_of_misspelt_hooks(self._linker.modules[self.modules[-1]])

    def bundled_with(self, generated: str) -> str:
        linker = self._linker
        linker.modules = {name: list(self._marked(own)) for name, own in linker.modules.items()}
        if self.bundler.is_api_used:
            linker.modules[ANSWERS_MODULE] = lines_of(self._answers())
        return text_of(linker.bundle(lines_of(generated)))

    def _marked(self, lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
        """Say where the lines come from, for whoever has only the save."""
        file: Path | None = None
        number = 0
        for line in (*lines, None):
            number += 1
            if line and line.file and (line.file, line.number) != (file, number):
                file, number = line.file, line.number
                name = self.bundler.library.name_of(file)
                yield SourceLine(lua_text.comment(f"{name}:{number}: starts on the next line"))
            elif file and not (line and line.file):
                yield SourceLine(lua_text.comment(f"end of {self.bundler.library.name_of(file)}"))
                file = None
            if line:
                yield line._replace(text=line.text.removesuffix("\r"))

    def _warn_of_misspelt_hooks(self, lines: list[SourceLine]) -> None:
        for line in lines:
            for name in (one or other for one, other in _DEFINED_FUNCTION.findall(line.text)):
                looks_like_hook = name[:3].lower() in ("bef", "aft") and closest(name, HOOKS)
                if looks_like_hook and name not in HOOKS:
                    message = f"{quoted(name)} is not a hook, so setup never calls it"
                    self.bundler.report.warning(message, line.span, suggest(name, HOOKS))
