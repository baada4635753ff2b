"""`take` and `deal`, as the table of arguments that the planner gets."""

import re
from collections.abc import Callable
from typing import Any

from tts_builder.diagnostics import InputError, counted, listed, quoted, suggest
from tts_builder.model import setup as model
from tts_builder.setup import lua_text
from tts_builder.setup.expressions import Expression
from tts_builder.setup.lua_text import Code
from tts_builder.setup.operands import Flow, StepContext
from tts_builder.setup.scope import ANY, Term, Type
from tts_builder.setup.spots import for_players
from tts_builder.setup.terms import described, unbracketed

_NAMES_KIND = re.compile(r"\bit\.(?:component|id) *(?:==|in\b)")
_FACES = ("up", "down", "random")
_ORDERS = ("top", "bottom", "random", "listed")
_UNKNOWN = Term("nil", ANY)  # In the place of what had a fault, so that the rest is checked.


class MoveCompiler:
    def __init__(self, steps: StepContext, step: model.Take | model.Deal) -> None:
        self.steps, self.scope, self.step = steps, steps.scope, step
        self.verb = "take" if isinstance(step, model.Take) else "deal"
        self.count = step.take if isinstance(step, model.Take) else step.deal
        self.source = self.target = _UNKNOWN

    def compile(self) -> str:
        step, entries = self.step, dict[str, Any]()
        parts: dict[str, Callable[[], object]] = {
            "count": self._count,
            "from": self._source,
            "to": self._target,
            "where": self._where,
            "match": self._match,
            "by": lambda: step.by and self._field(step.by, "by"),
            "copies": self._copies,
            "namesKind": lambda: bool(_NAMES_KIND.search(step.where or "")) or None,
            "order": self._order,
            "sort": lambda: self._ranking("sort"),
            "spots": lambda: "random" if step.spots == "random" else None,
            "under": lambda: step.under or None,
            "face": self._face,
            "turn": self._turn,
            "lock": lambda: step.lock or None,
        }
        for key, part in parts.items():
            with self.steps.report.catching():
                entries[key] = part()
        with self.steps.report.catching():
            self._check_numbers()
        if self.target is not _UNKNOWN:
            places = tuple(self.scope.spot_places(self.target.type))
            self.steps.flows.append(Flow(self.source.type.piece, places))
        if step.name and isinstance(step, model.Take):
            entries |= {"name": step.name, "isOne": self._is_one or None}
        return f"plan:take({lua_text.literal(entries)})"

    @property
    def result(self) -> Type:
        return self.source.type.piece if self._is_one else Type("list", self.source.type.piece)

    @property
    def _is_one(self) -> bool:
        return self.verb == "take" and self.count == "1" and not self.step.by

    def _expression(self, text: str, *path: str | int) -> Expression:
        return Expression(text, self.step.at(*path), self.scope)

    def _count(self) -> Code:
        def one(expression: Expression) -> str:
            is_word = expression.source in ("all", "fill")
            return lua_text.string(expression.source) if is_word else expression.number()

        return Code(self.steps.by_players(self.step, self.verb, self.count, one))

    def _copies(self) -> Code | None:
        if self.step.copies is None:
            return None
        if not self.step.by:
            remedy = 'add "by: id", or the field that tells the kinds apart'
            raise InputError('"copies" needs "by"', self.step.at("copies"), remedy)
        return Code(self.steps.by_players(self.step, "copies", self.step.copies, Expression.number))

    def _source(self) -> Code:
        self.source = self.steps.pieces(self.step, "from", self.step.source)
        return Code(unbracketed(self.source.code))

    def _target(self) -> str:
        if self.step.to == "box":
            return "box"
        expression = self._expression(self.step.to, "to")
        target = expression.things()
        if target.type.innermost.kind not in ("any", "place", "spot", "piece", "seat"):
            is_component = target.type.kind == "component"
            remedy = 'to put pieces back, write "to: box"' if is_component else "name a place"
            message = f"pieces cannot go to {described(target.type.innermost)}"
            raise expression.fault(message, remedy)
        self.target = target
        return Code(unbracketed(target.code))

    def _of_each_piece(self, compile: Callable[[], str]) -> Code:
        with self.scope.binding("it", self.source.type.piece):
            return Code(f"function(it) return {compile()} end")

    def _where(self) -> Code | None:
        where = self.step.where
        return self._of_each_piece(self._expression(where, "where").condition) if where else None

    def _face(self) -> str | None:
        def one(expression: Expression) -> str:
            word = expression.source
            if word in _FACES:
                return lua_text.string(word)
            if word.isidentifier() and word not in self.scope.names:
                raise expression.fault(f"a face cannot be {quoted(word)}", suggest(word, _FACES))
            return unbracketed(expression.value().code)

        face = self.step.face
        if face is None or face in _FACES:
            return None if face is None else str(face)
        return self._of_each_piece(lambda: self.steps.by_players(self.step, "face", face, one))

    def _turn(self) -> Code | None:
        turn = self.step.turn
        if turn is None:
            return None
        return self._of_each_piece(
            lambda: self.steps.by_players(self.step, "turn", turn, Expression.number)
        )

    def _field(self, name: str, key: str, others: tuple[str, ...] = ()) -> str:
        known = self.scope.piece_fields(self.source.type)
        if name not in known:
            remedy = suggest(name, [*others, *known])
            raise InputError(
                f"these pieces have no field {quoted(name)}", self.step.at(key), remedy
            )
        self.scope.fields_read[name] = None
        return name

    def _order(self) -> object:
        order = self.step.order
        return order[0] if len(order) == 1 and order[0] in _ORDERS else self._ranking("order")

    def _ranking(self, key: str) -> list[dict[str, object]] | None:
        rankings: list[dict[str, object]] = []
        for text in getattr(self.step, key):
            name = self._field(text.removeprefix("-"), key, _ORDERS if key == "order" else ())
            self.steps.ranked_fields.add(name)
            rankings.append({"field": name, "isDescending": text.startswith("-") or None})
        return rankings or None

    def _match(self) -> list[str] | None:
        span, known = self.step.at("match"), self.scope.spot_fields(self.target.type)
        for name in self.step.match:
            self._field(name, "match")
            if name not in known:
                remedy = f'give the place "fields: {{{name}: [...]}}", or each spot its "{name}"'
                raise InputError(f"these spots have no field {quoted(name)}", span, remedy)
            offered, held = self._spot_values(name), self.scope.piece_values(self.source.type, name)
            if offered and not any(value in offered for value in held):
                raise InputError(
                    f"no piece has the same {quoted(name)} as any of these spots",
                    span,
                    f"the spots have {listed(map(quoted, offered))}, "
                    f"and the pieces {listed(dict.fromkeys(map(quoted, held)))}",
                )
        return list(self.step.match) or None

    def _spot_values(self, name: str) -> list[object]:
        """Return the values that the target's spots have, or none if that cannot be told."""
        values: list[object] = []
        for key in self.scope.spot_places(self.target.type):
            if key.startswith("piece."):
                return []
            found = [
                spot.fields[name] for spot in self.scope.atlas.spots(key) if name in spot.fields
            ]
            if not found and key.startswith("seat.") and name in ("color", "colour"):
                found = [seat.color for seat in self.scope.game.table.seats]
            values += [value for value in found if value not in values]
        return values

    def _check_numbers(self) -> None:
        faults = {count: self._shortage(count) for count in self.steps.player_counts}
        failing = {count: fault for count, fault in faults.items() if fault}
        if failing and (self.steps.is_certain or len(failing) == len(faults)):
            players, (message, remedy) = next(iter(failing.items()))
            when = "" if len(set(faults.values())) == 1 else f"with {counted(players, 'player')}, "
            raise InputError(f"{when}this step {message}", self.step.at(self.verb), remedy)

    def _shortage(self, players: int) -> tuple[str, str] | None:
        step: model.Move = self.step
        try:
            count = self.steps.fold_constant(for_players(self.count, players, None), players)
        except InputError:
            return None
        if not isinstance(count, int | float):
            return None
        if count < 0 or count != int(count):
            return f"takes {count:g} pieces", "make it a whole number, 0 or more"
        if self.target.type.kind == "place" and len(self.target.type.places) == 1:
            [key] = self.target.type.places
            sites = self.scope.atlas.by_key.get(key, [])
            room = max((len(site.spots.get(players, ())) for site in sites), default=1)
            if 1 < room < count:
                message = f"takes {count:g} to {quoted(sites[0].name)}, which has only {room} spots"
                return message, 'give the place more, or fill each spot in an "each"'
        if self.source.type.kind == "component" and len(self.source.type.components) == 1:
            [component] = self.scope.components_of(self.source.type)
            held = component.boxed_count
            wanted = count * (players if self.verb == "deal" else 1)
            if component.supply != "endless" and not step.by and wanted > held:
                message = f"takes {wanted:g} from {quoted(component.name)}, which has only {held}"
                return message, "take fewer, or raise an item's count"
        return None
