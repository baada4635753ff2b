"""What is left of an extended game's buttons and score, once its heir has changed the pieces."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tts_builder.diagnostics import Report, quoted
from tts_builder.model.game import Game
from tts_builder.setup.atlas import Atlas
from tts_builder.setup.play import PlayCompiler, is_inherited
from tts_builder.setup.scope import StepScope
from tts_builder.setup.steps import StepCompiler
from tts_builder.setup.words import PanelWords


def without_unfit_play(game: Game, atlas: Atlas, folders: list[Path], report: Report) -> Game:
    """Leave out each inherited button, and a score, that needs a field or place which is gone.

    A game must not stop building because the one that it extends has learnt to do more.
    """
    setup = game.setup
    assert setup

    def is_unfit(what: str, compile: Callable[[PlayCompiler], None]) -> bool:
        faults, scope = Report(), StepScope(game, atlas)
        compile(PlayCompiler(StepCompiler(scope, PanelWords(game, [game]), folders, faults)))
        if not faults.errors or not all(is_inherited(one.span, folders) for one in faults.errors):
            return False
        first, remedy = faults.errors[0], "to have it, give your pieces what the other game's have"
        report.note(f"the inherited {what} is left out: {first.message}", first.span, remedy)
        return True

    buttons = {
        name: button
        for name, button in setup.buttons.items()
        if not is_inherited(setup.at("buttons", name), folders)
        or not is_unfit(f"button {quoted(name)}", partial(PlayCompiler.add_button, name=name))
    }
    fitted = setup.model_copy(update={"buttons": buttons})
    rows = [is_inherited(row.at("points"), folders) for row in setup.score.values()]
    if not (rows and all(rows) and is_unfit("score", PlayCompiler.add_score)):
        return replace(game, setup=fitted)
    # Without a score, the items' rules and the buttons that show it have nothing to serve.
    components = {name: replace(one, rule_fields=()) for name, one in game.components.items()}
    unscored = fitted.model_copy(update={"score": {}, "winner": None})
    game = replace(game, setup=unscored, components=components)
    return without_unfit_play(game, atlas, folders, report)
