"""Pressing a game's own buttons: each for every seat, and on every kind of piece."""

import random
from collections.abc import Iterator
from typing import Any

from tts_builder.diagnostics import Diagnostic, Report, Span, listed, quoted
from tts_builder.simulator.errors import failure_in
from tts_builder.simulator.invariants import losses
from tts_builder.simulator.running import answer_at_random
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.secrecy import exposures, told_secrets
from tts_builder.simulator.session import Session

_RANDOM_PRESSES = 24
_ASIDE = (0.0, 12.0)  # Where a hand's cards are put down.

_Press = dict[str, str]
_Case = tuple[str, object]  # A button, with a seat or a kind of piece.


class ButtonTrial:
    """What has come of the presses so far, over any number of games."""

    def __init__(self, file: SaveFile, report: Report) -> None:
        self._file, self._report = file, report
        self.unproved = list(file.setup["buttons"]) if file.setup else []
        self._pressed: set[_Case] = set()
        self._faults: dict[str, tuple[_Press, Diagnostic]] = {}
        self._told: set[str] = set()
        self._chance, self._is_sound = random.Random(0), True

    def play(self, session: Session, *, is_thorough: bool = False) -> None:
        """Press what is on offer. If thorough, change the table for buttons that it refuses."""
        if not session.run("return gameButtons ~= nil"):  # An earlier version built this save.
            for name in list(self.unproved):
                self._press(session, {"name": name})
            self.unproved = []
            return
        self._count(session)
        self._cover(session)
        for stir in (self._play_on, _make_gaps, _play_hands) if is_thorough else ():
            if self._is_sound and self._waiting():
                stir(session)
                self._cover(session)

    def open_with(self, session: Session, name: str) -> None:
        """Make a button the first press of a game: another may show the secret that it tells."""
        offers = [press for press in session.call("gameButtons") or [] if press["name"] == name]
        if offers and self._is_sound:
            self._press(session, offers[0])

    def _waiting(self) -> set[str]:
        return {*self.unproved} - {*self._faults}

    def _play_on(self, session: Session) -> None:
        """Press at random, for the buttons that come only later in a game."""
        for _ in range(_RANDOM_PRESSES):
            offers = self._is_sound and self._waiting() and session.call("gameButtons")
            if not offers:
                return
            wanted = [press for press in offers if press["name"] in self._waiting()]
            if not (wanted and self._press(session, self._chance.choice(wanted))):
                self._press(session, self._chance.choice(offers))

    def _cover(self, session: Session) -> None:
        tried = {case for case in self._pressed if case[0] not in self._waiting()}
        is_changed, last = True, ""
        while is_changed and self._is_sound:
            is_changed = False
            for press in session.call("gameButtons") or []:
                if not tried.issuperset(cases := [*self._cases(press)]):
                    tried.update(cases)
                    self._pressed.update(cases)
                    if is_changed := self._press(session, press):
                        last = press["name"]
                        break
        if last:
            self._inspect(session, f"the buttons up to {quoted(last)}")

    def _cases(self, press: _Press) -> Iterator[_Case]:
        """Items are of one kind if the same fields are empty, or numbers, or text."""
        yield press["name"], press["player"]
        name, _, item = press.get("item", "").partition("/")
        if self._file.setup and (component := self._file.setup["components"].get(name)):
            fields = component["items"][item]["fields"].values()
            yield press["name"], (name, *(value != "" and type(value) for value in fields))

    def conclude(self) -> None:
        for name, (press, fault) in self._faults.items():
            on = f" on {press['item']}" if "item" in press else ""
            how = "can never work" if name in self.unproved else f"fails for {press['player']}{on}"
            remedy = 'mend the step, or let a "need" refuse this case in the game\'s own words'
            message = f"the button {quoted(name)} {how}: {fault.message}"
            self._report.warning(message, fault.span, remedy)
        if refused := [quoted(name) for name in self.unproved if name not in self._faults]:
            self._report.note(f"no table that was tried lets {listed(refused, 'or')} be pressed")

    def _press(self, session: Session, press: _Press) -> bool:
        """Return whether it worked."""
        name = press["name"]
        session.call("playButton", press)
        status = answer_at_random(session.call, session.settle, self._chance)
        if status.get("problem"):
            if (status.get("refusal") or {}).get("kind") == "fault":
                self._faults.setdefault(name, (press, self._failure(status)))
            return False
        self._tell(*told_secrets(status, self._file))
        if name in self.unproved:
            self.unproved.remove(name)
            self._inspect(session, f"the button {quoted(name)}")
        return True

    def _inspect(self, session: Session, after: str) -> None:
        table = session.table()
        self._tell(*exposures(table))
        if self._is_sound and (loss := next(losses(table), None)):
            self._report.error(f"after {after}, {loss.message}", Span(self._file.name), loss.help)
            self._is_sound = False
        self._count(session)

    def _count(self, session: Session) -> None:
        if session.run("return gameScores ~= nil") and (score := session.call("gameScores")).get(
            "problem"
        ):
            fault = self._failure(score)
            message = f"the score cannot be worked out: {fault.message}"
            remedy = "players can leave any place empty, so test for that: x.value if x else 0"
            self._tell(Diagnostic("error", message, fault.span, remedy, f"score: {fault.span}"))

    def _failure(self, status: dict[str, Any]) -> Diagnostic:
        return failure_in(str(status["problem"]), str(self._file.data.get("LuaScript")))

    def _tell(self, *found: Diagnostic) -> None:
        self._told.update(one.cause for one in self._report.diagnostics)
        for one in found:
            if one.cause not in self._told:
                self._told.add(one.cause)
                self._report.add(one)


def _make_gaps(session: Session) -> None:
    """Take the top card of each shared place into a hand, as players do."""
    table = session.table()
    components = table.file.setup["components"] if table.file.setup else {}
    tops = {
        piece.place: piece
        for piece in sorted(table.in_play, key=lambda piece: piece.top)
        if piece.place and not (piece.seat or piece.locked or piece.is_bagged)
        if components[piece.component]["kind"] == "card"
    }
    for piece in tops.values():
        session.draw(piece, table.players[0])


def _play_hands(session: Session) -> None:
    for piece in session.table().in_play:
        if piece.hand:
            session.move(piece, _ASIDE)
