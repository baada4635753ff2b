"""The form in which luabundle, and so each editor's plug-in, puts modules into one script."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tts_builder.bundling.lines import SourceLine, code_in

ROOT = "__root"
_VERSION = "1.6.0"  # Of the form.
_PARAMETERS = "require, _LOADED, __bundle_register, __bundle_modules"
_LOCALS = "local __bundle_require, __bundle_loaded, __bundle_register, __bundle_modules"
_REGISTRATION = rf'__bundle_register\("([^"\n]*)", function\({_PARAMETERS}\)(\r?)\n'
_FRAME = re.compile(
    rf"-- Bundled by luabundle \{{.*?\}}\r?\n{_LOCALS} = \(function\(.*?"
    r"\nend\)\((nil|require|true)\)"
    r'\r?\n(__bundle_register\(.*)\nend\)\r?\nreturn __bundle_require\("([^"\n]*)"\)\s*',
    re.DOTALL,
)


class LuaBundle(NamedTuple):
    root: str
    modules: dict[str, str]
    runs_once: bool  # Whether a module that returns nothing is run only by its first require.


def is_bundled(script: str) -> bool:
    return "__bundle_register(" in script and bool(re.search(r"(?m)^__bundle_register\(", script))


def registered_names(script: str) -> set[str]:
    return {found[1] for found in re.finditer(_REGISTRATION, script)}


def read_bundle(script: str) -> LuaBundle | None:
    """Return the modules, unless `script` is no bundle or has anything else in it."""
    if not (frame := is_bundled(script) and _FRAME.fullmatch(script)):
        return None
    before, *parts = re.split(rf"(?:\A|\nend\)\r?\n){_REGISTRATION}", frame[2])
    named = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    modules = {name: body.removesuffix(ending) for name, ending, body in named}
    is_whole = not before and 3 * len(modules) == len(parts) and frame[3] in modules
    return LuaBundle(frame[3], modules, frame[1] == "true") if is_whole else None


def write_bundle(
    modules: Mapping[str, list[SourceLine]], root: str, *, runs_once: bool
) -> Iterator[SourceLine]:
    metadata = {**({} if root == ROOT else {"rootModuleName": root}), "version": _VERSION}
    yield SourceLine(f"-- Bundled by luabundle {json.dumps(metadata, separators=(',', ':'))}")
    yield SourceLine(f"{_LOCALS} = (function(...)")
    yield from _loader()
    yield SourceLine(f"end)({'true' if runs_once else 'nil'})")
    for name, lines in modules.items():
        yield SourceLine(f"__bundle_register({name_literal(name)}, function({_PARAMETERS})")
        yield from lines
        # What a module leaves open shows here.
        yield lines[-1]._replace(text="end)")
    yield SourceLine(f"return __bundle_require({name_literal(root)})")


def name_literal(name: str) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda odd: f"\\{ord(odd[0]):03}", name) + '"'


@cache
def _loader() -> list[SourceLine]:
    return [SourceLine(f"  {line}") for line in code_in(Path(__file__).with_name("loader.lua"))]
