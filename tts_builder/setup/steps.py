"""Steps as the statements of a Lua function that changes a plan."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import assert_never

from tts_builder.diagnostics import InputError, Report, Span, closest, quoted, suggest
from tts_builder.model import setup as model
from tts_builder.setup import lua_text
from tts_builder.setup.expressions import Expression
from tts_builder.setup.lua_text import Code, indented, string
from tts_builder.setup.moves import MoveCompiler
from tts_builder.setup.operands import StepContext
from tts_builder.setup.scope import ANY, SEAT, StepScope, Term, Type
from tts_builder.setup.terms import SINGLE_VALUES, described, joined, unbracketed
from tts_builder.setup.words import PanelWords, shown_text

LONGEST_COMMENT = 110
MOST_STEPS, DEEPEST_RUN = 20_000, 12
_HALF_BRACED = re.compile(r"(?<!\{)\{ *([a-z_]\w*)([\w.]*) *\}(?!\})")
_WORD_KEY = re.compile(r"[a-z0-9]+(?:_[a-z0-9]+)+")
_SHOWN_FIELDS = dict.fromkeys(("name", "number"))  # By these, players know pieces and spots.


def _function(parameters: str, body: str) -> str:
    return f"function({parameters})\n{indented(body)}\nend" if body else "function() end"


class StepCompiler(StepContext):
    def __init__(
        self, scope: StepScope, wording: PanelWords, folders: list[Path], report: Report
    ) -> None:
        super().__init__(scope, report)
        self.wording, self.folders = wording, folders
        self.runs: list[model.Run] = []  # Of buttons.
        self.routines_run: set[str] = set()
        self._unsure_names: list[str] = []
        self._running: list[str] = []
        self._retries = self._steps = 0
        self.tells_values = False

    def routine(self, steps: Sequence[model.Step], *, is_certain: bool) -> str:
        """Return the body of one of the script's functions."""
        self.is_certain, self.tells_values, self.scope.piece_reads = is_certain, False, 0
        body = self._block(steps)
        return f"Concealment.begin(plan)\n\n{body}" if self.tells_values else body

    def heading(self, span: Span | None) -> str:
        where = lua_text.origin(span, self.folders)
        written = span.source_line[span.column - 1 :].strip()[:LONGEST_COMMENT] if span else ""
        return f"{lua_text.comment(f'{where}: {written}')}\nplan.at = {string(shown_text(where))}"

    def _block(self, steps: Sequence[model.Step]) -> str:
        return "\n\n".join(map(self._step, steps))

    def _step(self, step: model.Step) -> str:
        reads_before = self.scope.piece_reads
        code = self._guarded(step)
        # What a finished step has read decides nothing about later ones, unless it has named it.
        if not isinstance(step, model.Let):
            self.scope.piece_reads = reads_before
        return code

    def _guarded(self, step: model.Step) -> str:
        heading = self.heading(step.at())
        self._steps += 1
        if step.condition is None:
            if isinstance(step, model.Do) and step.otherwise:
                self.report.error('"else" needs an "if"', step.at("else"), "add one beside it")
            return f"{heading}\n{self._action(step)}"
        test = self._condition(step, "if", step.condition)
        with self._only_if(step.condition, True):
            lines = [heading, f"if {test} then", indented(self._action(step))]
        if isinstance(step, model.Do) and step.otherwise:
            with self._only_if(step.condition, False):
                lines += ["else", indented(self._block(step.otherwise))]
        return "\n".join([*lines, "end"])

    @contextmanager
    def _only_if(self, condition: str, outcome: bool) -> Iterator[None]:
        outer, known = (self.player_counts, self.is_certain), set(self.scope.names)
        values = {count: self.fold_constant(condition, count) for count in self.player_counts}
        if None in values.values():
            self.is_certain = False
        else:
            self.player_counts = tuple(n for n, value in values.items() if bool(value) == outcome)
        yield
        self.player_counts, self.is_certain = outer
        self._unsure_names += [name for name in self.scope.names if name not in known]

    def _condition(self, step: model.BaseStep, key: str, text: str) -> str:
        with self.report.catching():
            return Expression(text, step.at(key), self.scope).condition()
        return "false"

    def _action(self, step: model.Step) -> str:
        with self.report.catching():
            match step:
                case model.Take():
                    return self._take(step)
                case model.Deal():
                    return self._deal(step)
                case model.Shuffle():
                    return f"plan:shuffle({self.pieces(step, 'shuffle', [step.shuffle]).code})"
                case model.Roll():
                    side = partial(self._number, step, "to") if step.to else None
                    return self._each_piece(step, "roll", side)
                case model.Flip():
                    face = f", {string(step.to)}" if step.to else ""
                    return f"plan:flip({self.pieces(step, 'flip', [step.flip]).code}{face})"
                case model.Rotate():
                    return self._each_piece(step, "rotate", partial(self._turn, step))
                case model.Switch():
                    return self._switch(step)
                case model.Highlight():
                    return self._each_piece(step, "highlight", None)
                case model.SetCounter():
                    return self._set(step)
                case model.ShowScore():
                    return self._show_score(step)
                case model.Choose():
                    return self._choose(step)
                case model.Let():
                    return self._let(step)
                case model.FirstPlayer():
                    return self._first_player(step)
                case model.Need():
                    return self._need(step)
                case model.Say():
                    return self._say(step)
                case model.Run():
                    return self._run(step)
                case model.Each():
                    return self._each(step)
                case model.Retry():
                    self._retries += 1
                    body = _function("", self._block(step.do))
                    self._retries -= 1
                    test = self._condition(step, "until", step.until)
                    return f"plan:retry({step.retry}, {body}, function() return {test} end)"
                case model.While():
                    test = self._condition(step, "while", step.test)
                    with self._only_if(step.test, True):
                        body = _function("", self._block(step.do))
                    return f"plan:repeatWhile(function() return {test} end, {body})"
                case model.Do():
                    return self._block(step.do)
            assert_never(step)
        return ""

    def _define(self, step: model.BaseStep, key: str, name: str, type: Type) -> None:
        self.scope.check_new_name(name, step.at(key))
        self.scope.define(name, type)

    def _deal(self, step: model.Deal) -> str:
        move = MoveCompiler(self, step)
        with self._loop("seat", SEAT):
            body = move.compile()
        if not step.name:
            return f"plan:each(plan.seats, nil, {_function('seat, loopIndex', body)})"
        self._define(step, "as", step.name, move.result)
        each_seat = _function("seat, loopIndex", f"return {body}")
        return f"plan:dealAs({string(step.name)}, {each_seat})"

    def _take(self, step: model.Take) -> str:
        move = MoveCompiler(self, step)
        code = move.compile()
        if step.name:
            self._define(step, "as", step.name, move.result)
        return code

    def _let(self, step: model.Let) -> str:
        types: list[Type] = []

        def one(expression: Expression) -> str:
            term = expression.value()
            types.append(term.type)
            return unbracketed(term.code)

        code = ""
        with self.report.catching():
            code = self.by_players(step, "be", step.be, one)
        type = types[0] if len(set(types)) == 1 else ANY
        # If an `if` skips this step, the variable is "" at run time, so it cannot be a number.
        self._define(step, "let", step.let, ANY if type.kind in ("number", "bool") else type)
        return f"plan:let({string(step.let)}, {code})"

    def _first_player(self, step: model.FirstPlayer) -> str:
        choice, game = step.first_player, self.scope.game
        if isinstance(choice, model.Holder):
            return f"plan:chooseHolder(function(it) return {self._sought(choice)} end)"
        if choice == "random":
            return "plan:chooseFirst(plan:pick(plan.seats))"
        colors = [seat.color for seat in game.table.seats]
        if choice in colors:
            return f"plan:chooseFirst({string(choice)})"
        expression = Expression(choice, step.at("first_player"), self.scope)
        is_word = choice.isidentifier() and choice not in self.scope.names
        if is_word and closest(choice, ["random", *colors]):
            remedy = suggest(choice, ["random", *colors])
            raise expression.fault(f"the first player cannot be {quoted(choice)}", remedy)
        term = expression.value()
        if term.type.kind not in ("seat", "text", "any"):
            message = f"the first player cannot be {described(term.type)}"
            raise expression.fault(message, "write random, a seat, or {has: piece}")
        return f"plan:chooseFirst({unbracketed(term.code)})"

    def _sought(self, holder: model.Holder) -> str:
        game, text = self.scope.game, holder.has
        ids = [item.id for item in game.items()]
        if text in ids:
            return f"it.fields.id == {string(text)}"
        if text in game.components:
            return f"it.item.component.name == {string(text)}"
        if text.isidentifier():
            remedy = suggest(text, [*ids, *game.components], f'for a field, write "it.{text}"')
            raise InputError(f"there is no item {quoted(text)}", holder.at("has"), remedy)
        with self.scope.binding("it", ANY.piece):
            return Expression(text, holder.at("has"), self.scope).condition()

    def _message(self, step: model.BaseStep, text: str) -> tuple[str, str]:
        """Return the key of a text, and the list of the values that it shows, if any."""
        words, span = self.scope.game.words, step.at("say")
        if text not in words and _WORD_KEY.fullmatch(text):
            remedy = suggest(text, words, 'add it under "words", or write the text itself')
            raise InputError(f"there is no word {quoted(text)}", span, remedy)
        scope = self.scope
        for found in _HALF_BRACED.finditer(words.get(text, text)):
            if found[1] in (*scope.names, *scope.pressed, *scope.game.counters, "first_player"):
                remedy = f"to show its value, write {{{{ {found[1]}{found[2]} }}}}"
                self.report.warning(f"players will read {found[0]} as it stands", span, remedy)
        sources = self.wording.speak_with_values(text, span)
        values = [Expression(source, span, self.scope).value() for source in sources]
        if values:
            self.scope.fields_read |= _SHOWN_FIELDS
        return string(text), joined(values).code if values else ""

    def _seats(self, step: model.BaseStep, key: str, text: str) -> Term:
        if text in (seat.color for seat in self.scope.game.table.seats):
            return Term(string(text), SEAT)
        expression = Expression(text, step.at(key), self.scope)
        term = expression.value()
        if term.type.innermost.kind not in ("seat", "text", "any"):
            remedy = "write player, seat, seats, or a list of seats"
            raise expression.fault(f"{described(term.type.innermost)} is not a seat", remedy)
        return term

    def _say(self, step: model.Say) -> str:
        key, values = self._message(step, step.say)
        arguments = [key, values or "nil"]
        if step.to:
            arguments.append(unbracketed(self._seats(step, "to", step.to).code))
        elif step.reveal:
            arguments += ["nil", "true"]
        elif values:
            self._watch_reads()
        return f"plan:say({', '.join(arguments).removesuffix(', nil')})"

    def _watch_reads(self) -> None:
        """The step tells everyone something, so the script notes which pieces that rests on."""
        self.tells_values = True
        self.scope.parts.add("concealment")

    def _need(self, step: model.Need) -> str:
        test = self._condition(step, "need", step.need)
        if not step.say:
            return f"plan:need({test}, nil, {string(shown_text(step.need))})"
        key, values = self._message(step, step.say)
        shown = f", nil, function() return {values} end" if values else ""
        return f"plan:need({test}, {key}{shown})"

    def _run(self, step: model.Run) -> str:
        setup = self.scope.setup
        if step.run in setup.routines:
            return self._run_routine(step, setup.routines[step.run])
        if step.run not in setup.buttons:
            known = [*setup.routines, *setup.buttons]
            remedy = suggest(step.run, known) or 'declare it under "routines" or "buttons"'
            what = "routine or button" if setup.routines else "button"
            raise InputError(f"there is no {what} {quoted(step.run)}", step.at("run"), remedy)
        if step.given:
            remedy = 'put the steps under "routines"'
            raise InputError('only a routine takes "with"', step.at("with"), remedy)
        self.runs.append(step)
        return f"plan:run({lua_text.member('Steps.buttons', step.run)})"

    def _run_routine(self, step: model.Run, steps: Sequence[model.Step]) -> str:
        """A routine is compiled anew wherever it is run, so that it sees the names there."""
        if step.run in self._running:
            message = f"the routine {quoted(step.run)} runs itself"
            raise InputError(message, step.at("run"), 'to repeat steps, use "while"')
        if self._steps > MOST_STEPS or len(self._running) >= DEEPEST_RUN:
            raise InputError(
                "these routines run one another too many times over",
                step.at("run"),
                'to repeat steps, use "each"',
            )
        self.routines_run.add(step.run)
        terms = {}
        for name, text in step.given.items():
            self.scope.check_new_name(name, step.at("with", name))
            terms[name] = Expression(text, step.at("with", name), self.scope).value()
        with ExitStack() as bindings:
            parameters = [
                bindings.enter_context(self.scope.binding(name, term.type))
                for name, term in terms.items()
            ]
            self._running.append(step.run)
            body = self._block(steps)
            self._running.pop()
        if not terms:
            return body
        values = ", ".join(unbracketed(term.code) for term in terms.values())
        bound = f"local {', '.join(parameters)} = {values}"
        return f"do\n{indented(bound)}\n\n{indented(body)}\nend"

    def _each_piece(self, step: model.BaseStep, key: str, compile: Callable[[], str] | None) -> str:
        """Return the call of a step that does something to each piece, perhaps told by `it`."""
        pieces = self.pieces(step, key, [getattr(step, key)])
        with self.scope.binding("it", pieces.type.piece):
            function = f", function(it) return {compile()} end" if compile else ""
        return f"plan:{key}({pieces.code}{function})"

    def _number(self, step: model.BaseStep, key: str) -> str:
        return Expression(getattr(step, key), step.at(key), self.scope).number()

    def _turn(self, step: model.Rotate) -> str:
        if step.by is None:
            return self._number(step, "to")
        return f"it.turn + ({self._number(step, 'by')})"

    def _state(self, step: model.Switch) -> str:
        word, names = str(step.to), self.scope.names
        states = [item.id for item in self.scope.game.items() if item.states]
        if word in states and word not in names:
            return string(word)
        if word.isidentifier() and word not in names and closest(word, states):
            message = f"there is no state {quoted(word)}"
            raise InputError(message, step.at("to"), suggest(word, states))
        return unbracketed(Expression(word, step.at("to"), self.scope).value().code)

    def _switch(self, step: model.Switch) -> str:
        pieces = self.pieces(step, "switch", [step.switch])
        if not any(i.states for one in self.scope.components_of(pieces.type) for i in one.items):
            remedy = 'give their component "states: all", or "states: <field>"'
            raise InputError("these pieces have no states", step.at("switch"), remedy)
        return self._each_piece(step, "switch", partial(self._state, step) if step.to else None)

    def _set(self, step: model.SetCounter) -> str:
        name, seat = Expression(step.counter, step.at("set"), self.scope).counter()
        arguments = [string(name), seat, self.by_players(step, "be", step.be, Expression.number)]
        is_shown = self.scope.game.counters[name].position is not None
        if is_shown and self.scope.piece_reads and not step.reveal:
            self._watch_reads()
            arguments.append("true")
        return f"Counters.set(plan, {', '.join(arguments)})"

    def _show_score(self, step: model.ShowScore) -> str:
        if not self.scope.setup.score:
            raise InputError("this game has no score", step.at("score"), 'add rows under "score"')
        return f"plan:afterwards({{ score = {string(step.score)} }})"

    def _offered(self, step: model.Choose) -> Term:
        try:
            return self._things(step, "from", step.source)
        except InputError as error:
            words, known = step.source, (*self.scope.game.components, *self.scope.game.places)
            if len(words) < 2 or any(closest(w, known) or "." in w or "(" in w for w in words):
                raise
            remedy = f'to offer these as words, write from: "{list(words)}"'
            raise InputError.of([error.diagnostics[0]._replace(help=remedy)]) from None

    def _choose(self, step: model.Choose) -> str:
        if self._retries:
            remedy = 'put it before or after the "retry"'
            raise InputError('a "retry" cannot hold a "choose"', step.at("choose"), remedy)
        self.scope.parts.add("choices")
        self.scope.fields_read |= _SHOWN_FIELDS
        who = self._seats(step, "who", step.who) if step.who else self.scope.seat_in_view()
        if not who:
            remedy = 'add "who: first_player", or "who: seats"'
            raise InputError("nobody is asked to make this choice", step.at(), remedy)
        self.scope.uses_player |= who is self.scope.pressed.get("player")
        is_many, is_one = who.type.kind != "seat", step.choose == "1"
        entries: dict[str, object] = {"who": Code(unbracketed(who.code)), "name": step.name}

        # If what pieces say decides who is asked, their names could give those pieces away.
        entries["isSecret"] = self.scope.piece_reads > 0 or None

        def of_seat(code: str, before: str = "") -> Code:
            return Code(f"function({before}{seat}) return {code} end")

        # One who chooses for the seat in view, as a thief does, leaves that name alone.
        keeps_seat = not is_many and "seat" in self.scope.names
        with self.scope.binding("chooser" if keeps_seat else "seat", SEAT) as seat:
            source = self._offered(step)
            if source.type.kind in SINGLE_VALUES:
                message = f"there is nothing to choose from in {described(source.type)}"
                raise InputError(message, step.at("from"), "write a list, such as range(1, 4)")
            is_spots = source.type.kind == "list" and source.type.member.kind == "spot"
            kind = source.type.innermost.kind
            is_pieces = kind in ("piece", "component", "place", "spot") and not is_spots
            member = source.type.piece if is_pieces else source.type.member
            entries |= {"from": of_seat(unbracketed(source.code)), "isOfPieces": is_pieces or None}
            entries["count"] = of_seat(
                self.by_players(step, "choose", step.choose, Expression.number)
            )
            entries["least"] = step.min and of_seat(self._number(step, "min"))
            entries |= {"isOne": is_one or None, "isMany": is_many or None}
            if step.where:
                with self.scope.binding("it", member):
                    entries["where"] = of_seat(self._condition(step, "where", step.where), "it, ")
            if step.say:
                key, values = self._message(step, step.say)
                entries |= {"say": Code(key), "values": of_seat(values) if values else None}
            if step.do:
                self._define(step, "as", step.name, member if is_one else Type("list", member))
                entries["steps"] = Code(_function(seat, self._block(step.do)))
        all_chosen = member if is_one and not is_many else Type("list", member)
        self._define(step, "as", step.name, all_chosen)
        return f"Choices.ask(plan, {lua_text.literal(entries)})"

    @contextmanager
    def _loop(self, name: str, member: Type) -> Iterator[str]:
        was_in_loop, self.scope.is_in_loop = self.scope.is_in_loop, True
        with self.scope.binding(name, member) as parameter:
            yield parameter
        self.scope.is_in_loop = was_in_loop

    def _each(self, step: model.Each) -> str:
        members = Term("nil", ANY)
        with self.report.catching():
            members = self._things(step, "in", step.members)
            self.scope.check_new_name(step.each, step.at("each"))
            if members.type.kind in SINGLE_VALUES:
                message = f'"each" cannot go through {described(members.type)}'
                raise InputError(message, step.at("in"), "to count, write range(3)")
        # With `where`, or with no members, the steps may never run.
        was_certain, outer, start = self.is_certain, set(self.scope.names), len(self._unsure_names)
        self.is_certain = was_certain and not step.where
        where = "nil"
        if step.where:
            with self.scope.binding(step.each, members.type.member) as name:
                where = f"function({name}) return {self._condition(step, 'where', step.where)} end"
        with self._loop(step.each, members.type.member) as name:
            body = self._block(step.do)
        self.is_certain = was_certain
        # What one round skips must not keep its value from the round before.
        stale = dict.fromkeys(own for own in self._unsure_names[start:] if own not in outer)
        body = "".join(f'plan:let({string(own)}, "")\n' for own in stale) + body
        steps = _function(f"{name}, loopIndex", body)
        return f"plan:each({unbracketed(members.code)}, {where}, {steps})"
