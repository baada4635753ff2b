"""What all kinds of step share: what is known so far, and the values that their keys give."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tts_builder.diagnostics import InputError, Report
from tts_builder.model import setup as model
from tts_builder.model.base import Spec
from tts_builder.model.places import player_counts
from tts_builder.setup.expressions import Expression
from tts_builder.setup.scope import StepScope, Term, Type
from tts_builder.setup.spots import entry_for
from tts_builder.setup.terms import NO_THINGS, described, joined
from tts_builder.templating import evaluate

_OF_PLAYERS_ONLY = re.compile(r"(?:\b(?:players|and|or|not|in|if|else|min|max)\b|[\W\d])+")


@dataclass(frozen=True, slots=True)
class Flow:
    """Pieces of a type that some step puts into places."""

    pieces: Type
    places: tuple[str, ...]


class StepContext:
    def __init__(self, scope: StepScope, report: Report) -> None:
        self.scope, self.report = scope, report
        self.flows: list[Flow] = []
        self.ranked_fields: set[str] = set()
        # The counts with which the current step may run, and whether it surely does with them.
        self.player_counts, self.is_certain = scope.game.players, True

    def fold_constant(self, expression: str, players: int) -> Any:
        """Return the value of an expression of the player count alone, or else None."""
        if expression.isascii() and expression.isdigit():
            return int(expression[:15])
        if not _OF_PLAYERS_ONLY.fullmatch(expression[:200]):
            return None
        try:
            return evaluate(expression, {"players": players}, None)
        except InputError:
            return None

    def by_players(
        self,
        step: model.BaseStep,
        key: str,
        value: str | dict[str, str],
        compile: Callable[[Expression], str],
    ) -> str:
        if not isinstance(value, dict):
            return compile(Expression(value, step.at(key), self.scope))
        for count in self.player_counts if self.is_certain else ():
            entry_for(value, count, step.at(key))
        entries = []
        for counts, text in value.items():
            code = compile(Expression(text, step.at(key, counts), self.scope))
            wanted = player_counts(counts)
            entries += [f"[{n}] = {code}" for n in self.scope.game.players if n in wanted]
        return f"plan:byPlayers({{ {', '.join(entries)} }})"

    def _things(self, step: Spec, key: str, texts: Sequence[str]) -> Term:
        terms = [
            Expression(text, step.at(key, index), self.scope).things()
            for index, text in enumerate(texts)
        ]
        return terms[0] if len(terms) == 1 else joined(terms)

    def pieces(self, step: Spec, key: str, texts: Sequence[str]) -> Term:
        term = self._things(step, key, texts)
        if (inner := term.type.innermost).kind in (*NO_THINGS, "seat"):
            remedy = "name a component, a place or pieces"
            raise InputError(f"{described(inner)} holds no pieces", step.at(key), remedy)
        return term
