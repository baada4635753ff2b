"""Every word of the panel and of the script's messages."""

from collections.abc import Iterable, Iterator, Sequence

from tts_builder.model.game import Game
from tts_builder.model.setup import BaseStep, Need, Say
from tts_builder.model.values import label_for
from tts_builder.saves.text import literal
from tts_builder.saves.urls import join_languages, language_code

_PANEL = {
    "panel_players": "Players",
    "panel_seed": "Seed",
    "panel_any_seed": "random",
    "panel_set_up": "Set up",
    "panel_reset": "Reset",
    "panel_fold": "Menu",
    "panel_empty": "Ready to set up.",
    "panel_busy": "Moving the pieces...",
    "panel_ready": "The game is set up.",
    "panel_leftovers": "Leftovers",
}
_MESSAGES = {
    "message_first": "{seat} goes first.",
    "message_seed": "The seed is {seed}. It reveals every hidden card.",
    "message_confirm_setup": "Clear this game and set up a new one?",
    "message_confirm_reset": "Clear this game from the table?",
    "message_host_only": "Only the host or a promoted player can do that.",
    "message_busy": "the pieces are still moving",
    "message_no_game": "no game is set up",
    "message_not_loaded": (
        "Some images or models did not load, so those pieces and what lies on them stay locked."
    ),
    "message_interrupted": "An error stopped the script before all pieces were in place.",
    "message_newer_save": "A newer version of this mod saved the game. Reset before you set up.",
    "message_setup_failed": "Cannot set up: {problem}",
    "message_button_failed": "Nothing was moved: {problem}",
    "message_player_count": "this game is for {allowed} players, not {count}",
    "message_no_seat": "{seat} is not a seat of this game, or is given twice",
    "message_no_option": "there is no option {option} with the value {value}",
    "message_bad_seed": "the seed must be a whole number of at most 15 digits",
    "message_box_damaged": "{piece} is missing from the box under the table; load the mod again",
    "message_at": "{where}: {problem}",
    "message_too_few": "takes {count} from {source}, but only {left} are left",
    "message_too_few_fit": "takes {count} from {source}, but only {left} are left that fit",
    "message_too_few_spots": "needs {count} spots in {place}, but only {left} are free",
    "message_no_luck": "gave up after {count} tries",
    "message_no_holder": "no player has the piece that makes the first player",
    "message_need": "needs {test}",
    "message_on_itself": "{piece} cannot lie on itself",
    "message_too_much": "this step asks for too much",
    "message_no_entry": "{holder} has no {entry}",
    "message_bad_value": "{value} is not {wanted}",
    "wanted_number": "a number",
    "wanted_whole": "a whole number that fits here",
    "wanted_divisor": "a number to divide by",
    "wanted_list": "a list",
    "wanted_pieces": "a piece or a pile",
    "wanted_place": "a place",
    "wanted_seat": "a seat in this game",
    "wanted_die": "a die",
    "wanted_face": "up, down or random",
    "wanted_endless": "from an endless supply",
}


def _said(steps: Iterable[BaseStep]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, Say | Need) and step.say:
            yield step.say
        yield from _said([*getattr(step, "do", ()), *getattr(step, "otherwise", ())])


def default_words(game: Game) -> dict[str, str]:
    """Return the English words that `game.words` may override. Without steps there are none."""
    if not game.setup or not game.setup.steps:
        return {}
    words = {**_PANEL, **_MESSAGES}
    words |= {f"seat_{seat.color.lower()}": seat.color for seat in game.table.seats}
    for name, values in game.setup.options.items():
        words[f"option_{name}"] = label_for(name)
        words |= {f"option_{name}_{value}": label_for(value) for value in values}
    steps = [*game.setup.steps, *(step for own in game.setup.buttons.values() for step in own)]
    words |= {text: text for text in _said(steps) if text not in words}
    return words | {f"button_{name}": label_for(name) for name in game.setup.buttons}


class PanelWords:
    """The words of a game in each language that its save shows."""

    def __init__(self, game: Game, shown: Sequence[Game]) -> None:
        self.game, self.shown = game, shown
        self.defaults = default_words(game)
        self.spoken = {key: text for key, text in self.defaults.items() if not _is_label(key)}

    def speak(self, text: str) -> str:
        """Return the key by which the script says `text`, itself a key of `words` or not."""
        self.spoken[text] = self.defaults.setdefault(text, text)
        return text

    def variants(self, key: str) -> dict[str, str]:
        return {game.language: self._text(game, key) for game in self.shown}

    def joined(self, key: str) -> str:
        return join_languages(self.variants(key))

    def for_script(self) -> dict[str, object]:
        def texts(game: Game) -> dict[str, str]:
            return {key: self._text(game, key) for key in self.spoken}

        is_tagged = len(self.shown) > 1
        shown = [
            {
                "tag": f"{{{language_code(game.language)}}}" if is_tagged else "",
                "texts": texts(game),
            }
            for game in self.shown
        ]
        source = texts(self.game)
        return {"shown": shown, "source": None if source == shown[0]["texts"] else source}

    def _text(self, game: Game, key: str) -> str:
        return shown_text(game.words.get(key) or self.game.words.get(key) or self.defaults[key])


def shown_text(text: str) -> str:
    """Return `text` so that neither chat nor the screen UI takes any of it for a tag."""
    return literal(text).replace("<", "<\u200b")


def _is_label(key: str) -> bool:
    return key.startswith(("option_", "button_"))
