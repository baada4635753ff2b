"""A loaded game in one language: what every later stage works from."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tts_builder.diagnostics import Span
from tts_builder.geometry.shapes import Shape, mirrored, quarter_turned
from tts_builder.model.kinds import Kind as Kind
from tts_builder.model.layouts import Layout
from tts_builder.model.places import Place
from tts_builder.model.play import CounterSpec
from tts_builder.model.typography import Typography
from tts_builder.model.units import MM_PER_INCH, Rgba
from tts_builder.model.values import Value
from tts_builder.saves.imported_mod import ScriptFile
from tts_builder.saves.units import TABLE_DEPTH, TABLE_WIDTH

if TYPE_CHECKING:
    from tts_builder.model.setup import Setup

Supply = Literal["loose", "bag", "endless"]


@dataclass(frozen=True, slots=True)
class Face:
    """One picture to draw: a layout, and the values that its templates see."""

    layout: Layout  # With what it extends already merged in.
    width_mm: float  # It is scaled to the piece, if that has another size.
    height_mm: float
    fields: Mapping[str, Value]  # The item's fields, with its id, name and count.
    owner: str  # "<component>/<id>", for messages.
    spans: Mapping[str, Span] = field(compare=False)  # Where each field was written.
    # A hash of all that its picture depends on: faces that share it look alike.
    look: str = field(default="", compare=False)
    reads: frozenset[str] = field(default=frozenset(), compare=False)  # At least those fields.
    running: tuple[str, ...] = ()  # Those of `fields` that count its deck, or name the release.


@dataclass(frozen=True, slots=True)
class Item:
    """One design of piece, of which the box holds `count` copies."""

    component: str
    id: str
    name: str
    count: int
    fields: Mapping[str, Value]  # Every field of its component; those that it lacks are empty.
    shape: Shape
    face: Face | None  # None for what has no picture, such as a plain 3D piece.
    back: Face | None  # As seen after turning the piece over from left to right.
    sides: tuple[Face, ...]  # A die's six, in the order of an ordinary die's 1 to 6.
    side_values: tuple[str, ...]  # What TTS reports when each is up.
    color: Rgba | None
    file: Path | None  # A model's OBJ, or a rulebook's PDF.
    stock: str  # Which of TTS's own objects a stock piece is.
    tooltip: str  # In the markup of text layers.
    tags: tuple[str, ...]
    former_ids: tuple[str, ...]
    span: Span | None = field(compare=False)
    spans: Mapping[str, Span] = field(compare=False)
    is_sideways: bool = False  # A landscape card, turned clockwise to hide in a portrait deck.
    imported_as: str = ""  # Its key in the save beneath an imported game. It may have no face.
    scripts: tuple[ScriptFile, ...] = field(default=(), repr=False)  # Its Lua and its XML UI.
    # The keys of the items that are states of one piece, itself too. The box holds the first.
    states: tuple[str, ...] = field(default=(), repr=False)

    @property
    def key(self) -> str:
        return f"{self.component}/{self.id}"

    @property
    def keys(self) -> tuple[str, ...]:
        """Its key, and those that it had before."""
        return tuple(f"{self.component}/{one}" for one in (self.id, *self.former_ids))

    @property
    def is_later_state(self) -> bool:
        return self.key in self.states[1:]

    @property
    def has_turned_back(self) -> bool:
        """Whether it lies sideways behind its deck's portrait back, and not one of its own."""
        return bool(self.is_sideways and self.back and self.back.width_mm < self.back.height_mm)

    @property
    def back_shape(self) -> Shape:
        return quarter_turned(self.shape) if self.has_turned_back else mirrored(self.shape)

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(face for face in (self.face, self.back, *self.sides) if face)


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    title: str
    kind: Kind
    supply: Supply
    items: tuple[Item, ...]
    hidden: Face | None  # What others see of a card in a hand, if not its back.
    places: Mapping[str, Place]  # Spots on or beside each of its pieces.
    span: Span | None = field(compare=False)
    hide_when_face_down: bool | None = None  # None leaves it to what the backs give away.
    rule_fields: tuple[str, ...] = ()  # Those that hold expressions for steps and scores.

    @property
    def boxed_count(self) -> int:
        """How many pieces it has in TTS, where all the states of a piece are one."""
        return sum(item.count for item in self.items if not item.is_later_state)


@dataclass(frozen=True, slots=True)
class Seat:
    """Where a player sits: a point on the table's edge."""

    color: str
    x_mm: float
    y_mm: float
    angle: float  # Clockwise turn that makes a piece upright for this seat: 0 in the south.


@dataclass(frozen=True, slots=True)
class Tabletop:
    """The surface. Positions are from its centre: x to the right, y towards the south seats."""

    width_mm: float
    height_mm: float
    scale: float  # How many times life size the pieces are in TTS.
    surface: Face | None
    seats: tuple[Seat, ...]  # Clockwise.

    @property
    def is_stock(self) -> bool:
        """Whether it has the size of TTS's own table."""
        sides = (round(mm * self.scale / MM_PER_INCH) for mm in (self.width_mm, self.height_mm))
        return tuple(sides) == (TABLE_WIDTH, TABLE_DEPTH)


@dataclass(frozen=True, slots=True)
class NotebookPage:
    id: str
    title: str
    text: str


RULEBOOK_WORDS = {
    "rulebook_title": "Rulebook",
    "rulebook_players": "Players: {count}",
    "rulebook_contents": "Contents",
    "rulebook_components": "Components",
    "rulebook_endless": "any number",
    "rulebook_setup": "The table",
}


@dataclass(frozen=True, slots=True)
class Rulebook:
    chapters: tuple[NotebookPage, ...]  # As they are written.
    in_markdown: frozenset[str] = frozenset()  # The ids of those that are not plain text.
    layouts: Mapping[str, Layout] = field(default_factory=dict, repr=False)  # For its figures.


@dataclass(frozen=True, slots=True)
class Game:
    id: str  # Safe as a file name.
    name: str
    description: str
    language: str
    players: tuple[int, ...]
    table: Tabletop
    typography: Typography
    words: Mapping[str, str]  # Fixed words of layouts and of the panel, by key.
    components: Mapping[str, Component]
    places: Mapping[str, Place]
    setup: "Setup | None"
    notebook: tuple[NotebookPage, ...]
    rulebook: Rulebook | None = None
    credits: tuple[str, ...] | None = None  # What its art's licences ask for; None until completed.
    counters: Mapping[str, CounterSpec] = field(default_factory=dict)
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def has_master_box(self) -> bool:
        return bool(self.setup and self.setup.steps)

    def items(self) -> Iterator[Item]:
        for component in self.components.values():
            yield from component.items

    def all_places(self) -> list[Place]:
        """Return the places of the table and the seats, and those on pieces."""
        on_pieces = (place for one in self.components.values() for place in one.places.values())
        return [*self.places.values(), *on_pieces]

    def faces(self) -> Iterator[Face]:
        for item in self.items():
            yield from item.faces
        hidden = (component.hidden for component in self.components.values())
        yield from filter(None, (self.table.surface, *hidden))

    def with_faces(self, change: Callable[[Face, Item | None], Face]) -> "Game":
        """Return the game with each face changed. The surface and hidden faces have no item."""

        def changed(item: Item) -> Item:
            face, back = (side and change(side, item) for side in (item.face, item.back))
            return replace(
                item, face=face, back=back, sides=tuple(change(side, item) for side in item.sides)
            )

        components = {
            name: replace(
                one,
                items=tuple(map(changed, one.items)),
                hidden=one.hidden and change(one.hidden, None),
            )
            for name, one in self.components.items()
        }
        surface = self.table.surface and change(self.table.surface, None)
        return replace(self, components=components, table=replace(self.table, surface=surface))
