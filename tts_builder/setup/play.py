"""A game's setup, buttons, score and items' rules as the functions of its script."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Span, quoted
from tts_builder.model.setup import ButtonSpec, Run, Step
from tts_builder.model.values import Value
from tts_builder.setup import lua_text
from tts_builder.setup.expressions import Expression
from tts_builder.setup.scope import ANY, SEAT, Term, Type
from tts_builder.setup.steps import StepCompiler
from tts_builder.setup.terms import described, unbracketed


class LuaFunction(NamedTuple):
    name: str
    parameters: str
    body: str


@dataclass
class Routine:
    """What the steps of setup or of one button turned out to need."""

    runs: list[Run] = field(default_factory=list)
    uses_player: bool = False
    asks_player: bool = False  # Whether it is on offer depends on the seat.
    tells_values: bool = False


def is_inherited(span: Span | None, folders: list[Path]) -> bool:
    """Whether something was written in a game that this one extends."""
    path = Path(span.file).resolve() if span else folders[0]
    return not path.is_relative_to(folders[0]) and any(map(path.is_relative_to, folders))


class PlayCompiler:
    def __init__(self, steps: StepCompiler) -> None:
        self.steps, self.scope, self.report = steps, steps.scope, steps.report
        self.setup = steps.scope.setup
        self.functions: list[LuaFunction] = []
        self.buttons: dict[str, Routine] = {}
        self.rules: dict[tuple[str, str], int] = {}  # Their numbers, by component and text.

    def compile(self) -> None:
        self._check_names()
        with self._routine() as setting_up:
            self._add_steps("Steps.setup", self.setup.steps, is_certain=True)
        for name in self.setup.buttons:
            self.add_button(name)
        self._check_runs(setting_up)
        self.add_score()
        for section, used in (
            ("routines", self.steps.routines_run),
            ("formulas", self.scope.formulas_used),
        ):
            for name in getattr(self.setup, section):
                span = self.setup.at(section, name)
                if name not in used and not is_inherited(span, self.steps.folders):
                    message = f"nothing uses {quoted(name)}, so it goes unchecked"
                    self.report.warning(message, span, "use or remove it")

    def add_button(self, name: str) -> None:
        with self._routine() as self.buttons[name]:
            self._button(name, self.setup.buttons[name])
            self.buttons[name].tells_values = self.steps.tells_values

    def add_score(self) -> None:
        self._score()
        self._rules()

    def _check_names(self) -> None:
        game = self.scope.game
        for name, counter in game.counters.items():
            with self.report.catching():
                self.scope.check_counter_name(name, counter)
        for name in self.setup.formulas:
            with self.report.catching():
                self.scope.check_new_name(name, self.setup.at("formulas", name), is_formula=True)
        for name in self.setup.routines.keys() & self.setup.buttons.keys():
            message = f"{quoted(name)} is the name of a routine and of a button"
            self.report.error(message, self.setup.at("routines", name), "rename one")

    @contextmanager
    def _routine(self) -> Iterator[Routine]:
        routine, scope = Routine(), self.scope
        scope.names, scope.pressed, scope.uses_player = {}, {}, False
        self.steps.runs = routine.runs
        yield routine
        routine.uses_player |= scope.uses_player
        scope.names, scope.pressed = {}, {}

    def _add_steps(self, name: str, steps: Sequence[Step], *, is_certain: bool) -> None:
        body = self.steps.routine(steps, is_certain=is_certain)
        self.functions.append(LuaFunction(name, "plan", body))

    def _add_value(self, name: str, span: Span | None, code: str, parameters: str = "plan") -> None:
        body = f"{self.steps.heading(span)}\nreturn {code}"
        self.functions.append(LuaFunction(name, parameters, body))

    def _button(self, name: str, button: ButtonSpec) -> None:
        scope, routine = self.scope, self.buttons[name]
        player = Term("plan.player", SEAT)
        scope.pressed = {"player": player, **({"seat": player} if button.per else {})}
        if button.on:
            pieces = ANY
            with self.report.catching():
                pieces = self._pieces(name, button)
            scope.pressed["piece"] = Term("plan.piece", pieces.piece)
        if button.condition is not None:
            with self.report.catching():
                test = Expression(button.condition, button.at("if"), scope).condition()
                self._add_value(lua_text.member("Steps.conditions", name), button.at("if"), test)
        routine.asks_player = routine.uses_player = scope.uses_player or bool(button.per)
        self._add_steps(lua_text.member("Steps.buttons", name), button.do, is_certain=False)
        self._warn_if_never(name, button)

    def _pieces(self, name: str, button: ButtonSpec) -> Type:
        term = self.steps.pieces(button, "on", button.on)
        parts = []
        for index, text in enumerate(button.on):
            part = Expression(text, button.at("on", index), self.scope).things()
            # In the box, a piece cannot be pressed.
            parts.append(
                f"plan:inPlay({part.code})" if part.type.kind == "component" else part.code
            )
        code = f"Places.pieces({{ {', '.join(parts)} }})"
        self._add_value(lua_text.member("Steps.pieces", name), button.at("on"), code)
        return term.type

    def _warn_if_never(self, name: str, button: ButtonSpec) -> None:
        needs = [(getattr(s, "need", None), s.at("need")) for s in button.do if not s.condition]
        for test, span in [(button.condition, button.at("if")), *needs]:
            values = [self.steps.fold_constant(test or "?", n) for n in self.scope.game.players]
            if None not in values and not any(values):
                message = f"the button {quoted(name)} can never work: this is never true"
                self.report.warning(message, span, "mend the condition, or remove the button")

    def _check_runs(self, setting_up: Routine) -> None:
        for name, routine in self.buttons.items():
            pending, seen = list(routine.runs), {name}
            while pending:
                step = pending.pop()
                if step.run == name:
                    message = f"the button {quoted(name)} runs itself"
                    self.report.error(message, step.at("run"), 'to repeat steps, use "while"')
                elif step.run not in seen:
                    seen.add(step.run)
                    pending += self.buttons[step.run].runs
            routine.uses_player = any(self.buttons[other].uses_player for other in seen)
        callers = [(self.setup.buttons[name], own) for name, own in self.buttons.items()]
        for caller, routine in [(None, setting_up), *callers]:
            for step in routine.runs:
                lacks_piece = self.setup.buttons[step.run].on and not (caller and caller.on)
                if lacks_piece or (not caller and self.buttons[step.run].uses_player):
                    what = "piece" if lacks_piece else "player"
                    self.report.error(
                        f"the button {quoted(step.run)} needs a {what}, and here there is none",
                        step.at("run"),
                        f'put its steps under "routines", and run them "with: {{{what}: ...}}"',
                    )

    def _for_seat(self, name: str, text: str, span: Span | None) -> None:
        with self.report.catching(), self.scope.binding("seat", SEAT):
            expression = Expression(text, span, self.scope)
            term = expression.value()
            if term.type.kind not in ("number", "bool", "any"):
                remedy = "count(x) tells how many pieces there are, and sum(x, it.value) adds up"
                raise expression.fault(f"this is {described(term.type)}, not a number", remedy)
            self._add_value(name, span, f"Values.sum({{ {unbracketed(term.code)} }})", "plan, seat")

    def _score(self) -> None:
        for number, row in enumerate(self.setup.score.values(), 1):
            self._for_seat(f"Steps.score[{number}]", row.points, row.at("points"))
        if not (winner := self.setup.winner):
            return
        if not self.setup.score:
            self.report.error('"winner" needs a score', winner.at(), 'add rows under "score"')
        for index, text in enumerate(winner.ties):
            self._for_seat(f"Steps.ties[{index + 1}]", text, winner.at("ties", index))
        with self.report.catching():
            test = Expression(winner.lowest, winner.at("lowest"), self.scope).condition()
            self._add_value("Steps.isLowestBest", winner.at("lowest"), test)

    def _rules(self) -> None:
        for component in self.scope.game.components.values():
            own = Type("piece", components=frozenset([component.name]), is_sure=True)
            for item in component.items:
                for name in component.rule_fields:
                    for text in _rule_texts(item.fields.get(name, "")):
                        with self.report.catching():
                            self._rule(component.name, own, text, item.spans.get(name))

    def _rule(self, component: str, own: Type, text: str | None, span: Span | None) -> None:
        if text is None:
            raise InputError("this is not an expression", span, "write one, or a list of them")
        if (component, text) not in self.rules:
            number = self.rules[component, text] = len(self.rules) + 1
            with self.scope.binding("it", own), self.scope.binding("seat", SEAT):
                code = unbracketed(Expression(text, span, self.scope).value().code)
            self._add_value(f"Steps.rules[{number}]", span, code, "plan, it, seat")

    def rule_value(self, component: str, value: Value) -> object:
        """Return a field that holds expressions, in the form that the script works out."""
        if isinstance(value, tuple):
            return [self.rule_value(component, each) for each in value]
        return {"rule": self.rules[component, str(value)]} if str(value).strip() else ""


def _rule_texts(value: Value) -> Iterator[str | None]:
    if isinstance(value, tuple):
        for each in value:
            yield from _rule_texts(each)
    elif isinstance(value, Mapping):
        yield None
    elif str(value).strip():
        yield str(value)
