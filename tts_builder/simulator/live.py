"""A session that is played by hand: what the game would show one seat, and all that it can use."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError
from tts_builder.saves.reading import SaveObject
from tts_builder.simulator import running
from tts_builder.simulator.errors import NotModelledError, ScriptError, refusal
from tts_builder.simulator.picture import fields, space
from tts_builder.simulator.picture.pieces import pose
from tts_builder.simulator.pieces import TableObject
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.screen import Element
from tts_builder.simulator.screen_layout import SCREEN, Widget, laid_out
from tts_builder.simulator.session import Session
from tts_builder.simulator.table import Message, Table

GLOBAL = "-1"  # The GUID of the table itself.
GAME_MASTER = "Black"
_OBJECT_CANVAS = (100.0, 100.0)
_OWN_HAND, _REVERSED = 1, 2  # Values of `Hands.hiding`.


@dataclass(slots=True)
class SeenObject:
    """An object as one seat sees it. Nothing that is hidden from that seat is left in `look`."""

    guid: str
    look: SaveObject  # The keys of a save that a picture needs.
    facts: dict[str, Any]  # As lua/sight.lua gives them.
    body: TableObject | None  # None for a zone, or for what is kept under the table.
    is_hidden: bool


class SeatView(NamedTuple):
    objects: list[SeenObject]
    table: Table  # This one keeps no secret.
    messages: list[Message]
    dialog: dict[str, Any] | None
    choosing: str | None  # The label of `chooseInHand`.
    menu: list[str]
    hotkeys: list[str]
    turn: str


class LiveSession(Session):
    """Controls are named by their place, since many share a label and some have none."""

    load_error: InputError | None = None  # The table is there all the same, as in the game.

    def _open(self, file: SaveFile, seats: list[str]) -> None:
        try:
            super()._open(file, seats)
        except (ScriptError, NotModelledError) as error:
            self.load_error = error

    def begin(self, seed: int, options: running.Options) -> None:
        """Like `setup`, but its questions are left to the players, and a failure to `problem`."""
        wishes = {"players": self.seated, "seed": seed}
        self.call("setup", wishes | {"options": running.options_for(self._model.file, options)})
        self._setup_seed = seed
        self.settle()

    def status(self) -> dict[str, Any]:
        return running.status_of(self._model)

    def problem(self) -> ScriptError | None:
        """Return why a generated script did not set up."""
        status, script = self.status(), self._model.file.data.get("LuaScript")
        return refusal(status, str(script)) if status.get("problem") else None

    def faulty_step(self) -> list[Diagnostic]:
        """Return why the latest press failed, unless the game meant to refuse it."""
        status, script = self.status(), str(self._model.file.data.get("LuaScript"))
        if (status.get("refusal") or {}).get("kind") != "fault":
            return []
        found = refusal(status, script).diagnostics
        return [
            one._replace(message=one.message.removeprefix("the setup failed: ")) for one in found
        ]

    def view(self, seat: str) -> SeatView:
        sight, status = self._model.request("sight"), self.status()
        players = [*map(str, status.get("players") or self.seated)]
        table = self._reader.read(self._setup_seed, players, status.get("options") or {}, self.save)
        table.first_player = status.get("first_player") or table.first_player
        bodies = {body.guid: body for body in table.bodies}
        fogs = [one["look"] for one in sight["objects"] if one["type"] == "Fog"]
        objects = []
        for facts in sight["objects"]:
            look = facts.pop("look")
            body = bodies.get(look["GUID"])
            if body and (seat in body.invisible_to or any(_fogs(f, look, seat) for f in fogs)):
                continue
            is_hidden = bool(body and _is_hidden(body, seat, sight["hiding"]))
            if body and is_hidden:
                look, facts = _veiled(look, body), facts | {"buttons": [], "inputs": []}
            objects.append(SeenObject(look["GUID"], look, facts, body, is_hidden))
        return SeatView(
            objects,
            table,
            [message for message in self.messages if message.to in (None, seat)],
            next((dialog for dialog in sight["dialogs"] if dialog["seat"] == seat), None),
            dict(sight["choosing"]).get(seat),
            sight["menu"],
            sorted(sight["hotkeys"]),
            sight["turn"],
        )

    def identity(self, guid: str) -> str:
        return str(self._model.request("identity", guid))

    def screens(self, seat: str) -> dict[str, list[Widget]]:
        """Return the XML UI that a seat sees, by the GUID of its owner."""
        elements = self._elements()
        shown = {id(element) for element in self._shown(elements, seat)}
        roots: dict[str, list[Element]] = {}
        for element in elements:
            if not element.parent:
                roots.setdefault(element.owner, []).append(element)
        return {
            owner: laid_out(
                own,
                lambda element: id(element) in shown,
                SCREEN if owner == GLOBAL else _OBJECT_CANVAS,
            )
            for owner, own in roots.items()
        }

    def operate(self, address: str, seat: str, value: str, index: int = 0) -> None:
        """Click an element of an XML UI, or give it a value. A click's is "-1" or "-2"."""
        found = (e for e in self._shown(self._elements(), seat) if e.address == address)
        if not (element := next(found, None)) or not element.is_on("interactable", True):
            raise InputError(f"that control is no longer there for {seat}")
        events = {
            "InputField": ("onValueChanged", "onEndEdit", "onSubmit"),
            **dict.fromkeys(("Toggle", "ToggleButton"), ("onValueChanged", "onClick")),
            **dict.fromkeys(("Dropdown", "Slider"), ("onValueChanged",)),
        }.get(element.tag, ("onMouseDown", "onMouseUp", "onClick"))
        if any(element.callback(event, value) for event in events):
            self._fire(element, events, seat, value, index)

    def use(self, guid: str, kind: str, index: int, seat: str, detail: bool | str) -> None:
        """Use one of an object's "buttons", "inputs" or "menu", by a right click or with a text."""
        self._model.request("use", guid, kind, index, self._player(seat), detail)

    def answer(self, seat: str, is_confirmed: bool, text: str | None) -> None:
        self._model.request("raiseDialog", seat)
        self._model.request("answer", is_confirmed, *([] if text is None else [text]))

    def drop(self, guid: str, position: tuple[float, float], seat: str, *, is_whole: bool) -> None:
        """Like `move` or `take`, but a snap point pulls the piece to itself."""
        x, z = self._model.request("snapped", guid, *position, not is_whole)
        (self.move if is_whole else self.take)(guid, (x, z), seat)

    def take_out(self, container: str, guid: str, position: tuple[float, float], seat: str) -> None:
        """Take one piece out of a deck or a bag that is being searched."""
        self.search(container, seat)
        target = {"guid": guid, "container": container}
        self._model.request("play", "move", target, position, seat, running.LOAD_SECONDS)


def _is_hidden(body: TableObject, seat: str, hiding: int) -> bool:
    is_own = body.hand == seat
    in_hand = {_OWN_HAND: not is_own, _REVERSED: is_own}.get(hiding, False) and bool(body.hand)
    return seat in body.hidden_from or (in_hand and seat != GAME_MASTER)


def _fogs(zone: SaveObject, look: SaveObject, seat: str) -> bool:
    """Whether a hidden zone keeps an object from a seat."""
    is_owner = fields.text(zone, "FogColor") == seat
    if seat == GAME_MASTER or is_owner != bool(zone.get("FogReverseHiding")):
        return False
    transform = fields.block(zone, "Transform")
    turn = space.rotation_matrix(*(fields.number(transform, f"rot{axis}") for axis in "XYZ"))
    offset = space.turn(space.transposed(turn), space.minus(pose(look)[0], pose(zone)[0]))
    sizes = (abs(fields.number(transform, f"scale{axis}", 1)) for axis in "XYZ")
    return all(abs(part) <= size / 2 for part, size in zip(offset, sizes, strict=True))


def _veiled(look: SaveObject, body: TableObject) -> SaveObject:
    """A card shows its back or its sheet's last cell. All else is a blank of its size."""
    transform, own = look["Transform"], {"GUID": look["GUID"]}
    card = (fields.objects(look, "ContainedObjects") or [look])[0]
    sheets = fields.block(card, "CustomDeck") or fields.block(look, "CustomDeck")
    if "CardID" in card and sheets:
        number = int(fields.number(card, "CardID")) // 100
        sheet = fields.block(sheets, str(number)) or fields.block(sheets, next(iter(sheets)))
        own |= {"Name": "Card", "CustomDeck": {str(number): sheet}}
        if sheet.get("BackIsHidden") or body.pose.face == "down":
            card_id = card["CardID"] if sheet.get("UniqueBack") else 100 * number
            return own | {"CardID": card_id, "Transform": transform | {"rotX": 0, "rotZ": 180}}
        cells = fields.number(sheet, "NumWidth", 10) * fields.number(sheet, "NumHeight", 7)
        return own | {"CardID": 100 * number + cells - 1, "Transform": transform}
    width, depth = (max(parts) - min(parts) for parts in zip(*body.pose.outline, strict=True))
    place = {"posX": body.x, "posY": (body.bottom + body.top) / 2, "posZ": body.z}
    size = {"scaleX": width, "scaleY": (body.top - body.bottom) / 0.3, "scaleZ": depth}
    return own | {"Name": "Blank", "Transform": place | size}
