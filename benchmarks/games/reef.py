"""Reef by its rulebook. Players pick cards at random, and place coral with a little thought."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random

from benchmarks.games.hands import NoHands, Point
from tts_builder import Piece, Table

COLORS = {"Y": "yellow", "B": "blue", "O": "orange", "P": "purple"}
TALLEST, HAND_LIMIT, SPACE_MM = 4, 4, 36
Board = list[list[str]]  # 16 stacks in reading order, each from the bottom.


@cache
def placements(pattern: str) -> list[list[tuple[int, str]]]:
    """Return each way to lay a pattern on a board, as spaces with what is asked of them."""
    rows, found = [row.split() for row in pattern.split("/")], []
    for _ in range(4):
        rows = [list(row) for row in zip(*reversed(rows), strict=True)]
        cells = [(4 * y + x, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
        for top in range(5 - len(rows)):
            for left in range(5 - len(rows[0])):
                laid = [(4 * top + left + space, cell) for space, cell in cells if cell != "."]
                found += [laid] if laid not in found else []
    return found


def fits(stack: list[str], cell: str) -> bool:
    if not stack or stack[-1] != COLORS[cell[0]]:
        return False
    return len(stack) >= int(cell[1]) if "+" in cell else cell[1:] in ("", str(len(stack)))


def count_matches(board: Board, pattern: str) -> int:
    cells = set(pattern.split()) - {".", "/"}
    met = (
        (space, cell) for space, stack in enumerate(board) for cell in cells if fits(stack, cell)
    )
    return _most_matches(pattern, frozenset(met))


@cache
def _most_matches(pattern: str, met: frozenset[tuple[int, str]]) -> int:
    def most(left: list[set[int]]) -> int:
        if not left:
            return 0
        apart = [other for other in left[1:] if not other & left[0]]
        return max(1 + most(apart), most(left[1:]) if len(apart) < len(left) - 1 else 0)

    return most([{space for space, _ in one} for one in placements(pattern) if met.issuperset(one)])


@dataclass
class Diver:
    color: str
    centre: Point  # Of the board.
    hand: list[Piece]
    board: Board
    reserve: Counter[str]
    points: int

    def space_at(self, space: int) -> Point:
        return self.beside(SPACE_MM * (space % 4 - 1.5), SPACE_MM * (space // 4 - 1.5))

    def beside(self, right: float, nearer: float) -> Point:
        sign = 1 if self.centre[1] > 0 else -1
        return self.centre[0] + sign * right, self.centre[1] + sign * nearer


class ReefGame:
    def __init__(self, table: Table, chance: Random, hands: NoHands) -> None:
        self.chance, self.hands = chance, hands
        self.is_summary = table.options["rules"] == "summary"
        first = table.players.index(str(table.first_player))
        order = table.players[first:] + table.players[:first]
        self.seats = [self._diver(table, color) for color in order]
        self.deck, self.display = table.at("deck"), table.at("display")
        self.deck_at = self.deck[0].x_mm, self.deck[0].y_mm
        self.tokens = Counter[str]()  # On each card of the display.
        self.supply = Counter(piece.id for piece in table.at("supply"))
        self.paid: list[tuple[str, str, int]] = []  # A seat, a kind of card, and its points.
        self.rounds = 0

    @staticmethod
    def _diver(table: Table, color: str) -> Diver:
        (board,) = table.pieces("player_boards", seat=color)
        reserve = Counter(piece.id for piece in table.at("reserve", color))
        points = len(table.pieces("points", seat=color))
        seat = Diver(color, (board.x_mm, board.y_mm), table.hand(color), [], reserve, points)
        coral = {(round(one.x_mm), round(one.y_mm)): one.id for one in table.on(board, "coral")}
        for x, y in map(seat.space_at, range(16)):
            seat.board.append([coral[at]] if (at := (round(x), round(y))) in coral else [])
        return seat

    @property
    def is_last_round(self) -> bool:
        return not self.deck or 0 in self.supply.values()

    def play_round(self) -> None:
        self.rounds += 1
        for seat in self.seats:
            may_take = self.display and len(seat.hand) < HAND_LIMIT
            if may_take and self.chance.random() > len(seat.hand) / HAND_LIMIT:
                self._take(seat)
            elif seat.hand:
                self._play(seat, self.chance.choice(seat.hand))

    def finish(self) -> None:
        for seat in self.seats:
            while self.is_summary and seat.hand and self.chance.random() < 0.8:
                self._play(seat, seat.hand[0])
            for card in [] if self.is_summary else seat.hand:
                matches = count_matches(seat.board, card.fields["pattern"])
                seat.points += min(matches, 1) * card.fields["points"]
            seat.hand = []
            self.hands.press("finish", seat.color, answer=True)

    def totals(self) -> dict[str, int]:
        return {seat.color: seat.points for seat in self.seats}

    def winners(self) -> list[str]:
        most = max(self.totals().values())
        return [seat.color for seat in self.seats if seat.points == most]

    def holdings(self) -> list[tuple[str, str]]:
        return [(color, kind) for color, kind, _ in self.paid]

    def _take(self, seat: Diver) -> None:
        if self.deck and (self.is_summary or seat.points) and self.chance.random() < 0.2:
            card = self.deck.pop()
            guid = self.hands.find("Deck", self.deck_at, 20) or self._guid(card)
            if not self.is_summary:
                seat.points -= 1
                self.tokens[min(self.display, key=lambda one: one.fields["points"]).id] += 1
        else:
            card = self.chance.choice(self.display)
            guid, index = self._guid(card), self.display.index(card)
            seat.points += self.tokens.pop(card.id, 0)
            self.display[index : index + 1] = [self.deck.pop()] if self.deck else []
            if self.is_summary and self.display:
                self.tokens[self.display[0].id] += 1
        seat.hand.append(card)
        self.hands.press("take_card", seat.color, guid)

    def _guid(self, card: Piece) -> str:
        return self.hands.find(f"cards/{card.id}")

    def _play(self, seat: Diver, card: Piece) -> None:
        self.hands.press("play_card", seat.color, self._guid(card))
        for color in (card.fields["first"], card.fields["second"]):
            if self.supply[color]:
                self.supply[color] -= 1
                seat.reserve[color] += 1
        shown = [COLORS[letter] for letter in card.fields["pattern"] if letter in COLORS]
        for color in shown if self.is_summary else list(seat.reserve.elements()):
            if seat.reserve[color]:
                self._place(seat, color)
        self.score(seat, card)

    def _place(self, seat: Diver, color: str) -> None:
        def promise(space: int) -> float:
            seat.board[space].append(color)
            worth = sum(self._worth(seat, card) for card in seat.hand)
            seat.board[space].pop()
            return worth + self.chance.random()

        if spaces := [space for space in range(16) if len(seat.board[space]) < TALLEST]:
            space = max(self.chance.sample(spaces, min(len(spaces), 8)), key=promise)
            seat.board[space].append(color)
            seat.reserve[color] -= 1
            piece = self.hands.find(f"coral/{color}", seat.beside(142, -44), 45)
            self.hands.move(piece, seat.space_at(space))

    @staticmethod
    def _worth(seat: Diver, card: Piece) -> int:
        return int(count_matches(seat.board, card.fields["pattern"]) * card.fields["points"])

    def score(self, seat: Diver, card: Piece) -> None:
        self.hands.press("score_card", seat.color, self._guid(card))
        self.paid.append((seat.color, card.fields["creature"], self._worth(seat, card)))
        seat.points += self.paid[-1][2]
        seat.hand.remove(card)
