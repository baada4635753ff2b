"""The bridge to the model, which is written in Lua (see lua/). Only text and numbers cross it."""

import hashlib
import json
import locale
import re
import sys
import time
import weakref
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError, Span
from tts_builder.saves.game_lua import standard_lua
from tts_builder.simulator import screen
from tts_builder.simulator.errors import ScriptError, error_of, warning_of
from tts_builder.simulator.pieces import PosedShape
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.shapes import ObjectShape, measure

LUA_FOLDER = Path(__file__).parent / "lua"
MAX_MEMORY = 192 * 2**20  # On top of what the save itself takes.
_BYTES_A_BYTE_OF_SAVE = 30
_MAX_POSES = 4000
_LARGEST_SEED = 2**31 - 2
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=list)

if sys.platform == "win32":  # Or Lua's `lower`, `%a` and `%s` take bytes of UTF-8 for letters.
    locale.setlocale(locale.LC_CTYPE, "C")


@cache
def _compiled_modules(lupa: ModuleType) -> dict[bytes, bytes]:
    """Parsing takes longer than the rest of a start, so it is done once for all Lua states."""
    compile_lua = lupa.LuaRuntime(encoding=None).eval(
        b"function(text, name) return string.dump(assert(load(text, '=[model]' .. name))) end"
    )
    return {
        file.stem.encode(): compile_lua(file.read_bytes(), file.stem.encode())
        for file in LUA_FOLDER.glob("*.lua")
    }


def _encoded(value: Any) -> bytes:
    return _JSON.encode(value).encode(errors="replace")


def _decoded(text: bytes) -> Any:
    return json.loads(text.decode("utf-8", "replace"))


def _deny(*_: object) -> str:
    raise AttributeError


class Engine(NamedTuple):
    module: str = "lupa.lua52"
    caps_memory: bool = True


LUA = Engine()
LUAJIT = "lupa.luajit21"  # For generated scripts alone: see lua/luajit.lua.


class LuaWorld:
    """One Lua state that holds one save. Each `load` starts a fresh table from it."""

    def __init__(self, file: SaveFile, engine: Engine = LUA) -> None:
        self.file, self._lupa = file, import_module(engine.module)
        self.poses: dict[int, PosedShape] = {}
        self.shapes: list[ObjectShape] = []
        self.unread_assets: list[str] = []
        self._interruption: BaseException | None = None
        try:
            save = _encoded([file.for_model(), file.is_strict, asdict(file.facts)])
        except (RecursionError, TypeError, ValueError):
            raise InputError("this is not a TTS save", Span(file.name)) from None
        most_bytes = MAX_MEMORY + _BYTES_A_BYTE_OF_SAVE * len(save)
        lua = self._lupa.LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            attribute_filter=_deny,
            max_memory=most_bytes if engine.caps_memory else None,
        )
        model = weakref.proxy(self)  # Python cannot collect a cycle that runs through Lua.
        modules = _compiled_modules(self._lupa)
        self._serve: Callable[[bytes, bytes], tuple[Any, ...]] = lua.execute(
            modules[b"boot"],
            lua.table_from(modules),
            lambda question, subject: model._answer(question, subject),
            time.thread_time,  # Lua's own clock would count the work of other threads too.
        )
        self._send("open", save)

    def load(self, seed: int, seats: Sequence[str], failing_assets: Sequence[str] = ()) -> None:
        if len(self.poses) > _MAX_POSES:  # Pieces at random angles bring new ones in every run.
            self.poses.clear()
            self.request("forgetPoses")
        digest = hashlib.sha256(f"table {seed}".encode()).digest()
        self.request("load", int.from_bytes(digest) % _LARGEST_SEED + 1, seats, failing_assets)

    def request(self, name: str, *arguments: Any) -> Any:
        answer, _ = self._send(name, _encoded(arguments))
        return answer[0] if answer else None

    def request_rows(self, name: str, *arguments: Any) -> tuple[Any, tuple[Any, ...]]:
        facts, rows = self._send(name, _encoded(arguments))
        while len(rows) < facts["valueCount"]:
            rows += self._send("moreRows", _encoded([len(rows)]))[1]
        return facts, rows

    def warnings(self) -> list[Diagnostic]:
        """Return what the scripts have done since the load that the game lets pass."""
        found = self.request("warnings")
        sources = {"sources": found["sources"]}
        return [warning_of(one | sources, self.file.name) for one in found["warnings"]]

    def _send(self, name: str, arguments: bytes) -> tuple[Any, tuple[Any, ...]]:
        try:
            results = self._serve(name.encode(), arguments)
        except self._lupa.LuaError:  # Even the report of the fault found no memory.
            raise ScriptError(
                "the script was stopped: it uses too much memory", Span(self.file.name)
            ) from None
        if interruption := self._interruption:
            self._interruption = None
            raise interruption
        if results[0]:
            raise error_of(_decoded(results[0]), self.file.name)
        return _decoded(results[1]), results[2:]

    def _answer(self, question: bytes, subject: bytes) -> bytes | None:
        try:
            asked = _decoded(subject)
            if question == b"lua":
                return _encoded(standard_lua(asked, with_habits=not self.file.is_strict))
            return _encoded(screen.parse(asked) if question == b"xml" else self._measure(asked))
        except BaseException as error:  # Raised again once Lua has returned: no script may hold it.
            self._interruption = error
            return None

    def _read_asset(self, url: str) -> bytes | None:
        content = self.file.read_asset(url)
        if content is None and url not in self.unread_assets:
            self.unread_assets.append(url)
        return content

    def _measure(self, asked: dict[str, Any]) -> dict[str, Any]:
        data = asked.get("data")
        data = data if isinstance(data, dict) else {}
        facts, urls = self.file.facts, [url for url in data.values() if isinstance(url, str)]
        is_unread = any(re.search(form, url) for form in facts.unread_urls for url in urls)
        read = (lambda _: None) if is_unread else self._read_asset
        shape = measure(str(asked.get("form")), data, read, facts)
        self.shapes.append(shape)
        middle = (shape.low[1] + shape.high[1]) / 2
        colliders = [[(x, middle, z) for x, z in part] for part in shape.colliders]
        number = len(self.shapes) - 1
        box = {"low": shape.low, "high": shape.high, "colliders": colliders}
        return {"id": number, "isUnread": is_unread, **box}
