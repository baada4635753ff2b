"""One table, driven step by step: for testing a mod's Lua with pytest."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError, quoted, suggest
from tts_builder.saves.reading import SaveObject
from tts_builder.simulator import running
from tts_builder.simulator.assets import ReadAsset
from tts_builder.simulator.pieces import Piece
from tts_builder.simulator.readout import TableReader, messages_of
from tts_builder.simulator.running import SETTLE_SECONDS, Options, Players
from tts_builder.simulator.runtime import LuaWorld
from tts_builder.simulator.save_file import SaveFile, SaveSource
from tts_builder.simulator.screen import CALLBACKS, Element, elements_of
from tts_builder.simulator.table import Message, Table

Target = Piece | str  # A piece, or the GUID of any object.
_PLAY_SECONDS = 5


class Effect(NamedTuple):
    """A call that changed only looks or sound."""

    call: str
    guid: str | None


class Session:
    """A loaded save. `onLoad` has run; nothing else happens until frames are run.

    `seed` drives the timing and the unconfirmed facts. An asset whose URL holds one of
    `failing_assets` never loads. `strict` is by default true if all the Lua is a game's own.
    """

    def __init__(
        self,
        save: SaveSource | SaveFile,
        *,
        players: Players = 0,
        seed: int = 0,
        read_asset: ReadAsset | None = None,
        failing_assets: Sequence[str] = (),
        strict: bool | None = None,
    ) -> None:
        file = save if isinstance(save, SaveFile) else SaveFile.open(save, read_asset, strict)
        self._seed, self._failing_assets = seed, list(failing_assets)
        self._earlier_messages: list[Message] = []
        self._earlier_warnings: list[Diagnostic] = []
        self._setup_seed = seed
        self._open(file, running.seats_for(file, players))

    def _open(self, file: SaveFile, seats: list[str]) -> None:
        self._model = LuaWorld(file)
        self._reader = TableReader(self._model)
        self._model.load(self._seed, seats, self._failing_assets)

    # Players. Scripts can move and promote them, so the model knows who they are.

    @property
    def seated(self) -> list[str]:
        return [person["seat"] for person in self._model.request("people")]

    @property
    def _host(self) -> str | None:
        return next((one["seat"] for one in self._model.request("people") if one["isHost"]), None)

    def seat(self, color: str) -> None:
        self._model.request("seat", *running.seats_for(self._model.file, [color]), True)

    def leave(self, color: str) -> None:
        self._model.request("seat", self._player(color), False)

    def promote(self, color: str, promoted: bool = True) -> None:
        self._signal("promote", color, promoted)

    def chat(self, text: str, player: str | None = None) -> None:
        self._signal("chat", player, text)

    def press_key(self, number: int, player: str | None = None) -> None:
        """Press and release a scripting button, from 1 to 10."""
        self._signal("key", player, number)

    def ping(self, position: tuple[float, float], player: str | None = None) -> None:
        self._signal("ping", player, position)

    def choose_in_hand(self, pieces: Sequence[Target], player: str | None = None) -> None:
        """Answer `chooseInHand`."""
        self._signal("choose", player, [p if isinstance(p, str) else p.guid for p in pieces])

    def _signal(self, name: str, player: str | None, detail: object) -> None:
        self._model.request("signal", name, self._player(player), detail)

    def _player(self, color: str | None) -> str:
        color = color or self._host
        if color is None or color not in self.seated:
            raise InputError(f"nobody sits at {color or 'the table'}", None, "call seat() first")
        return color

    # Scripts and time.

    def setup(
        self, players: Players | None = None, seed: int = 0, options: Options = None
    ) -> Table:
        """Call `setup` for `players`, by default those seated, and wait for the table to rest."""
        file = self._model.file
        seats = running.seats_for(file, self.seated if players is None else players)
        self._model.request("settle", running.LOAD_SECONDS, False)
        running.run_setup(self._model, seats, seed, running.options_for(file, options))
        self._setup_seed = seed
        return self.table()

    def call(self, name: str, *arguments: Any) -> Any:
        """Call a global function of the Global script. An object comes back as its GUID."""
        return self._model.request("call", name, arguments, len(arguments))

    def run(self, lua: str) -> Any:
        """Run Lua among the Global script's globals, and return what it returns."""
        return self._model.request("run", lua)

    def frames(self, count: int = 1) -> None:
        self._model.request("frames", count)

    def settle(self, seconds: float = SETTLE_SECONDS) -> None:
        """Run frames until nothing moves or waits, for at most `seconds` of game time."""
        self._model.request("settle", seconds, False)

    def save(self) -> SaveObject:
        return self._model.file.updated(self._model.request("save"))

    def reload(self) -> None:
        """Save at this frame and load again, as a rewind does: variables and waits are gone."""
        self._load(self.save())

    def rewind(self) -> None:
        """Load the checkpoint that a script last made with `storeRewindState`."""
        if not (state := self._model.request("checkpoint")):
            raise InputError("no script has called storeRewindState since the last load")
        self._load(self._model.file.updated(state))

    @property
    def is_rewind_blocked(self) -> bool:
        """Whether a script keeps the game from making checkpoints of its own."""
        return bool(self._model.request("isRewindBlocked"))

    def _load(self, save: SaveObject) -> None:
        self._earlier_messages, self._earlier_warnings = self.messages, self.warnings
        self._seed += 1
        self._open(replace(self._model.file, data=save), self.seated)

    # What there is to see.

    def table(self) -> Table:
        status, save = running.status_of(self._model), self._snapshot()
        named, chosen = status.get("players"), status.get("options")
        players = [*map(str, named)] if isinstance(named, list) and named else self.seated
        options = chosen if isinstance(chosen, dict) else {}
        table = self._reader.read(self._setup_seed, players, options, save)
        # The turn cannot be given to an empty seat, so then only the script knows who starts.
        if (first := status.get("first_player")) and first not in self.seated:
            table.first_player = first
        table.messages[:0] = self._earlier_messages
        table.warnings = self.warnings
        return table

    def _snapshot(self) -> Callable[[], SaveObject]:
        return partial(copy.deepcopy, self.save())

    @property
    def messages(self) -> list[Message]:
        return self._earlier_messages + messages_of(self._model.request("messages"))

    @property
    def warnings(self) -> list[Diagnostic]:
        """The slips that the game lets pass, and what the simulator had to guess."""
        return list(dict.fromkeys(self._earlier_warnings + self._model.warnings()))

    @property
    def effects(self) -> list[Effect]:
        return [
            Effect(one["call"], one.get("guid") or None) for one in self._model.request("effects")
        ]

    @property
    def dialog(self) -> Message | None:
        """The question that waits for `confirm` or `cancel`."""
        dialog = self._model.request("dialog")
        return Message(dialog["text"], dialog["to"]) if dialog else None

    def ui(self, id: str) -> dict[str, str]:
        """Return an element's attributes, with its words as `text`."""
        element = self._named(id)[0]
        return {**element.attributes, "text": element.text}

    def is_shown(self, id: str, player: str | None = None) -> bool:
        return bool(self._shown(self._named(id), player))

    def shown_text(self, player: str | None = None) -> str:
        return "\n".join(e.text for e in self._shown(self._elements(), player) if e.text)

    def unanswered_callbacks(self) -> list[str]:
        """Return the functions that the XML UI names and no script defines."""
        named = {
            (element.owner, callback[0]): None
            for element in self._elements()
            for attribute in CALLBACKS
            if (callback := element.callback(attribute, ""))
        }
        return [name for owner, name in named if not self._model.request("resolves", owner, name)]

    def untried(self, events: Sequence[str]) -> tuple[int, list[str]]:
        """Return how many controls the table has, and which of `events` a script handles."""
        found = self._model.request("untried", events)
        elements = (e for e in self._elements() if not e.id.startswith("ttsb_"))
        in_xml = sum(any(e.callback(name, "") for name in CALLBACKS) for e in elements)
        return found["controls"] + in_xml, found["handlers"]

    def _elements(self) -> list[Element]:
        return elements_of(self._model.request("screens"))

    def _named(self, name: str) -> list[Element]:
        elements = self._elements()
        found = [e for e in elements if e.id == name] or [e for e in elements if e.text == name]
        if not found:
            remedy = suggest(name, [element.id for element in elements if element.id])
            raise InputError(f"the XML UI has no element {quoted(name)}", None, remedy)
        return found

    def _shown(self, elements: list[Element], player: str | None) -> list[Element]:
        people = self._model.request("people")
        color = player or self._host or "Grey"
        person: dict[str, Any] = next((one for one in people if one["seat"] == color), {})
        roles = {color.lower(), person.get("team", "").lower()} - {"", "none"}
        roles |= {role.lower() for role in ("Host", "Admin") if person.get(f"is{role}", not people)}
        return [element for element in elements if element.is_shown_to(roles)]

    # Clicks.

    def click(self, id: str, player: str | None = None) -> None:
        """Click the element with this id or label. The player must be able to see it."""
        element = self._usable(id, player)
        if element.tag.startswith("Toggle"):
            value = str(not element.is_on("isOn", False))
            self._fire(element, ("onValueChanged", "onClick"), player, value)
        else:
            self._fire(element, ("onMouseDown", "onMouseUp", "onClick"), player, "-1")

    def enter(self, id: str, value: str, player: str | None = None) -> None:
        """Type into a field of the XML UI or of an object, or pick a dropdown's option."""
        is_in_xml = any(id in (element.id, element.text) for element in self._elements())
        if not is_in_xml and self._model.request("enter", id, value, self._player(player)):
            return
        element = self._usable(id, player)
        choices = [option.text for option in element.children] or [value]
        if value not in choices:
            raise InputError(f"there is no option {quoted(value)}", None, suggest(value, choices))
        self._fire(element, ("onValueChanged", "onEndEdit"), player, value, choices.index(value))

    def press(self, label: str, player: str | None = None, *, alt: bool = False) -> None:
        """Press a button on an object or a hotkey, or choose an item of a context menu."""
        self._model.request("press", label, self._player(player), alt)

    def confirm(self, text: str | None = None) -> None:
        self._model.request("answer", True, text)

    def cancel(self) -> None:
        self._model.request("answer", False)

    def _usable(self, name: str, player: str | None) -> Element:
        shown = self._shown(self._named(name), self._player(player))
        shown.sort(key=lambda element: any(element.callback(event, "") for event in CALLBACKS))
        if not shown or not shown[-1].is_on("interactable", True):
            state = "disabled" if shown else "hidden"
            raise InputError(f"{quoted(name)} is {state} for {self._player(player)}")
        return shown[-1]

    def _fire(
        self,
        element: Element,
        events: Sequence[str],
        player: str | None,
        value: str,
        index: int = 0,
    ) -> None:
        callbacks = [found for event in events if (found := element.callback(event, value, index))]
        if not callbacks and element.parent:  # A click on a label reaches the button round it.
            return self._fire(element.parent, events, player, value, index)
        if not callbacks:
            raise InputError("this element calls no function", None, f"give it {events[-1]}")
        for name, given in callbacks:
            self._model.request(
                "fire", element.owner, name, self._player(player), given, element.id
            )
        return None

    # Play. Each waits for the table to rest, and returns the GUID of what it moved or made.

    def move(self, piece: Target, position: tuple[float, float], player: str | None = None) -> str:
        """Drop a piece, or with a GUID a whole deck or bag, at x and z."""
        return self._play("move", piece, position, player)

    def take(self, piece: Target, position: tuple[float, float], player: str | None = None) -> str:
        """Like `move`, but the GUID of a deck, bag or endless supply gives its top piece."""
        return self._play("move", piece, position, player, takes_top=True)

    def merge(self, piece: Target, onto: Target, player: str | None = None) -> str:
        """Put a card on a card or deck, or anything into a bag."""
        target = onto if isinstance(onto, str) else onto.container or onto.guid
        return self._play("merge", piece, target, player)

    def flip(self, piece: Target, player: str | None = None) -> str:
        return self._play("flip", piece, None, player)

    def rotate(self, piece: Target, degrees: float, player: str | None = None) -> str:
        return self._play("rotate", piece, degrees, player)

    def draw(self, piece: Target, color: str) -> str:
        return self._play("draw", piece, color, None, takes_top=True)

    def delete(self, piece: Target, player: str | None = None) -> str:
        return self._play("delete", piece, None, player)

    def randomize(self, piece: Target, player: str | None = None) -> str:
        """Roll a die, or shuffle a deck or bag."""
        return self._play("randomize", piece, None, self._player(player))

    def set_state(self, piece: Target, number: int, player: str | None = None) -> str:
        return self._play("state", piece, number, player)

    def type_number(self, piece: Target, number: int, player: str | None = None) -> str:
        return self._play("number", piece, number, self._player(player))

    def hover(self, piece: Target, player: str | None = None) -> str:
        return self._play("hover", piece, None, self._player(player))

    def peek(self, piece: Target, player: str | None = None) -> str:
        return self._play("peek", piece, None, self._player(player))

    def search(self, piece: Target, player: str | None = None) -> str:
        return self._play("search", piece, None, self._player(player))

    def flick(self, piece: Target, impulse: tuple[float, float], player: str | None = None) -> str:
        return self._play("flick", piece, impulse, self._player(player))

    def _play(
        self, name: str, piece: Target, detail: object, player: str | None, takes_top: bool = False
    ) -> str:
        guid, container = (piece, None) if isinstance(piece, str) else (piece.guid, piece.container)
        target = {"guid": guid, "container": container, "takesTop": takes_top}
        seat = self._player(player) if player else self._host
        return str(self._model.request("play", name, target, detail, seat, _PLAY_SECONDS))
