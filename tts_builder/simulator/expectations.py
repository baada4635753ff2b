"""A game's `expect` lines, judged on the simulated table. These classes are their vocabulary."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, Self

from tts_builder.diagnostics import Diagnostic, InputError, Span, quoted, suggest
from tts_builder.saves.stamp import StampExpectation
from tts_builder.simulator.pieces import Piece
from tts_builder.simulator.table import Table
from tts_builder.templating import evaluate, tester

_MAX_TESTS = 200_000
_DEEPEST_TESTS = 8
_COMPARISON = re.compile(r"([\w.]+(?:\([^()]*\)[\w.]*)*) *(?:==|!=|<=?|>=?| in )")
_FINDERS = {"above": Table.on, "below": Table.under, "neighbours": Table.neighbours}
_PIECE_NAMES = {"held_by": "hand", "x": "x_mm", "y": "y_mm"} | {
    name: name
    for name in (
        "component",
        "id",
        "name",
        "face",
        "locked",
        "value",
        "place",
        "spot",
        "seat",
        "angle",
        "hidden_from",
    )
}


def judge(table: Table, expectations: Sequence[StampExpectation]) -> Iterator[Diagnostic]:
    scene = _Scene(table)
    for expectation in expectations:
        file, _, line = expectation["where"].rpartition(":")
        is_placed = file and line.isdecimal() and len(line) < 9
        span = Span(file, int(line)) if is_placed else Span(expectation["where"])
        try:
            yield from scene.faults(expectation["test"], span)
        except InputError as error:
            yield from error.diagnostics


def _as_setup_reads_it(option: str) -> str | int | bool:
    if option.isdecimal() and len(option) < 16:
        return int(option)
    return {"yes": True, "no": False}.get(option, option)


class _Scene:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.span: Span | None = None
        self.components, self.places = table.component_names, table.place_names
        self.counterexample: object = None
        self._subjects: list[object] = []
        self._tests = 0
        seats = _Seats(self, [_Seat(self, color) for color in table.players])
        self.names: dict[str, Any] = {
            "table": _Pieces(self, table.in_play),
            "leftovers": _Pieces(self, table.leftovers),
            "places": _Places(self),
            "seats": seats,
            "players": len(table.players),
            "options": _options_of(table),
            "first_player": next((seat for seat in seats if seat == table.first_player), None),
        }

    def faults(self, test: str, span: Span) -> list[Diagnostic]:
        self.span, self.counterexample, self._tests = span, None, 0
        if evaluate(test, self.names, span):
            return []
        message = f"this is not true after setup: {test}{self._explanation(test)}"
        return [Diagnostic("error", message, span, cause=f"expect {span} {test}")]

    def verdicts(self, subjects: Iterable[object], test: str) -> Iterator[bool]:
        """Yield for each subject whether it passes."""
        outer = {"outer": self._subjects[-1]} if self._subjects else {}
        passes = None
        for subject in subjects:
            self._tests += 1
            if self._tests > _MAX_TESTS or len(self._subjects) >= _DEEPEST_TESTS:
                message = "this expectation asks for too much"
                raise InputError(message, self.span, "nest fewer tests")
            passes = passes or tester(test, self.names | outer, "it", self.span)
            self._subjects.append(subject)
            try:
                verdict = passes(subject)
            finally:
                self._subjects.pop()
            yield verdict

    def _explanation(self, test: str) -> str:
        if self.counterexample is not None:
            return f" (it fails for {self.counterexample})"
        values = []
        for subject in dict.fromkeys(_COMPARISON.findall(test)):
            try:
                values.append(f"{subject} is {evaluate(subject, self.names, self.span)!r}")
            except InputError:
                continue
        return f" ({'; '.join(values)})" if values else ""


class _Group:
    def __init__(self, scene: _Scene, members: Sequence[Any]) -> None:
        self._scene, self._members = scene, members

    def _view(self, member: Any) -> Any:
        return member

    def __iter__(self) -> Iterator[Any]:
        return map(self._view, self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, key: int | str) -> Any:
        if isinstance(key, str):
            return self._named(key)
        if not -len(self) <= key < len(self):
            message = f"there is no number {key} among {len(self)}"
            raise InputError(message, self._scene.span, "numbers start at 0")
        return self._view(self._members[key])

    def __getattr__(self, name: str) -> Any:
        try:
            found = vars(self)[name] = self._named(name)  # Next time it is an ordinary attribute.
        except KeyError:
            raise AttributeError(name) from None
        return found

    def _named(self, name: str) -> Any:
        raise KeyError(name)

    def __repr__(self) -> str:
        return repr(list(self)[:12])

    @property
    def count(self) -> int:
        return len(self)

    def where(self, test: str = "", /, **wanted: object) -> Self:
        for name in wanted if self._members else ():
            if not any(hasattr(view, name) for view in self):
                remedy = suggest(name, [known for known in dir(self[0]) if known[0] != "_"])
                raise InputError(f"there is no field {quoted(name)}", self._scene.span, remedy)
        kept = self._members
        for name, value in wanted.items():
            kept = [member for member in kept if _read(self._view(member), name) == value]
        if test:
            kept = list(compress(kept, self._scene.verdicts(map(self._view, kept), test)))
        return type(self)(self._scene, kept)

    def all(self, test: str) -> bool:
        judged = zip(self._members, self._scene.verdicts(self, test), strict=True)
        failing = next((self._view(member) for member, passes in judged if not passes), None)
        self._scene.counterexample = failing
        return failing is None

    def any(self, test: str) -> bool:
        return any(self._scene.verdicts(self, test))


def _read(view: object, name: str) -> Any:
    """The names come from a stranger's save, so private ones stay out of reach."""
    return None if name.startswith("_") else getattr(view, name, None)


class _Pieces(_Group):
    def _view(self, member: Piece) -> "_Piece":
        return _Piece(self._scene, member)

    def _named(self, name: str) -> "_Pieces":
        if name not in self._scene.components:
            raise KeyError(name)
        return _Pieces(self._scene, [piece for piece in self._members if piece.component == name])

    def __dir__(self) -> list[str]:
        return [*self._scene.components, *dir(type(self))]

    @property
    def ids(self) -> list[str]:
        return [piece.id for piece in self._members]

    @property
    def kinds(self) -> int:
        return len({(piece.component, piece.id) for piece in self._members})

    @property
    def faces(self) -> list[str]:
        return [piece.face for piece in self._members]

    @property
    def bottom(self) -> Any:
        return self[0]

    @property
    def top(self) -> Any:
        return self[-1]

    def values(self, name: str) -> list[Any]:
        self.where(**{name: None})  # Refuses a name that no piece has.
        return [_read(view, name) for view in self]

    def sum(self, name: str) -> float:
        return float(total) if (total := sum(v or 0 for v in self.values(name))) % 1 else int(total)


class _Places(Mapping[str, _Pieces]):
    """Expectations name few of a game's places, so each is searched only when asked for."""

    def __init__(self, scene: _Scene) -> None:
        self._scene = scene

    def __getitem__(self, name: str) -> _Pieces:
        if name not in self._scene.places:
            raise KeyError(name)
        return _Pieces(self._scene, self._scene.table.at(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._scene.places)

    def __len__(self) -> int:
        return len(self._scene.places)


class _Piece:
    def __init__(self, scene: _Scene, piece: Piece) -> None:
        self._scene, self._piece = scene, piece

    def __getattr__(self, name: str) -> Any:
        piece = self._piece
        if name in piece.fields:
            return piece.fields[name]
        if name in _PIECE_NAMES:
            value = getattr(piece, _PIECE_NAMES[name])
            return round(value, 1) if name in ("x", "y") else value
        if name not in _FINDERS:
            raise AttributeError(name)
        return _Pieces(self._scene, _FINDERS[name](self._scene.table, piece))

    def __dir__(self) -> list[str]:
        return [*self._piece.fields, *_PIECE_NAMES, *_FINDERS]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Piece) and other._piece is self._piece

    def __hash__(self) -> int:
        return id(self._piece)

    def __repr__(self) -> str:
        piece = self._piece
        return f"{piece.component}/{piece.id}" + (f" at {piece.place}" if piece.place else "")


class _Seats(_Group):
    def _named(self, name: str) -> "_Seat":
        seat: _Seat = {seat.color: seat for seat in self._members}[name]
        return seat

    def __dir__(self) -> list[str]:
        return [*(seat.color for seat in self._members), *dir(type(self))]


class _Seat:
    def __init__(self, scene: _Scene, color: str) -> None:
        self._scene, self.color = scene, color

    @cached_property
    def pieces(self) -> _Pieces:
        in_play = self._scene.table.in_play
        return _Pieces(self._scene, [piece for piece in in_play if piece.body.seat == self.color])

    @property
    def hand(self) -> _Pieces:
        return _Pieces(self._scene, self._scene.table.hand(self.color))

    def __getattr__(self, name: str) -> _Pieces:
        if name not in self._scene.places:
            raise AttributeError(name)
        return _Pieces(self._scene, self._scene.table.at(name, self.color))

    def __dir__(self) -> list[str]:
        return ["color", "hand", "pieces", *self._scene.places]

    def __eq__(self, other: object) -> bool:
        return self.color == (other.color if isinstance(other, _Seat) else other)

    def __hash__(self) -> int:
        return hash(self.color)

    def __repr__(self) -> str:
        return self.color


def _options_of(table: Table) -> dict[str, Any]:
    """A set is the list of its chosen members, and an option of the seats a table by colour."""
    options: dict[str, Any] = {}
    for name, value in table.options.items():
        group, _, part = name.partition(".")
        if part in table.file.seats:
            options.setdefault(group, {})[part] = _as_setup_reads_it(value)
        elif part:
            options.setdefault(group, []).extend([_as_setup_reads_it(part)] * (value == "yes"))
        options[name] = _as_setup_reads_it(value)
    return options
