"""Ruinous by its rulebook. Players act at random.

They carry out the effect of each card, region and tile, but never place a marker by Comet Stair or
Ferry Landing.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from benchmarks.games.hands import NoHands, Point
from tts_builder import Piece, Table

POWER = {3: 2, 4: 3, 5: 0, 6: 2, 7: 1, 8: 1}
ATTACKING, SLIPPING, MOST_CARDS = 3, 5, 8
AREAS = {"White": (505, 250), "Red": (-505, 250), "Green": (-505, -250), "Blue": (505, -250)}
POOL = (487, 8)


@dataclass(eq=False)
class Pilgrim:
    color: str
    die: str
    face: int
    cards: list[Piece]
    tile: int = 0
    wishes: int = 6  # Those that are free.
    fate: int = 0
    shards: int = 0
    wedges: int = 0
    markers: int = 10
    exhausted: list[Piece] = field(default_factory=list)
    bonuses: Counter[str] = field(default_factory=Counter)  # For this turn.

    def holds(self, kind: str) -> int:
        return sum(card.id == kind for card in self.cards)


@dataclass
class Region:
    name: str
    slots: list[int]
    markers: list[Pilgrim] = field(default_factory=list)


def twelfth(piece: Piece) -> float:
    """Return where round the ring a piece lies: tile 0 begins at the west corner."""
    return (math.degrees(math.atan2(piece.x_mm, -piece.y_mm)) + 90) / 30 % 12


class RuinousGame:
    def __init__(self, table: Table, chance: Random, hands: NoHands) -> None:
        self.chance, self.hands = chance, hands
        tiles = table.pieces("wedges") + table.pieces("exclusive_tiles")
        self.tiles = {int(twelfth(tile)): tile for tile in tiles}
        self.piles = {number: table.on(tile, "ego") for number, tile in self.tiles.items()}
        self.start = round(twelfth(table.pieces("start")[0])) % 12
        boards = sorted(table.pieces("boards"), key=lambda board: board.y_mm)
        self.regions = [
            Region(region["name"], list(region["slots"]))
            for board in boards
            for region in board.fields["regions"]
        ]
        self.shards, self.fate = len(table.pieces("shards")), len(table.pieces("fate"))
        self.rounds, self.seats = 0, list[Pilgrim]()
        first = table.players.index(str(table.first_player))
        for color in table.players[first:] + table.players[:first]:
            (die,) = table.pieces("dice", seat=color)
            seat = Pilgrim(color, die.guid, int(die.value or 0), table.at("cards", color))
            self.seats.append(seat)
            self._jump(seat)
            if table.options["opening"] == "expert":
                self._turn_to(seat, chance.randint(3, 8))

    @property
    def is_last_round(self) -> bool:
        return not self.shards or not self.fate

    def play_round(self) -> None:
        self.rounds += 1
        for seat in self.seats:
            self._act(seat)
            self._move(seat)
            self._gain(seat)
            self._resonate(seat)
            seat.bonuses.clear()

    def finish(self) -> None:
        self._press("final_count", self.seats[0])

    def holdings(self) -> list[tuple[str, str]]:
        return [
            (s.color, card.id) for s in self.seats for card in s.cards if card.component == "ego"
        ]

    def totals(self) -> dict[str, int]:
        return {seat.color: self._total(seat) for seat in self.seats}

    @property
    def is_reversed(self) -> bool:
        return any(one.name == "Backward Dial" and len(one.markers) < 3 for one in self.regions)

    def winners(self) -> list[str]:
        totals = self.totals()
        best = (min if self.is_reversed else max)(totals.values())
        return [color for color, total in totals.items() if total == best]

    def _total(self, seat: Pilgrim) -> int:
        total = seat.fate + seat.wedges + seat.shards + sum(c.fields["vp"] for c in seat.cards)
        total += seat.holds("crown_of_pride") * seat.wedges
        if any(region.markers.count(seat) >= 3 for region in self.regions):
            total += 2 * seat.holds("rose_of_devotion")
        for region in self.regions:
            own, counts = region.markers.count(seat), [*map(region.markers.count, self.seats)]
            if region.name != "Sunken Choir" or len(region.markers) == len(region.slots):
                total += sum(
                    v for v, o in zip(region.slots, region.markers, strict=False) if o is seat
                )
            total += {
                "Drifting Terrace": (own == max(counts) > 0) * (1 if counts.count(own) > 1 else 3),
                "Chart Room": bool(own) * (self._ley_lines(seat) // 2),
                "Deep Roots": 2 * own * bool(seat.wedges),
                "Mute Belfry": 0 if own else -2,
            }.get(region.name, 0)
        return int(total)

    def _ley_lines(self, seat: Pilgrim) -> int:
        return sum(seat in region.markers for region in self.regions)

    # Chores.

    def _press(self, name: str, seat: Pilgrim, piece: str = "", answer: object = None) -> None:
        self.hands.press(name, seat.color, piece, answer)

    def _maybe(self, probability: float = 0.5) -> bool:
        return self.chance.random() < probability

    def _jump(self, seat: Pilgrim) -> None:
        taken = [other.tile for other in self.seats if other is not seat]
        seat.tile = self.chance.choice([n for n in sorted(self.tiles) if n not in taken] or taken)
        self.hands.move(seat.die, (self.tiles[seat.tile].x_mm, self.tiles[seat.tile].y_mm))

    def _turn_to(self, seat: Pilgrim, face: int) -> None:
        if face == 11 - seat.face:
            self._press("reverse", seat)
        for _ in range(0 if face == 11 - seat.face else abs(face - seat.face)):
            self._press("shift_up" if face > seat.face else "shift_down", seat)
        seat.face = face

    def _shift(self, seat: Pilgrim) -> None:
        self._turn_to(seat, self.chance.choice([n for n in POWER if abs(n - seat.face) == 1]))

    def _take_wishes(self, seat: Pilgrim, count: int) -> None:
        seat.wishes += count
        for name in ["take_two"] * (count // 2) + ["take_wish"] * (count % 2):
            self._press(name, seat)

    def _pay_wish(self, seat: Pilgrim) -> None:
        seat.wishes -= 1
        self._press("pay_wish", seat)

    def _take_fate(self, seat: Pilgrim) -> None:
        if self.fate:
            self.fate, seat.fate = self.fate - 1, seat.fate + 1
            self._press("take_fate", seat)

    def _drop_fate(self, seat: Pilgrim, to: Point) -> None:
        seat.fate -= 1
        self.hands.move(self.hands.find("fate/fate", AREAS[seat.color], 170), to)

    def _steal(self, thief: Pilgrim, victim: Pilgrim) -> None:
        """The marker is dropped anywhere in the thief's area."""
        x, y = AREAS[thief.color]
        self._drop_fate(
            victim, (x + self.chance.uniform(-160, 160), y + self.chance.uniform(-130, 130))
        )
        thief.fate += 1
        self._take_wishes(victim, 2 * victim.holds("chalice_of_sorrow"))

    def _discard(self, seat: Pilgrim, card: Piece) -> None:
        self._press("discard", seat, card.guid)
        seat.cards.remove(card)
        seat.wishes += card.fields["slots"]
        seat.exhausted = [other for other in seat.exhausted if other is not card]

    def _ready(self, seat: Pilgrim, count: int) -> None:
        for card in seat.exhausted[:count]:
            self._press("exhaust", seat, card.guid)
        del seat.exhausted[:count]

    # The four phases.

    def _act(self, seat: Pilgrim) -> None:
        if seat.shards and len(seat.exhausted) > 1 and self._maybe(0.3):
            area = AREAS[seat.color]
            pile = self.hands.find("Deck", area, 170)
            self._press("use_shard", seat, pile or self.hands.find("shards/soul_shard", area, 170))
            seat.shards, seat.exhausted = seat.shards - 1, []
        for card in list(seat.cards):
            if card not in seat.cards or card in seat.exhausted or not self._maybe(0.3):
                continue
            if card.fields["timing"] == "exhaust":
                self._press("exhaust", seat, card.guid)
                seat.exhausted.append(card)
            elif card.fields["timing"] == "discard":
                self._discard(seat, card)
            self._use(seat, card.id)

    def _use(self, seat: Pilgrim, kind: str) -> None:
        match kind:
            case "reverse":
                self._turn_to(seat, 11 - seat.face)
            case "shift":
                self._shift(seat)
            case "gear_of_will":
                seat.bonuses[self.chance.choice(["power", "move"])] += 1
            case "bullet_of_wrath":
                seat.bonuses.update(attack=1, power=min(seat.wedges, 1))
            case "feather_of_longing":
                seat.bonuses.update(slip=1, move=self.chance.randint(0, 2))
            case "sword_of_courage":
                seat.bonuses["power"] += 2
            case "mirror_of_envy":
                self._take_wishes(seat, 1)
                self._turn_to(seat, self.chance.choice(self.seats).face)
            case "door_of_heartbeats":
                self._jump(seat)
                self._turn_to(seat, self.chance.randint(3, 8))
            case "key_of_curiosity":
                if full := [number for number, pile in self.piles.items() if len(pile) == 2]:
                    self._take_card(seat, self.chance.choice(sorted(full)))

    def _power(self, seat: Pilgrim, tile: int) -> int:
        region = self.regions[tile // 2]
        is_armed = region.name == "Old Armoury" and seat in region.markers
        return POWER[seat.face] + seat.bonuses["power"] + is_armed

    def _step_on(self, seat: Pilgrim) -> bool:
        """Go to the next tile, and return whether that crosses Start."""
        before = seat.tile
        seat.tile = min(self.tiles, key=lambda number: (number - before - 1) % 12)
        return (seat.tile - self.start) % 12 <= (before - self.start) % 12

    def _cross(self, seat: Pilgrim) -> None:
        shard, fate = min(self.shards, 1), min(self.fate, 1)
        self.shards, self.fate = self.shards - shard, self.fate - fate
        seat.shards, seat.fate = seat.shards + shard, seat.fate + fate

    def _after_crossing(self, seat: Pilgrim) -> None:
        self._take_wishes(seat, seat.holds("book_of_retrospect") * self._ley_lines(seat))
        for _ in range(seat.holds("compass_of_resolve") * (self._ley_lines(seat) >= 3)):
            self._take_fate(seat)

    def _move(self, seat: Pilgrim) -> None:
        steps, paid = seat.face + seat.bonuses["move"], 0
        if seat.holds("hourglass_of_patience"):
            steps -= self.chance.randint(0, 2)
        if steps == seat.face and seat.wishes and self._maybe(0.2):
            paid = self.chance.randint(1, min(seat.wishes, 2))
        may_attack = seat.face == ATTACKING or seat.bonuses["attack"]
        crossings, gone = 0, 0
        met: list[Pilgrim] = []
        victims: list[Pilgrim] = []
        while gone < steps - paid and not victims:
            gone, crossings = gone + 1, crossings + self._step_on(seat)
            here = [other for other in self.seats if other is not seat and other.tile == seat.tile]
            power = self._power(seat, seat.tile)
            met += here
            victims = [o for o in here if may_attack and self._power(o, o.tile) < power]
        if paid and not victims:
            seat.wishes -= paid
            self._press("move_less", seat, answer=gone)
        else:
            self._press("move" if gone == seat.face else "move_freely", seat, answer=gone)
        for _ in range(crossings):
            self._cross(seat)
        for _ in range(crossings):
            self._after_crossing(seat)
        self._fight(seat, met, victims)

    def _fight(self, seat: Pilgrim, met: list[Pilgrim], victims: list[Pilgrim]) -> None:
        for other in [] if seat.face == SLIPPING or seat.bonuses["slip"] else met:
            edge = other.holds("anchor_of_regret") - seat.holds("mask_of_doubt")
            if seat.fate and self._power(other, other.tile) + edge > self._power(seat, other.tile):
                self._steal(other, seat)
                self._take_wishes(other, 1)
        for other in victims:
            if other.fate:
                self._steal(seat, other)
                self._take_fate(seat)
                self._take_wishes(seat, 1)

    def _gain(self, seat: Pilgrim) -> None:
        tile, pile = self.tiles[seat.tile], self.piles[seat.tile]
        if tile.component == "exclusive_tiles":
            self._visit(seat, tile.id)
        elif not pile:
            self._liberate(seat)
        elif self._maybe(0.75):
            self._take_card(seat, seat.tile)
        else:
            self._take_wishes(seat, 2 + 2 * seat.holds("lantern_of_hope"))

    def _take_card(self, seat: Pilgrim, tile: int) -> None:
        if len(seat.cards) == MOST_CARDS:
            self._discard(seat, self.chance.choice(seat.cards))
        card = self.piles[tile].pop()
        self._press("take_card", seat, card.guid)
        self._take_wishes(seat, 3 if card.id == "bell_of_joy" else 0)
        while seat.wishes < card.fields["slots"] and seat.cards:
            self._discard(seat, min(seat.cards, key=lambda one: one.fields["vp"]))
        if seat.wishes < card.fields["slots"]:
            self._press("discard", seat, card.guid)
        else:
            self._press("keep", seat, card.guid)
            seat.cards.append(card)
            seat.wishes -= card.fields["slots"]

    def _visit(self, seat: Pilgrim, tile: str) -> None:
        wishes = {"dreamers_well": 3, "brass_orrery": 2, "ferry_landing": 2, "fate_anvil": 0}
        self._take_wishes(seat, wishes.get(tile, 1))
        if tile == "brass_orrery":
            self._turn_to(seat, self.chance.randint(3, 8))
        elif tile == "moon_gate":
            self._ready(seat, MOST_CARDS)
        elif tile == "fate_anvil":
            self._take_fate(seat)
            if seat.wishes and self._maybe():
                self._pay_wish(seat)
                self._take_fate(seat)
        elif tile == "tilted_scales" and (rich := [o for o in self.seats if o.fate and o != seat]):
            self._steal(seat, self.chance.choice(rich))

    def _liberate(self, seat: Pilgrim) -> None:
        number, turn = seat.tile, self.seats.index(seat)
        self._press("liberate", seat, self.tiles.pop(number).guid)
        seat.wedges += 1
        riders = [one for one in self.seats[turn:] + self.seats[:turn] if one.tile == number]
        crossing = [rider for rider in riders if self._step_on(rider)]
        for rider in crossing:
            self._cross(rider)
        for rider in crossing:
            self._after_crossing(rider)
        region = self.regions[number // 2]
        for other in (one for one in self.seats if one in region.markers):
            self._take_wishes(other, 2 if region.name == "Hall of Echoes" else 0)
            if region.name == "Silent Crypt" and other.wishes:
                self._pay_wish(other)
        cages = seat.holds("cage_of_defiance")
        self._take_wishes(seat, cages + len(region.markers) * (region.name == "Seedbed"))
        for _ in range(cages + (region.name == "Pendulum Pit")):
            self._take_fate(seat)

    def _resonate(self, seat: Pilgrim) -> None:
        region, price = self.regions[seat.tile // 2], 2
        while seat.markers and len(region.markers) < len(region.slots) and self._maybe(0.6):
            if seat.wishes < price or (region.name == "Slag Fields" and not seat.fate):
                return
            self._press("resonate", seat)
            region.markers.append(seat)
            seat.wishes, seat.markers = seat.wishes - price, seat.markers - 1
            self._take_wishes(seat, seat.holds("harp_of_serenity") if price == 2 else 0)
            price += 1
            match region.name:
                case "Sleeping Court":
                    self._take_wishes(seat, 1)
                case "Turning Dome":
                    self._turn_to(seat, 11 - seat.face)
                case "Tidal Nave":
                    self._ready(seat, 1)
                case "Great Bellows":
                    self._take_fate(seat)
                case "Lantern Walk":
                    self._shift(seat)
                case "Slag Fields":
                    self._drop_fate(seat, POOL)
                    self.fate += 1
