"""A game's setup as the Global script, the panel and the stamp of its save."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from tts_builder.bundling.api import ANSWERS_LINE
from tts_builder.bundling.bundler import Bundler
from tts_builder.bundling.library import ProjectLibrary
from tts_builder.diagnostics import Report
from tts_builder.model.game import Game
from tts_builder.resources import LUA_TEMPLATES
from tts_builder.saves.stamp import StampSetup
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import Atlas
from tts_builder.setup.hands import check_hands
from tts_builder.setup.modules import OwnGlobal
from tts_builder.setup.options import check_options
from tts_builder.setup.panel import attribute, panel_content
from tts_builder.setup.scope import StepScope
from tts_builder.setup.stamping import stamp_setup
from tts_builder.setup.words import PanelWords
from tts_builder.source.files import ProjectFiles

if TYPE_CHECKING:
    import jinja2

    from tts_builder.setup.play import PlayCompiler

_NEEDING_STEPS = ("options", "buttons", "routines", "formulas", "score", "winner", "expect", "lua")


@dataclass(frozen=True, slots=True)
class Script:
    lua: str = ""
    xml: str = ""
    state: str = ""  # For `LuaScriptState`.
    stamp: StampSetup | None = None


def compile_setup(
    game: Game,
    files: ProjectFiles,
    report: Report,
    *,
    shown: Sequence[Game] = (),
    own: OwnGlobal | None = None,
) -> Script:
    """Return the script of `game`, or an empty one if faults went to `report`.

    `game` alone decides the plan. `shown` is the same game in each language to display.
    `own` is the mod's own Lua; by default, only the modules that its setup names.
    """
    faults, script = Report(), Script()
    with faults.catching():
        atlas = Atlas(game, faults)
        own = own or OwnGlobal(Bundler(ProjectLibrary(files), faults), (), "", str)
        if game.has_master_box:
            script = _compile(game, atlas, shown, own, files, faults)
        else:
            _refuse_play(game, faults)
            script = Script(own.alone(), own.xml, own.state)
    report.add(*faults.diagnostics)
    return Script() if faults.errors else script


def _refuse_play(game: Game, faults: Report) -> None:
    for counter in game.counters.values():
        faults.error(
            "a counter needs a setup with steps", counter.at(), 'add "steps" under "setup"'
        )
    if setup := game.setup:
        for key in (key for key in _NEEDING_STEPS if getattr(setup, key)):
            faults.error(f'"{key}" needs a setup with steps', setup.at(key), 'add "steps"')


def _compile(
    game: Game,
    atlas: Atlas,
    shown: Sequence[Game],
    own: OwnGlobal,
    files: ProjectFiles,
    faults: Report,
) -> Script:
    # Late, as these load Jinja.
    from tts_builder.setup.game_data import GameData
    from tts_builder.setup.inheritance import without_unfit_play
    from tts_builder.setup.play import PlayCompiler
    from tts_builder.setup.steps import StepCompiler

    game = without_unfit_play(game, atlas, files.folders, faults)
    wording, scope = PanelWords(game, shown or [game]), StepScope(game, atlas, faults)
    setup = scope.setup
    check_options(setup, faults)
    check_hands(game, atlas.table, faults)
    play = PlayCompiler(StepCompiler(scope, wording, files.folders, faults))
    play.compile()
    own.link(setup)
    faults.stop_if_errors()

    parts = _parts(play, is_asked=own.bundler.is_api_used)
    panel = panel_content(setup, wording, has_choices=parts["asking"])
    xml = _templates().get_template("panel.xml.jinja").render(panel)
    drawn = {key: panel[key] for key in ("heights", "asking", "sheet")}
    drawn["labels"] = panel["labels"].texts
    lua = (
        _templates()
        .get_template("global.lua.jinja")
        .render(
            name=game.name,
            own=own,
            answers=ANSWERS_LINE,
            parts=parts,
            functions=play.functions,
            **GameData(play, wording.shown, is_surveyed=parts["survey"]).tables(drawn),
        )
    )
    stamp = stamp_setup(game, setup, atlas, files.folders)
    if telling := [name for name, button in play.buttons.items() if button.tells_values]:
        stamp["telling"] = telling
    return Script(own.bundled_with(lua), f"{own.xml}\n{xml}" if own.xml else xml, own.state, stamp)


def _parts(play: "PlayCompiler", *, is_asked: bool) -> dict[str, bool]:
    """Return the parts of the script in the order in which they load, and whether each is used."""
    setup, game, used = play.setup, play.scope.game, play.scope.parts
    buttons = setup.buttons.values()
    has_secrets = any(site.place.seen_by is not None for site in play.scope.atlas.sites)
    is_offered = any(b.condition is not None or b.per or b.outlets != ("panel",) for b in buttons)
    is_watched = bool(has_secrets or is_offered or setup.score)
    is_surveyed = bool(is_watched or buttons or is_asked)
    if buttons:
        play.scope.fields_read["name"] = None
    if buttons or setup.score:
        used.add("concealment")
    return {
        **dict.fromkeys(("random", "words", "values", "places", "plan", "planning"), True),
        "lying": is_surveyed or "lying" in used,
        **{part: part in used for part in ("queries", "patterns", "concealment", "choices")},
        "counters": bool(game.counters),
        "scores": bool(setup.score),
        **dict.fromkeys(("heights", "arrangement", "object_data", "executor", "clearing"), True),
        "secrets": has_secrets,
        "survey": is_surveyed,
        "moves": bool(buttons),
        **dict.fromkeys(("rewind", "session", "wishes", "setup", "presses"), True),
        **dict.fromkeys(("waiting", "saving", "panel"), True),
        "asking": "choices" in used,
        "sheet": bool(setup.score),
        "offers": bool(buttons),
        "controls": any({*b.outlets} - {"panel"} for b in buttons)
        or any(counter.position is not None for counter in game.counters.values()),
        "lookout": is_watched,
        "inquiries": is_asked,
    }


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
        "capitalized": lambda name: name.title().replace("_", ""),
    }
    environment.globals |= {"library": _library}
    return environment
