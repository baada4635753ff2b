"""A game's setup as the Global script, the panel and the stamp of its save."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from tts_builder.diagnostics import Report, quoted
from tts_builder.model.game import Game
from tts_builder.model.setup import GlobalScript, Run, Setup
from tts_builder.resources import LUA_TEMPLATES
from tts_builder.saves.stamp import StampSetup
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import Atlas
from tts_builder.setup.modules import Bundle, read_module
from tts_builder.setup.panel import attribute, panel_content
from tts_builder.setup.scope import StepScope
from tts_builder.setup.stamping import stamp_setup
from tts_builder.setup.words import PanelWords
from tts_builder.source.files import ProjectFiles

if TYPE_CHECKING:
    import jinja2


@dataclass(frozen=True, slots=True)
class Script:
    lua: str = ""
    xml: str = ""
    state: str = ""  # For `LuaScriptState`.
    stamp: StampSetup | None = None


def compile_setup(
    game: Game, files: ProjectFiles, report: Report, *, shown: Sequence[Game] = ()
) -> Script:
    """Return the script of `game`, or an empty one if faults went to `report`.

    `game` alone decides the plan. `shown` is the same game in each language to display.
    """
    faults, script = Report(), Script()
    with faults.catching():
        atlas = Atlas(game, faults)
        if game.setup:
            wording = PanelWords(game, shown or [game])
            script = _compile(game.setup, StepScope(game, atlas), wording, files, faults)
    report.add(*faults.diagnostics)
    return Script() if faults.errors else script


def _compile(
    setup: Setup, scope: StepScope, wording: PanelWords, files: ProjectFiles, faults: Report
) -> Script:
    own = _own_script(setup.script, files, faults)
    if not setup.steps:
        for key in ("options", "buttons", "expect", "lua"):
            if getattr(setup, key):
                faults.error(f'"{key}" needs a setup with steps', setup.at(key), 'add "steps"')
        return own

    # Late, as these load Jinja.
    from tts_builder.setup.game_data import GameData
    from tts_builder.setup.steps import StepCompiler

    _check_options(setup, faults)
    steps = StepCompiler(scope, wording, files.folders, faults)
    routine = steps.routine(setup.steps, is_certain=True)
    buttons, runs = {}, {}
    for name, listed in setup.buttons.items():
        buttons[name], runs[name] = steps.routine(listed, is_certain=False), steps.runs
    _check_runs(runs, faults)

    bundle, modules, guest = Bundle(files, faults), [], None
    for index, name in enumerate(setup.lua):
        with faults.catching():
            span = setup.at("lua", index)
            modules.append(bundle.add(files.find(name, span), span))
    if own.lua and setup.script and setup.script.lua:
        span = setup.script.at("lua")
        guest = read_module(files, files.find(setup.script.lua, span), span, faults)
    faults.stop_if_errors()

    panel = panel_content(setup, wording)
    xml = _templates().get_template("panel.xml.jinja").render(panel)
    drawn = {"heights": panel["heights"], "labels": panel["labels"].texts}
    lua = (
        _templates()
        .get_template("global.lua.jinja")
        .render(
            name=scope.game.name,
            guest=guest,
            bundled=bundle.modules.values(),
            modules=modules,
            routine=routine,
            buttons=buttons,
            **GameData(setup, steps, wording.shown).tables(drawn),
        )
    )
    stamp = stamp_setup(scope.game, setup, scope.atlas, files.folders)
    return Script(lua, f"{own.xml}\n{xml}" if own.xml else xml, own.state, stamp)


def _own_script(script: GlobalScript | None, files: ProjectFiles, faults: Report) -> Script:
    texts = {}
    for key in ("lua", "xml"):
        if script and (name := getattr(script, key)):
            with faults.catching():
                texts[key] = files.read_text(files.find(name, script.at(key)), script.at(key))
    return Script(texts.get("lua", ""), texts.get("xml", ""), script.state if script else "")


def _check_options(setup: Setup, faults: Report) -> None:
    for name, values in setup.options.items():
        for index, value in enumerate(values):
            if value in values[:index]:
                span = setup.at("options", name, index)
                faults.error(f"{quoted(value)} is given twice", span, "remove one")


def _check_runs(runs: Mapping[str, list[Run]], faults: Report) -> None:
    for name, own in runs.items():
        pending, seen = list(own), {name}
        while pending:
            step = pending.pop()
            if step.run == name:
                message = f"the button {quoted(name)} runs itself"
                faults.error(message, step.at("run"), 'to repeat steps, use "while"')
            elif step.run not in seen:
                seen.add(step.run)
                pending += runs[step.run]


def _library(name: str) -> str:
    return (LUA_TEMPLATES / f"{name}.lua").read_text(encoding="utf-8").rstrip("\n")


@cache
def _templates() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(LUA_TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "lua": lua_text.literal,
        "comment": lua_text.comment,
        "indented": lua_text.indented,
        "xml": attribute,
    }
    environment.globals |= {"library": _library, "member": lua_text.member}
    return environment
