"""What one seat sees of a table, as plain data for the page. It is told no secret."""

from collections.abc import Iterator
from typing import Any

from tts_builder.preview.sprites import on_page
from tts_builder.preview.table import DraftTable
from tts_builder.preview.whereabouts import PieceNames, whereabouts
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.text import plain_name
from tts_builder.simulator.live import GLOBAL, SeatView, SeenObject
from tts_builder.simulator.picture import fields, space
from tts_builder.simulator.picture.order import in_drawing_order
from tts_builder.simulator.picture.pieces import PlacedSolid, pose
from tts_builder.simulator.picture.scene import TABLE_TOP, Scene, read_scene
from tts_builder.simulator.picture.space import Point3
from tts_builder.simulator.screen_layout import Widget
from tts_builder.storage.names import digest

_MAX_MESSAGES = 200
_HAND_GAP = 0.25
_BUTTON_PX_A_UNIT, _XML_PX_A_UNIT = 500, 100
_BAGS = ("Bag", "Infinite")

Screens = dict[str, list[Widget]]


def piece_id(guid: str, identity: str) -> str:
    """After an edit a GUID may name another piece, on which no old move may be made."""
    return f"{guid}:{digest(identity.encode(errors='replace'))[:6]}"


class SeatPage:
    def __init__(self, draft: DraftTable, view: SeatView, screens: Screens, seat: str) -> None:
        self._draft, self._view, self._screens, self._seat = draft, view, screens, seat
        self._naming = PieceNames(draft.project.game)
        self._objects = {one.guid: one for one in view.objects}
        self._ids = {one.guid: piece_id(one.guid, one.facts["identity"]) for one in view.objects}
        self._forms: dict[str, dict[str, Any]] = {}

    def data(self, opened: str, is_lit: dict[str | None, bool]) -> dict[str, Any]:
        """`opened` is the id of a deck or bag whose contents are wanted."""
        view, sprites = self._view, self._draft.sprites
        own = [one for one in view.objects if one.body and one.body.hand == self._seat]
        looks = [
            one.look | {"Hands": bool(one.body and one.body.hand)}
            for one in view.objects
            if not (one.body and one.body.hand == self._seat)
        ]
        scene = read_scene(view.table.file.data | {"ObjectStates": looks}, sprites.maker)
        dialog = view.dialog and view.dialog | {"text": plain_name(view.dialog["text"])}
        return {
            "ground": sprites.of_table(scene),
            "table": self._lying(scene),
            "hand": self._hand(own),
            "forms": self._forms,
            "pieces": {self._ids[one.guid]: self._piece(one) for one in view.objects if one.body},
            "highlighted": [own for guid, own in self._ids.items() if is_lit.get(guid)],
            "screen": [*map(_widget, self._screens.get(GLOBAL, ()))],
            "messages": [
                {"text": plain_name(message.text), "isPrivate": bool(message.to)}
                for message in view.messages[-_MAX_MESSAGES:]
            ],
            "messageCount": len(view.messages),
            "dialog": dialog,
            "choosing": view.choosing,
            "menu": [*map(plain_name, view.menu)],
            "hotkeys": view.hotkeys,
            "turn": view.turn,
            "whereabouts": whereabouts(view, self._seat, self._naming),
            "contents": self._contents(opened),
        }

    def _lying(self, scene: Scene) -> dict[str, Any]:
        ordered = in_drawing_order(scene.lying + scene.held, TABLE_TOP)
        solids = [one for one in ordered if isinstance(one, PlacedSolid)]
        controls = [
            control
            for one in self._view.objects
            if not (one.body and one.body.hand)
            for control in self._controls(one, one.look)
        ]
        return {"sprites": [*map(self._sprite, solids)], "controls": controls}

    def _hand(self, held: list[SeenObject]) -> dict[str, Any]:
        """Lay the seat's own hand out in a row, upright."""
        sprites: list[dict[str, Any]] = []
        controls: list[dict[str, Any]] = []
        maker, width = self._draft.sprites.maker, 0.0
        for one in held:
            upright = {"posX": 0, "posY": TABLE_TOP, "posZ": 0, "rotX": 0, "rotY": 180}
            look = one.look | {"Transform": one.look["Transform"] | upright}
            if form := next((solid.form for solid in maker.pieces(look)), None):
                look["Transform"]["posX"] = width - form.low[0]
                width += form.high[0] - form.low[0] + _HAND_GAP
            sprites += map(self._sprite, maker.pieces(look))
            controls += self._controls(one, look)
        return {"sprites": sprites, "controls": controls}

    def _sprite(self, solid: PlacedSolid) -> dict[str, Any]:
        form = self._draft.sprites.of_form(solid.form)
        self._forms[form["picture"]] = form
        return {
            "piece": self._ids[solid.guid],
            "picture": form["picture"],
            "at": _seen_at(solid.position),
            "isHeld": bool((body := self._objects[solid.guid].body) and body.hand),
        }

    def _piece(self, one: SeenObject) -> dict[str, Any]:
        body, facts = one.body, one.facts
        assert body
        top = body.pieces[-1] if body.pieces and not one.is_hidden else None
        tells_name = body.shows_name and not one.is_hidden
        key = f"{top.component}/{top.id}" if top and (tells_name or top.face == "up") else ""
        name = plain_name(fields.text(one.look, "Nickname")) if tells_name else ""
        state = "Hidden" if one.is_hidden else "Face down" if body.pose.face == "down" else ""
        is_in_reach = facts["canBeTouched"] and not (one.is_hidden and body.hand)
        is_loose, is_bag = is_in_reach and not body.is_locked, facts["type"] in _BAGS
        is_pile = facts["type"] == "Deck" or is_bag
        abilities = {
            "move": is_loose,
            "take": is_in_reach and facts["canGive"],
            "flip": is_loose and not is_bag,
            "rotate": is_loose and not body.hand,
            "roll": is_loose and facts["type"] in ("Dice", "Coin"),
            "shuffle": is_in_reach and is_pile and facts["canGive"],
            "search": is_in_reach and is_pile and facts["canGive"] and not one.is_hidden,
            "draw": is_in_reach
            and not body.hand
            and (facts["canGive"] or (is_loose and facts["fitsHand"])),
            "hold": is_in_reach and is_bag,
        }
        if top and not name:
            name = self._naming.name(top) if key else self._naming.title(top)
        return {
            "name": name or facts["type"],
            "state": "" if facts["type"] == "Dice" and not one.is_hidden else state,
            "text": plain_name(fields.text(one.look, "Description")) if tells_name else "",
            "value": None if one.is_hidden else body.value,
            "count": len(body.pieces) if len(body.pieces) > 1 else 0,
            "key": key if key in self._naming.items else "",
            "isDown": body.pose.face == "down",
            "isLocked": body.is_locked,
            "centre": (body.x, -body.z),
            "can": [ability for ability, has_it in abilities.items() if has_it],
            "states": sorted(facts["states"]) if is_in_reach else [],
            "menu": [*map(plain_name, facts["menu"])] if is_in_reach else [],
        }

    def _controls(self, one: SeenObject, look: SaveObject) -> Iterator[dict[str, Any]]:
        """Yield an object's buttons, inputs and XML UI, but for those that face away."""
        facts, screen = one.facts, [] if one.is_hidden else self._screens.get(one.guid, [])
        if not (facts["buttons"] or facts["inputs"] or screen):
            return
        origin, matrix = pose(look)

        def placed(at: Point3, right: Point3, down: Point3) -> list[float] | None:
            (a, b), (c, d) = (on_page(space.turn(matrix, side)) for side in (right, down))
            spot = _seen_at(space.plus(origin, space.turn(matrix, at)))
            return [a, b, c, d, *spot] if a * d > b * c else None

        own = {"piece": self._ids[one.guid]}
        for kind in ("buttons", "inputs"):
            for index, control in enumerate(facts[kind]):
                # A button reads as a card's image does, and counts its x the other way.
                (x, y, z), (across, _, along) = control["position"], control["scale"]
                turn = space.rotation_matrix(*control["rotation"])
                sides = space.turn(turn, (-across, 0, 0)), space.turn(turn, (0, 0, along))
                if place := placed((-x, y, z), *sides):
                    words = {name: plain_name(control[name]) for name in ("label", "tooltip")}
                    more = {"kind": kind, "index": index, "matrix": place, "px": _BUTTON_PX_A_UNIT}
                    yield control | own | words | more
        for index, root in enumerate(screen):
            height = -root.numbers("position", 0, 0, 0)[2] / _XML_PX_A_UNIT
            if place := placed((-0.5, height, 0.5), (1, 0, 0), (0, 0, -1)):
                more = {"kind": "xml", "index": index, "matrix": place, "px": _XML_PX_A_UNIT}
                yield own | more | {"widget": _widget(root)}

    def _contents(self, opened: str) -> list[dict[str, str]] | None:
        holder = self._objects.get(opened.partition(":")[0])
        if not holder or holder.is_hidden:
            return None
        table = self._view.table
        pieces = (*table.in_play, *table.leftovers, *table.supplies)
        inside = [piece for piece in pieces if piece.container == holder.guid]
        return [{"guid": one.guid, "name": self._naming.name(one)} for one in reversed(inside)]


def _seen_at(point: Point3) -> tuple[float, float]:
    return on_page(space.minus(point, (0, TABLE_TOP, 0)))


def _widget(widget: Widget) -> dict[str, Any]:
    return {
        "tag": widget.tag,
        "address": widget.element.address,
        "text": widget.text,
        "given": widget.attributes,
        "box": [round(length, 2) for length in widget.box],
        "pivot": widget.pivot,
        "children": [*map(_widget, widget.children)],
    }
