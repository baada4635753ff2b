"""One table, driven step by step: for testing a mod's Lua with pytest."""

import copy
from collections.abc import Sequence
from typing import Any

from tts_builder.diagnostics import InputError, quoted, suggest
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


class Session:
    """A loaded save. `onLoad` has run; nothing else happens until frames are run.

    `seed` drives the timing and the unconfirmed facts. An asset whose URL holds one of
    `failing_assets` never loads.
    """

    def __init__(
        self,
        save: SaveSource,
        *,
        players: Players = 0,
        seed: int = 0,
        read_asset: ReadAsset | None = None,
        failing_assets: Sequence[str] = (),
    ) -> None:
        file = SaveFile.open(save, read_asset)
        self.seated = running.seats_for(file, players)
        self._seed, self._failing_assets = seed, list(failing_assets)
        self._earlier_messages: list[Message] = []
        self._setup_seed = seed
        self._open(file)

    def _open(self, file: SaveFile) -> None:
        self._model = LuaWorld(file)
        self._reader = TableReader(self._model)
        self._host = self.seated[0] if self.seated else None
        self._model.load(self._seed, self.seated, self._failing_assets)

    # Players.

    def seat(self, color: str) -> None:
        self.seated += [
            c for c in running.seats_for(self._model.file, [color]) if c not in self.seated
        ]
        self._host = self._host or color
        self._model.request("seat", color, True)

    def leave(self, color: str) -> None:
        self.seated.remove(self._player(color))
        self._model.request("seat", color, False)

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
        file = self._model.file
        save, self._earlier_messages = self.save(), self.messages
        self._seed += 1
        self._open(SaveFile(save, file.name, file.stamp, file.read_asset))

    # What there is to see.

    def table(self) -> Table:
        status, save = running.status_of(self._model), self.save()
        named, chosen = status.get("players"), status.get("options")
        players = [*map(str, named)] if isinstance(named, list) and named else self.seated
        options = chosen if isinstance(chosen, dict) else {}
        table = self._reader.read(self._setup_seed, players, options, lambda: copy.deepcopy(save))
        # The turn cannot be given to an empty seat, so then only the script knows who starts.
        if (first := status.get("first_player")) and first not in self.seated:
            table.first_player = first
        table.messages[:0] = self._earlier_messages
        return table

    @property
    def messages(self) -> list[Message]:
        return self._earlier_messages + messages_of(self._model.request("messages"))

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
        color = player or self._host or "Grey"
        is_host = color == self._host or not self._host
        return [element for element in elements if element.is_shown_to(color, is_host)]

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
        """Type into an input field, or pick an option of a dropdown by its text."""
        element = self._usable(id, player)
        choices = [option.text for option in element.children] or [value]
        if value not in choices:
            raise InputError(f"there is no option {quoted(value)}", None, suggest(value, choices))
        self._fire(element, ("onValueChanged", "onEndEdit"), player, value, choices.index(value))

    def press(self, label: str, player: str | None = None) -> None:
        """Press a button on an object, or choose an item of a context menu."""
        self._model.request("press", label, self._player(player))

    def confirm(self, text: str | None = None) -> None:
        self._model.request("answer", True, text)

    def cancel(self) -> None:
        self._model.request("answer", False)

    def _usable(self, name: str, player: str | None) -> Element:
        shown = self._shown(self._named(name), self._player(player))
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

    def move(self, piece: Target, position: tuple[float, float]) -> str:
        """Drop a piece, or with a GUID a whole deck or bag, at x and z."""
        return self._play("move", piece, position)

    def take(self, piece: Target, position: tuple[float, float]) -> str:
        """Like `move`, but the GUID of a deck, bag or endless supply gives its top piece."""
        return self._play("move", piece, position, takes_top=True)

    def merge(self, piece: Target, onto: Target) -> str:
        """Put a card on a card or deck, or anything into a bag."""
        return self._play(
            "merge", piece, onto if isinstance(onto, str) else onto.container or onto.guid
        )

    def flip(self, piece: Target) -> str:
        return self._play("flip", piece, None)

    def draw(self, piece: Target, color: str) -> str:
        return self._play("draw", piece, color, takes_top=True)

    def delete(self, piece: Target) -> str:
        return self._play("delete", piece, None)

    def _play(self, name: str, piece: Target, detail: object, takes_top: bool = False) -> str:
        guid, container = (piece, None) if isinstance(piece, str) else (piece.guid, piece.container)
        target = {"guid": guid, "container": container}
        return str(self._model.request("play", name, target, detail, takes_top, _PLAY_SECONDS))
