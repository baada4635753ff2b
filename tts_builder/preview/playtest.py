"""Games that are being played in the Table tab.

The page sends all its moves every time, and the simulator is seeded. So a game outlasts an edit
and a reload, and Undo is the same request with one move less.
"""

import contextlib
import threading
from collections.abc import Iterator
from typing import Annotated, Any, Literal, assert_never

from pydantic import BaseModel, ConfigDict, Field

from tts_builder.diagnostics import Diagnostic, InputError, Report, counted
from tts_builder.preview.problems import described, surviving
from tts_builder.preview.seat_page import SeatPage, piece_id
from tts_builder.preview.table import DraftTable
from tts_builder.saves.stamp import LARGEST_SEED
from tts_builder.simulator.errors import NotModelledError, ScriptError
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.live import GLOBAL, LiveSession
from tts_builder.simulator.running import LOAD_SECONDS
from tts_builder.simulator.screen_layout import SCREEN, excess, overflows, tighten
from tts_builder.source.files import naming_files_of

SPECTATOR = "Grey"
_MAX_KEPT = 3
_MOVE_SECONDS = 30  # Of game time. A script that is busy for longer has a timer that never stops.
_MAX_ERRORS_A_MOVE = 3

_OnPieces = Literal["move", "take", "put", "pick", "flip", "rotate", "randomize", "draw", "state"]
_OnControls = Literal[
    "buttons", "inputs", "menu", "hotkey", "xml", "confirm", "cancel", "choose", "chat"
]
_Pixels = Annotated[float, Field(ge=100, le=50_000)]
_Coordinate = Annotated[float, Field(gt=-1000, lt=1000)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class TableMove(_Data):
    do: _OnPieces | _OnControls
    seat: str
    piece: str = ""
    others: tuple[str, ...] = ()
    at: tuple[_Coordinate, _Coordinate] = (0, 0)  # As the page has it: y runs towards the south.
    number: Annotated[int, Field(ge=-360, le=100_000)] = 0
    name: str = ""
    text: str | None = None
    alt: bool = False


class Opening(_Data):
    players: Annotated[int, Field(ge=0, le=100)]
    seed: Annotated[int, Field(ge=-LARGEST_SEED, le=LARGEST_SEED)] = 1
    options: dict[str, str] = {}
    is_set_up: bool = True


class TableRequest(_Data):
    lang: str = ""
    opening: Opening
    moves: list[TableMove] = []
    seat: str = ""
    opened: str = ""
    room: tuple[_Pixels, _Pixels] = SCREEN  # In which the page could show the XML UI legibly.


class Playtest:
    def __init__(self, draft: DraftTable, opening: Opening) -> None:
        self.draft, self.opening = draft, opening
        self.moves: list[TableMove] = []
        self.faults: list[Diagnostic] = []
        self._effects_before, self._is_judged = 0, False
        self.session = LiveSession(draft.file, players=opening.players, seed=opening.seed)
        with self._noting_faults():
            if self.session.load_error:
                raise self.session.load_error
            self.session.settle(LOAD_SECONDS)
            if opening.is_set_up and draft.file.setup:
                self.session.begin(opening.seed, opening.options)
                if problem := self.session.problem():
                    raise problem
        self._judge_setup()

    def _judge_setup(self) -> None:
        """Check the table when it has first been set up, which may wait for players' choices."""
        if not self._is_judged and self.session.status().get("phase") == "ready":
            self._is_judged = True
            self.faults += check_table(self.session.table())

    @contextlib.contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """As in the game, a script's error ends what it was doing, and the table goes on."""
        try:
            yield
        except (ScriptError, NotModelledError) as error:
            self.faults += error.diagnostics

    def catch_up(self, moves: list[TableMove]) -> None:
        """Make those that are still to be made. One that cannot be raises `InputError`."""
        for move in moves[len(self.moves) :]:
            self._play(move)

    def _play(self, move: TableMove) -> None:
        self.faults, self._effects_before = [], len(self.session.effects)
        with self._noting_faults():
            self._make(move)
        for _ in range(_MAX_ERRORS_A_MOVE):
            with self._noting_faults():
                self.session.settle(_MOVE_SECONDS)
                break
        self._judge_setup()
        self.moves.append(move)

    def _guid(self, piece: str) -> str:
        guid = piece.partition(":")[0]
        if piece and piece_id(guid, self.session.identity(guid)) != piece:
            raise InputError("that piece has gone")
        return guid or GLOBAL

    def _make(self, move: TableMove) -> None:
        session, seat, at = self.session, move.seat, (move.at[0], -move.at[1])
        if seat not in session.seated:
            raise InputError("a spectator only looks on: choose a seat")
        guid, others = self._guid(move.piece), [*map(self._guid, move.others)]
        match move.do:
            case "move" | "take":
                session.drop(guid, at, seat, is_whole=move.do == "move")
            case "put":
                moved = guid if move.alt else session.take(guid, at, seat)
                session.merge(moved, others[0] if others else "", seat)
            case "pick":
                session.take_out(guid, move.name, at, seat)
            case "flip":
                session.flip(guid, seat)
            case "rotate":
                session.rotate(guid, move.number, seat)
            case "randomize":
                session.randomize(guid, seat)
            case "draw":
                session.draw(guid, seat)
            case "state":
                session.set_state(guid, move.number, seat)
            case "buttons" | "inputs" | "menu":
                detail = (move.text or "") if move.do == "inputs" else move.alt
                session.use(guid, move.do, move.number, seat, detail)
            case "hotkey":
                if move.piece:
                    session.hover(guid, seat)
                session.press(move.name, seat)
            case "xml":
                session.operate(move.name, seat, move.text or "", move.number)
            case "confirm" | "cancel":
                session.answer(seat, move.do == "confirm", move.text)
            case "choose":
                session.choose_in_hand(others, seat)
            case "chat":
                session.chat(move.text or "", seat)
            case _:
                assert_never(move.do)

    def shown(self, request: TableRequest, report: Report) -> dict[str, Any]:
        session = self.session
        seats = [*session.seated, SPECTATOR]
        seat = request.seat if request.seat in seats else seats[0]
        report.add(*self.faults, *(session.faulty_step() if self.moves else ()))
        # The page does pull a piece to a snap point.
        report.add(*(found for found in session.warnings if "snapping" not in found.cause))
        screens = session.screens(seat)
        roots = screens.get(GLOBAL, [])
        report.add(*overflows(roots))
        beyond = [max(reaches) for reaches in zip((0, 0, 0, 0), *map(excess, roots), strict=True)]
        size = SCREEN if any(beyond) else tighten(roots, request.room)
        calls = session.effects[self._effects_before :] if self.moves else []
        lit = {guid: call == "highlightOn" for call, guid in calls if call.startswith("highlight")}
        page = SeatPage(self.draft, session.view(seat), screens, seat).data(request.opened, lit)
        screen = {"beyond": beyond, "screenSize": size}
        return page | screen | {"seat": seat, "seats": seats, "title": self._title()}

    def _title(self) -> str:
        seated, opening = self.session.seated, self.opening
        title = f"{counted(len(seated), 'player')} ({', '.join(seated)})"
        if self.moves or not (opening.is_set_up and self.draft.file.setup):
            return f"{title}, after {counted(len(self.moves), 'move')}"
        chosen = "".join(f", {name}={value}" for name, value in opening.options.items())
        return f"Seed {opening.seed}, {title}{chosen}"


class Playtests:
    """The latest few, so that the next move need not wait for all the others to be made again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: list[Playtest] = []

    def sprite(self, key: str, px_per_unit: float) -> tuple[bytes, str] | None:
        pictures = (one.draft.sprites.picture(key, px_per_unit) for one in self._kept)
        return next(filter(None, pictures), None)

    def answer(self, draft: DraftTable, request: TableRequest) -> dict[str, Any]:
        report, view, made, refused = Report(), None, len(request.moves), ""
        folders = draft.project.files.folders
        with (
            self._lock,
            surviving(report),
            naming_files_of(folders, report) as in_game,
            draft.naming_scripts(in_game) as named,
        ):
            playtest = self._before(draft, request.opening, request.moves)
            try:
                playtest.catch_up(request.moves)
            except InputError as error:
                made, refused = len(playtest.moves), error.diagnostics[0].message
                self._kept = [
                    one for one in self._kept if one is not playtest
                ]  # It may have begun the move.
                playtest = self._before(draft, request.opening, request.moves[:made])
                playtest.catch_up(request.moves[:made])
            view = playtest.shown(request, named)
        problems = described(report.diagnostics)
        return {"view": view, "made": made, "refused": refused, "problems": problems}

    def _before(self, draft: DraftTable, opening: Opening, moves: list[TableMove]) -> Playtest:
        """Return a game that has made none but the first of `moves`, and keep it."""
        alike = (one for one in self._kept if one.draft is draft and one.opening == opening)
        found = next((one for one in alike if one.moves == moves[: len(one.moves)]), None)
        found = found or Playtest(draft, opening)
        self._kept = [found, *(one for one in self._kept if one is not found)][:_MAX_KEPT]
        return found
