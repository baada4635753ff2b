"""Every name that programs may rely on. interface.txt may gain lines, but never lose one."""

import dataclasses
import inspect
import re
from pathlib import Path

import click
import pytest
from manual import ROOT

import tts_builder
from tts_builder.cli import COMMANDS, cli
from tts_builder.model.schema import game_schema
from tts_builder.setup.modules import HOOKS

MANUAL = (ROOT / "docs" / "python.md").read_text("utf-8")
LISTED = Path(__file__).parent / "released" / "interface.txt"


def command_lines():
    for name in COMMANDS:
        command = cli.get_command(click.Context(cli), name)
        for parameter in command.params:
            is_option = isinstance(parameter, click.Option)
            yield f"tts-builder {name} {parameter.opts[0] if is_option else parameter.name.upper()}"
        yield f"tts-builder {name}"


def call_line(name, function):
    parameters = [p for p in inspect.signature(function).parameters if p != "self"]
    return f"{name}({', '.join(parameters)})"


def python_lines():
    for name in tts_builder.__all__:
        value = getattr(tts_builder, name)
        yield call_line(name, value) if inspect.isfunction(value) or name == "Session" else name
        if inspect.isclass(value) and not issubclass(value, Exception):
            fields = (
                [f.name for f in dataclasses.fields(value)]
                if dataclasses.is_dataclass(value)
                else []
            )
            # A member is public if the manual names it.
            for member in sorted({*fields, *dir(value)}):
                if not member.startswith("_") and (
                    f"`{member}`" in MANUAL or f"`{member}(" in MANUAL
                ):
                    found = getattr(value, member, None)
                    is_method = inspect.isfunction(found)
                    yield call_line(f"{name}.{member}", found) if is_method else f"{name}.{member}"


def lua_lines():
    entry, module = (
        (ROOT / "lua_templates" / name).read_text("utf-8")
        for name in ("entry.lua", "tts_builder.lua")
    )
    # The others there are the game's events and the panel's handlers.
    for name in re.findall(r"(?m)^function (?!on[A-Z]|try[A-Z]|ttsb)(\w+)\(", entry):
        yield f"Lua Global.{name}"
    yield from (f"Lua tts_builder.{call}" for call in re.findall(r"function game\.(.*)", module))
    yield from (f"Lua hook {name}" for name in HOOKS)


def key_lines():
    """Each key of the game file, after the top-level key within which it may stand."""
    schema = game_schema()

    def keys_in(node, seen):
        if isinstance(node, dict):
            yield from node.get("properties", ())
            name = node.get("$ref", "").rpartition("/")[2]
            if name and name not in seen:
                seen.add(name)
                yield from keys_in(schema["$defs"][name], seen)
        if isinstance(node, dict | list):
            for part in node.values() if isinstance(node, dict) else node:
                yield from keys_in(part, seen)

    for top, node in schema["properties"].items():
        yield f"game.yaml {top}"
        yield from (f"game.yaml {top}: {key}" for key in keys_in(node, set()))


def test_no_command_flag_key_or_public_name_has_come_or_gone_unnoticed():
    now = {*command_lines(), *python_lines(), *lua_lines(), *key_lines()}
    listed = set(LISTED.read_text("utf-8").splitlines())

    def has_grown(call):
        return call.endswith(")") and any(line.startswith(f"{call[:-1]}, ") for line in now)

    assert sorted(now - listed) == []
    assert [line for line in listed - now if not has_grown(line)] == []


def test_the_manual_names_the_whole_python_api():
    assert [name for name in tts_builder.__all__ if f"`{name}" not in MANUAL] == []


def test_build_gives_the_files_and_the_warnings(project):
    project.image("Art.png", "R")
    project.game("components: {a: {face: art.png}}")

    mod = tts_builder.build(out=project.out, dpi=30)

    assert all(path.is_file() for path in (mod.save, mod.thumbnail, *mod.assets))
    assert [warning.splitlines()[0] for warning in mod.warnings] == [
        'warning: took "Art.png" for "art.png"'
    ]
    assert [piece.id for piece in tts_builder.simulate(mod.save, players=1).pieces()] == ["a"]


def test_build_raises_with_the_whole_message(project):
    project.game("components: {a: {face: gone.png}}")

    with pytest.raises(tts_builder.InputError, match=r'(?s)no file "gone.png".*game.yaml:3'):
        tts_builder.build(out=project.out)
