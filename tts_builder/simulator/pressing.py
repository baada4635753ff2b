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

_MOST_PRESSES, _RANDOM_PRESSES = 300, 40
_ASIDE = (0.0, 12.0)  # Where a hand's cards are put down.

_Press = dict[str, str]


class ButtonTrial:
    """What has come of the presses so far, over any number of games."""

    def __init__(self, file: SaveFile, report: Report) -> None:
        self._file, self._report = file, report
        self.unproved = list(file.setup["buttons"]) if file.setup else []
        self._worked: set[tuple[str, str]] = set()  # A button, with a seat or an item.
        self._faults: dict[str, tuple[_Press, Diagnostic]] = {}
        self._told: set[str] = set()
        self._chance, self._presses = random.Random(0), 0

    def play(self, session: Session) -> None:
        """Press what is on offer, also once other presses and players have changed the table."""
        if not session.run("return gameButtons ~= nil"):  # An earlier version built this save.
            self._play_plainly(session)
            return
        self._count(session)
        is_sound = self._cover(session)
        for stir in (_make_gaps, _play_hands, self._play_on):
            if is_sound and self.unproved:
                stir(session)
                is_sound = self._cover(session)

    def _play_on(self, session: Session) -> None:
        """Press at random, for the buttons that come only later in a game."""
        for _ in range(_RANDOM_PRESSES):
            offers = session.call("gameButtons") if {*self.unproved} - {*self._faults} else None
            if not offers or not self._press(session, self._chance.choice(offers)):
                return

    def _cover(self, session: Session) -> bool:
        tried = set(self._worked)
        while self._presses < _MOST_PRESSES and (press := self._next(session, tried)):
            tried.update(_cases(press))
            if not self._press(session, press):
                return False
        return True

    def conclude(self) -> None:
        for name, (press, fault) in self._faults.items():
            on = f" on {press['item']}" if "item" in press else ""
            how = "can never work" if name in self.unproved else f"fails for {press['player']}{on}"
            remedy = 'mend the step, or let a "need" refuse this case in the game\'s own words'
            message = f"the button {quoted(name)} {how}: {fault.message}"
            self._report.warning(message, fault.span, remedy)
        if refused := [quoted(name) for name in self.unproved if name not in self._faults]:
            self._report.note(f"no table that was tried lets {listed(refused, 'or')} be pressed")

    def _play_plainly(self, session: Session) -> None:
        names, self.unproved = self.unproved, []
        all(self._press(session, {"name": name}) for name in names)

    def _next(self, session: Session, tried: set[tuple[str, str]]) -> _Press | None:
        offers: list[_Press] = session.call("gameButtons") or []
        return next((press for press in offers if not tried.issuperset(_cases(press))), None)

    def _press(self, session: Session, press: _Press) -> bool:
        """Return whether the table is still sound."""
        self._presses += 1
        name = press["name"]
        session.call("playButton", press)
        status = answer_at_random(session.call, session.settle, self._chance)
        if status.get("problem"):
            if (status.get("refusal") or {}).get("kind") == "fault":
                self._faults.setdefault(name, (press, self._failure(status)))
            return True
        self._worked.update(_cases(press))
        self.unproved = [other for other in self.unproved if other != name]
        table = session.table()
        self._tell(*exposures(table), *told_secrets(status, self._file))
        for loss in losses(table):
            message = f"after the button {quoted(name)}, {loss.message}"
            self._report.error(message, Span(self._file.name), loss.help)
            return False
        self._count(session)
        return True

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


def _cases(press: _Press) -> Iterator[tuple[str, str]]:
    return ((press["name"], press[key]) for key in ("player", "item") if key in press)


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
