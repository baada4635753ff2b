"""Every word of the panel and of the script's messages."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from tts_builder.diagnostics import InputError, Span
from tts_builder.model.game import Game
from tts_builder.model.setup import BaseStep, Choose, Need, Say
from tts_builder.model.values import label_for
from tts_builder.saves.text import literal
from tts_builder.saves.urls import join_languages, language_tag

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
_PLAY = {
    "message_not_playing": "only the players of this game can do that",
    "message_broken": "the mod's script cannot do this with the table as it is",
}
_OFFERS = {
    "message_wrong_piece": "this button is not for that piece",
    "message_not_now": "this button cannot be used now",
    "message_not_yours": "That button belongs to {seat}.",
}
_COUNTERS = {
    "message_counted": "{seat}: {counter} from {before} to {after}",
    "message_out_of_range": "{counter} cannot be {value}",
}
_SCORE = {
    "panel_score": "Score",
    "panel_final_count": "Final count",
    "panel_total": "Total",
    "panel_close": "Close",
    "panel_leading": "In the lead: {seats}",
    "panel_partial_score": "What is marked ? waits for the final count.",
    "panel_no_score": "Some of the score cannot be worked out from this table.",
    "message_confirm_count": "Show everyone the final score, with all that was secret?",
    "message_winner": "{seats} wins.",
    "message_tie": "The win is shared: {seats}.",
}
_CHOICES = {
    "panel_choose": "{seat}, choose {count}",
    "panel_confirm": "Confirm",
    "panel_cancel": "Cancel",
    "panel_unknown": "Hidden piece {number}",
    "panel_waiting": "Waiting for {seats} to choose.",
    "panel_choosing": "Waiting for a choice.",
    "message_bad_answer": "That does not answer the choice.",
    "message_cancelled": "{seat} takes back: {button}",
    "message_too_few_options": "there are only {left} to choose {count} from",
}
# Nobody need translate these: some have no words, and the others tell of slips in the steps.
_FIXED = {
    "message_pressed": "{seat}: {button}",
    "message_of": "{what} ({which})",
    "message_for_seat": "({seat}) {what}",
    "wanted_side": "a side of this die",
    "wanted_states": "a piece with states",
    "wanted_grid": "a grid",
    "wanted_pattern": "a pattern",
}
_VALUE = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)


def _walk(steps: Iterable[BaseStep]) -> Iterator[BaseStep]:
    for step in steps:
        yield step
        yield from _walk([*getattr(step, "do", ()), *getattr(step, "otherwise", ())])


def default_words(game: Game) -> dict[str, str]:
    """Return the English words that `game.words` may override. Without steps there are none."""
    if not (setup := game.setup) or not setup.steps:
        return {}
    lists = [setup.steps, *(one.do for one in setup.buttons.values()), *setup.routines.values()]
    steps = [step for listed in lists for step in _walk(listed)]
    words = {**_PANEL, **_MESSAGES}
    for part, is_used in (
        (_OFFERS, any(b.on or b.per or b.condition is not None for b in setup.buttons.values())),
        (_PLAY, setup.buttons or game.counters),
        (_COUNTERS, game.counters),
        (_SCORE, setup.score),
        (_CHOICES, any(isinstance(step, Choose) for step in steps)),
    ):
        words |= part if is_used else {}
    words |= {f"seat_{seat.color.lower()}": seat.color for seat in game.table.seats}
    for name, option in setup.options.items():
        words[f"option_{name}"] = label_for(name)
        words |= {f"option_{name}_{value}": label_for(value) for value in option.values}
    said = (step.say for step in steps if isinstance(step, Say | Need | Choose) and step.say)
    words |= {text: text for text in said if text not in words}
    for kind, names in (
        ("button", setup.buttons),
        ("counter", game.counters),
        ("score", setup.score),
    ):
        words |= {f"{kind}_{name}": label_for(name) for name in names}
    return words


class PanelWords:
    """The words of a game in each language that its save shows."""

    def __init__(self, game: Game, shown: Sequence[Game]) -> None:
        self.game, self.shown = game, shown
        self.defaults = {**default_words(game), **_FIXED}
        self.spoken = dict.fromkeys(
            k for k in self.defaults if not k.startswith(("option_", "score_"))
        )
        self._values: dict[str, list[str]] = {}  # The expressions in a text, in any language.

    def speak(self, text: str) -> None:
        """Let the script say `text`, itself a key of `words` or not."""
        self.defaults.setdefault(text, text)
        self.spoken[text] = None

    def speak_with_values(self, text: str, span: Span | None) -> list[str]:
        """Like `speak`, and return the expressions whose values it shows."""
        self.speak(text)
        forms = [self._written(game, text) for game in (self.game, *self.shown)]
        if any("{%" in form or "{{" in _VALUE.sub("", form) for form in forms):
            remedy = 'write {{ expression }}, and choose between texts with steps that have an "if"'
            raise InputError(
                "a message can hold values, but no other part of a template", span, remedy
            )
        sources = (source.strip() for form in forms for source in _VALUE.findall(form))
        return self._values.setdefault(text, list(dict.fromkeys(sources)))

    def variants(self, key: str) -> dict[str, str]:
        return {game.language: shown_text(self._written(game, key)) for game in self.shown}

    def joined(self, key: str) -> str:
        return join_languages(self.variants(key))

    def for_script(self, fields: Collection[str]) -> dict[str, object]:
        """Return the words, and the translations of what the items have in `fields`."""

        def texts(game: Game) -> dict[str, object]:
            return {key: self._parts(game, key) for key in self.spoken}

        is_tagged = len(self.shown) > 1
        shown = [
            {
                "tag": language_tag(game.language) if is_tagged else "",
                "texts": texts(game),
                "values": self._translations(game, fields) or None,
            }
            for game in self.shown
        ]
        source = {"texts": texts(self.game)}
        is_same = source["texts"] == shown[0]["texts"] and not shown[0]["values"]
        return {"shown": shown, "source": None if is_same else source}

    def _translations(self, game: Game, fields: Collection[str]) -> dict[str, str]:
        if "name" not in fields:  # Then no message shows a value.
            return {}
        pairs = [
            (s.color, self._written(game, f"seat_{s.color.lower()}")) for s in game.table.seats
        ]
        for source, item in zip(self.game.items(), game.items(), strict=True):
            sides = ((a.fields, b.fields) for a, b in zip(source.sides, item.sides, strict=True))
            for ours, theirs in ((source.fields, item.fields), *sides):
                pairs += [
                    (text, str(theirs[name]))
                    for name in fields
                    if isinstance(text := ours.get(name), str) and name in theirs
                ]
        return {text: translated for text, translated in pairs if text and text != translated}

    def _parts(self, game: Game, key: str) -> object:
        text, values = self._written(game, key), self._values.get(key)
        if not values:
            return shown_text(text)
        parts: list[object] = []
        for index, part in enumerate(_VALUE.split(text)):  # Text and expressions take turns.
            if index % 2:
                parts.append(values.index(part.strip()) + 1)
            elif part:
                parts.append(shown_text(part))
        return parts

    def _written(self, game: Game, key: str) -> str:
        return game.words.get(key) or self.game.words.get(key) or self.defaults[key]


def counts_text(counts: Sequence[int], dash: str = "–", comma: str = ", ") -> str:
    """Return player counts without a word, so that the text suits any language."""
    is_range = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]}{dash}{counts[-1]}" if is_range else comma.join(map(str, counts))


def shown_text(text: str) -> str:
    """Return `text` so that neither chat nor the screen UI takes any of it for a tag."""
    return literal(text).replace("<", "<\u200b")
