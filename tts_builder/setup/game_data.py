"""What the script must know of a game's pieces, places and seats, as Lua tables."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tts_builder.diagnostics import quoted
from tts_builder.model.bodies import units_per_mm
from tts_builder.model.game import Component, Game, Item
from tts_builder.model.play import Anchored
from tts_builder.model.setup import ButtonSpec
from tts_builder.model.values import to_value
from tts_builder.saves.identity import key_tag
from tts_builder.saves.text import literal
from tts_builder.saves.units import BAG_WIDTH, DECK_BASE, TABLE_TOP
from tts_builder.saves.urls import join_languages
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import Site, mates_of, team_of, viewers_of
from tts_builder.setup.bodies import bag_body, piece_body
from tts_builder.setup.hands import hand_zone_at
from tts_builder.setup.lua_text import Code
from tts_builder.setup.options import Setting, option_meanings, settings_of
from tts_builder.setup.panel import is_long, width_in_letters
from tts_builder.setup.play import PlayCompiler
from tts_builder.setup.scope import values_of
from tts_builder.setup.spots import Pose, anchor_pose, for_players, seat_pose
from tts_builder.setup.tags import TAGS, tags_in_use
from tts_builder.setup.words import counts_text


class _Shared:
    """Tables that several others refer to, each written once."""

    def __init__(self, name: str) -> None:
        self.name, self.numbers = name, dict[str, int]()

    def refer(self, table: object) -> Code:
        number = self.numbers.setdefault(lua_text.literal(table), len(self.numbers) + 1)
        return Code(f"{self.name}[{number}]")

    def source(self) -> str:
        return lua_text.braced(f"[{number}] = {code}" for code, number in self.numbers.items())


class GameData:
    def __init__(self, play: PlayCompiler, shown: Sequence[Game], *, is_surveyed: bool) -> None:
        self.play, self.setup, self.steps, self.shown = play, play.setup, play.steps, shown
        self.game, self.atlas = play.scope.game, play.scope.atlas
        self.bodies, self.designs = _Shared("bodies"), _Shared("designs")
        self.holdings = self._holdings() if is_surveyed else {}
        self.is_surveyed = is_surveyed
        self.open_items = _known_from_behind(self.game)

    def tables(self, panel: dict[str, object]) -> dict[str, str]:
        """Return the source of `Game`, and of the tables that it refers to."""
        game, table = self.game, [site for site in self.atlas.table if not site.seat]
        leftovers, aside = self._clearings()
        self._warn_of_telling_backs()
        data = {
            "players": game.players,
            "playersText": counts_text(game.players, "-", "/"),
            "options": [self._option(setting) for setting in settings_of(game)],
            "buttons": [self._button(name, button) for name, button in self.setup.buttons.items()],
            "counters": [self._counter(name) for name in game.counters],
            "score": [
                {"name": name, "isSecret": None if row.reveal is None else not row.reveal}
                for name, row in self.setup.score.items()
            ],
            "seats": [self._seat(index) for index in range(len(game.table.seats))],
            "places": [self._design(site) for site in table],
            "leftovers": leftovers,
            "aside": aside,
            "components": [self._component(component) for component in game.components.values()],
            "ranks": self._ranks(),
            "unitsPerMm": units_per_mm(game.table),
            "tableTop": TABLE_TOP,
            "deckBase": DECK_BASE,
            "bag": bag_body(game),
            "tags": TAGS,
            # The game's Lua can turn hex into ASCII, but not into UTF-8.
            "keysByTag": {key_tag(i.key): i.key for i in game.items() if not i.key.isascii()},
            "chips": self._chips(),
            "isScriptTag": dict.fromkeys(tags_in_use(game), True),
            "panel": panel,
            "words": self.steps.wording.for_script(self.steps.scope.fields_read),
        }
        source = lua_text.literal(data)
        return {"bodies": self.bodies.source(), "designs": self.designs.source(), "data": source}

    def _option(self, setting: Setting) -> dict[str, object]:
        values, meanings = setting.values, option_meanings(setting.values)
        return {
            "name": setting.name,
            "values": values,
            "meanings": meanings if meanings != values else None,
            "default": values.index(setting.default) + 1 if setting.default != values[0] else None,
            "group": setting.option if setting.name != setting.option else None,
            "member": setting.member and to_value(setting.member),
            "seat": setting.seat,
            "isList": is_long(setting, self.steps.wording) or None,
        }

    def _anchors(self, node: Anchored) -> list[dict[str, object]] | None:
        if node.position is None:
            return None
        anchors: list[dict[str, object]] = []
        for seat in self.game.table.seats if node.per else (None,):
            with self.steps.report.catching():
                found = {n: anchor_pose(self.game, node, n, seat) for n in self.game.players}
                poses = {n: {"x": at.x, "y": at.y, "angle": at.angle} for n, at in found.items()}
                first = poses[self.game.players[0]]
                is_steady = all(pose == first for pose in poses.values())
                where = {"pose": first} if is_steady else {"poses": poses}
                anchors.append({"seat": seat and seat.color, **where})
        return anchors

    def _letters(self, key: str) -> int:
        return width_in_letters(next(iter(self.steps.wording.variants(key).values())))

    def _button(self, name: str, button: ButtonSpec) -> dict[str, object]:
        routine = self.play.buttons[name]
        return {
            "name": name,
            "shows": dict.fromkeys(button.outlets, True),
            "letters": self._letters(f"button_{name}"),
            "anchors": self._anchors(button),
            "hasPiece": bool(button.on) or None,
            "hasCondition": button.condition is not None or bool(button.per) or None,
            "usesPlayer": routine.uses_player or None,
            "asksPlayer": routine.asks_player or None,
            "isSecret": button.anonymous or None,
        }

    def _counter(self, name: str) -> dict[str, object]:
        counter, starts = self.game.counters[name], {}
        for players in self.game.players:
            with self.steps.report.catching():
                starts[players] = for_players(counter.start, players, counter.at("start"))
        return {
            "name": name,
            "start": starts,
            "min": counter.least,
            "max": counter.most,
            "isPerSeat": bool(counter.per) or None,
            "letters": self._letters(f"counter_{name}"),
            "anchors": self._anchors(counter),
        }

    def _seat(self, index: int) -> dict[str, object]:
        seat = self.game.table.seats[index]
        own = [site for site in self.atlas.table if site.seat == seat and site.name != "hand"]
        has_more_hands = any(site.place.kind == "hand" for site in own)
        hand = {"name": "hand", "kind": "hand", "spots": [[0, 0, 0]]}
        return {
            "color": seat.color,
            "x": round(seat.x_mm, 4),
            "y": round(seat.y_mm, 4),
            "angle": seat.angle,
            "team": team_of(self.game, seat.color) or None,
            "mates": mates_of(self.game, seat.color) if self.game.teams else None,
            "zone": hand_zone_at(self.game, seat, None) if has_more_hands else None,
            "places": [self.designs.refer(design) for design in (*map(self._design, own), hand)],
        }

    def _spot(self, spot: Pose) -> list[object]:
        read = (*self.steps.scope.fields_read, "row", "column")
        fields = {
            name: lua_text.field_value(spot.fields[name]) for name in spot.fields if name in read
        }
        return [spot.x, spot.y, spot.angle, *([fields] if fields else ())]

    def _design(self, site: Site) -> dict[str, object]:
        place, held = site.place, sorted(self.holdings.get(site.key, ()))
        forms = {count: [*map(self._spot, spots)] for count, spots in site.spots.items()}
        is_steady = len(list(site.variants())) == 1
        is_spread, seat = place.kind == "spread", site.seat
        seen_with = next((who for who in ("team", "owner") if who in (place.seen_by or ())), None)
        return {
            "name": site.name,
            "kind": place.kind,
            "face": "down" if place.face == "down" else None,
            "area": place.area if is_spread else None,
            "gap": place.gap if is_spread else None,
            "seenBy": viewers_of(self.game, site),
            "seenWith": seen_with if site.item else None,
            "zone": hand_zone_at(self.game, seat, site) if seat and place.kind == "hand" else None,
            "options": list(site.when[0]) if site.when else None,
            "when": [list(chosen.values()) for chosen in site.when] or None,
            # No step fills it, so it is an area that holds whatever lies in it.
            "isOpen": (is_spread and self.is_surveyed and site.key not in self.holdings) or None,
            "reach": _reach(site) if self.is_surveyed else None,
            "isGrid": (place.grid is not None and place.spots is None) or None,
            "holds": dict.fromkeys(held, True) or None,
            "holdsKinds": {self.game.components[name].kind: True for name in held} or None,
            "spots": next(iter(forms.values())) if is_steady else None,
            "spotsFor": None if is_steady else forms,
        }

    def _component(self, component: Component) -> dict[str, object]:
        titles = {
            game.language: literal(game.components[component.name].title) for game in self.shown
        }
        read, parts = self.steps.scope.fields_read, self.steps.scope.parts
        sets = [self._fields(item) for item in component.items if "concealment" in parts]
        common = (n for n in read if sets and all(own.get(n) == sets[0].get(n) for own in sets))
        return {
            "name": component.name,
            "commonFields": dict.fromkeys(common, True) or None,
            "title": join_languages(titles),
            "kind": component.kind,
            "isEndless": component.supply == "endless" or None,
            "items": [self._item(item) for item in component.items if item.count],
        }

    def _fields(self, item: Item) -> dict[str, object]:
        values = values_of(item)
        rules = self.game.components[item.component].rule_fields
        return {
            name: self.play.rule_value(item.component, values[name])
            if name in rules
            else lua_text.field_value(values[name])
            for name in self.steps.scope.fields_read
            if name in values
        }

    def _item(self, item: Item) -> Code:
        read = self.steps.scope.fields_read
        sides = [
            lua_text.field_value({name: side.fields[name] for name in read if name in side.fields})
            for side in (item.sides if "side" in read or "sides" in read else ())
        ]
        body = piece_body(self.game, item)
        places = [self.designs.refer(self._design(site)) for site in self.atlas.on_items[item.key]]
        entries: dict[str, Any] = {
            "key": item.key,
            "count": 0 if item.is_later_state else item.count,
            "body": self.bodies.refer(body),
            "places": places or None,
            "isTinted": item.color is not None or None,
            "isOpen": item.key in self.open_items or None,
            "fields": self._fields(item),
            "sides": sides or None,
            "sideValues": ("choices" in self.steps.scope.parts and item.side_values) or None,
            "states": item.states or None,
            "state": item.states.index(item.key) + 1 if item.states else None,
        }
        # One line an item reads as a list of the box's contents.
        lines = lua_text.literal(entries).split("\n")
        return Code("\n".join(map(str.strip, lines)).replace(",\n}", " }").replace("\n", " "))

    def _chips(self) -> dict[str, str]:
        """Return items' keys by the game's name for their chip, which is all that a stack keeps."""
        chips: dict[str, str] = {}
        stock = (item for item in self.game.items() if not item.imported_as)
        for item in (item for item in stock if item.stock.startswith("chip")):
            if (first := chips.setdefault(item.stock.capitalize(), item.key)) != item.key:
                self.steps.report.warning(
                    f"{item.key} is the same chip as {first}, and becomes it in a stack",
                    item.span,
                    "give each a chip of another worth, or make them tokens",
                )
        return chips

    def _ranks(self) -> dict[str, int]:
        names, texts = self.steps.ranked_fields, set[str]()
        for item in self.game.items():
            values = values_of(item)
            texts |= {text for name in names if isinstance(text := values.get(name), str)}
        ordered = sorted(texts, key=lambda text: (text.casefold(), text))
        return {text: rank for rank, text in enumerate(ordered, 1)}

    def _holdings(self) -> dict[str, set[str]]:
        """Return the components that steps put into each place."""
        held: dict[str, set[str]] = {}
        is_growing = True
        while is_growing:
            is_growing = False
            for flow in self.steps.flows:
                arriving = set(flow.pieces.components).union(
                    *(held.get(key, ()) for key in flow.pieces.places)
                )
                for key in flow.places:
                    is_growing |= not arriving <= held.setdefault(key, set())
                    held[key] |= arriving
        return held

    def _warn_of_telling_backs(self) -> None:
        secret = {site.key: site for site in self.atlas.sites if site.place.seen_by is not None}
        for key, site in secret.items():
            for name in sorted(self.holdings.get(key, ())):
                component = self.game.components[name]
                backs = {item.back.look for item in component.items if item.back}
                is_telling = len(backs) == len(component.items) > 1 and not component.hidden
                if is_telling and component.kind == "card":
                    self.steps.report.warning(
                        f"others see the backs of {quoted(name)} here, and no two are alike",
                        site.place.at("seen_by"),
                        'give them one back, or a "hidden" face',
                    )

    def _clearings(self) -> list[dict[str, float]]:
        """Return the two points on the table's rim that are farthest from every spot and seat."""
        table = self.game.table
        margin = BAG_WIDTH / units_per_mm(table)
        x, y = table.width_mm / 2 - margin, table.height_mm / 2 - margin
        rim = [(x, 0.0), (-x, 0.0), (x, -y), (-x, -y), (x, y), (-x, y), (0.0, -y), (0.0, y)]
        taken = [seat_pose(seat) for seat in table.seats]
        for site in self.atlas.table:
            for counts, _ in site.variants() if site.is_seen else ():
                taken += site.on_table(counts[0])
        rim.sort(key=lambda point: -min(round(math.dist(point, (p.x, p.y))) for p in taken))
        return [{"x": round(x, 1), "y": round(y, 1), "angle": 0} for x, y in rim[:2]]


def _known_from_behind(game: Game) -> set[str]:
    """Return the items that lying face down does not conceal, as no other has their back."""
    backs = Counter((item.back and item.back.look, item.shape) for item in game.items())
    return {
        item.key
        for item in game.items()
        if game.components[item.component].hide_when_face_down is not True
        and (backs[item.back.look, item.shape] == 1 if item.back else not item.imported_as)
    }


def _reach(site: Site) -> float | None:
    """Return how far from a grid's spot a piece may lie, so that none falls between the spots."""
    step = site.place.step
    if (site.place.grid is None and site.place.hexes is None) or not isinstance(step, tuple):
        return None
    return round(math.hypot(step[0], step[-1]) / 2, 1)
