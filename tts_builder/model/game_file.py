"""What a game file can say."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tts_builder.diagnostics import LocatedDict, LocatedList, LocatedText, listed, quoted, span_of
from tts_builder.geometry.boxes import Points
from tts_builder.geometry.polygons import crosses_itself, signed_area
from tts_builder.model.base import InvalidValueError, OnDemand, Spec
from tts_builder.model.colors import parse_color
from tts_builder.model.furniture import LetteringsByName, PlainName, ZonesByName
from tts_builder.model.game import Supply
from tts_builder.model.kinds import KINDS, Kind
from tts_builder.model.layer_values import Parsed
from tts_builder.model.layouts import Layout
from tts_builder.model.places import Place
from tts_builder.model.play import CounterSpec
from tts_builder.model.synonyms import synonym
from tts_builder.model.typography import Typography
from tts_builder.model.units import MM_PER_INCH, Length, PointValue, PositiveLength, Rgba, SizeValue
from tts_builder.model.values import FieldType
from tts_builder.source.options import TableOptions

if TYPE_CHECKING:
    from tts_builder.model.setup import Setup
else:
    Setup = Spec  # Its many classes are slow to define, and a plain deck needs none.

FORMAT = 1
MAX_OUTLINE_POINTS = 400
_TABLE_SIDES = (15, 200)  # In TTS's units. A hand zone is as wide as the least.

SeatColor = Literal[
    "White", "Red", "Green", "Blue", "Orange", "Yellow", "Purple", "Pink", "Brown", "Teal"
]


def _as_list(data: Any) -> Any:
    return LocatedList([data] if data else [], span_of(data)) if isinstance(data, str) else data


def _player_counts(data: Any) -> Any:
    """Accept 4, 2-4 and [2, 3, 4]."""
    if isinstance(data, str):
        low, dash, high = (part.strip() for part in data.replace("–", "-").partition("-"))
        if dash and low.isdecimal() and high.isdecimal():
            if not 1 <= float(low) <= float(high) <= 10:
                raise InvalidValueError("TTS seats 1 to 10 players", "write a range such as 2-4")
            return list(range(int(low), int(high) + 1))
    return [data] if isinstance(data, int) else _as_list(data)


def _simple_polygon(points: Points) -> Points:
    points = tuple(dict.fromkeys(points))
    if crosses_itself(points) or abs(signed_area(points)) < 0.01:
        raise InvalidValueError(
            "this outline crosses itself or encloses nothing",
            "list its corners in order round the edge",
        )
    return points


PolygonValue = Annotated[
    tuple[PointValue, ...],
    Field(min_length=3, max_length=MAX_OUTLINE_POINTS),
    AfterValidator(_simple_polygon),
]
PlacesByName = dict[str, Annotated[Place, OnDemand(Place)]]
Texts = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class Outline(Spec):
    """A form's or an outline's name, or corners."""

    name: str = ""
    points: PolygonValue | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list):
            return {"points": data}
        return {"name": data} if isinstance(data, str) else data


class Scan(Spec):
    """How a picture of a real piece becomes its face."""

    crop: tuple[Length, Length, PositiveLength, PositiveLength] | None = Field(
        None, description="Left, top, width and height of the piece in the image, after turning."
    )
    rotate: float = Field(0, ge=-360, le=360, description="Degrees clockwise that make it upright.")
    overlay: str = Field("", description="A layout to draw over it.")

    @property
    def changes_image(self) -> bool:
        return bool(self.crop or self.rotate or self.overlay)


class Picture(Scan):
    """A face or back: the name of a layout or an image, or an image with how to fit it."""

    image: str

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"image": data} if isinstance(data, str) else data


class Scans(Scan):
    """A folder of images named <id> and <id>_back, which replace those items' pictures."""

    folder: str

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"folder": data} if isinstance(data, str) else data


def _with_commas(data: Any) -> Any:
    is_list = isinstance(data, list) and all(isinstance(entry, str) for entry in data)
    return ",".join(data) if is_list else data


class DataSource(Spec):
    """A table of items."""

    file: str = Field(description="A table, a folder with a file an item, or a sheet of cards.")
    sheet: str | None = Field(None, description="The sheet of a workbook; by default the first.")
    encoding: str | None = Field(None, description="A text file's encoding; by default guessed.")
    separator: str | None = Field(None, description="A text file's separator; by default guessed.")
    header: str | None = Field(None, description="The header's row, or none; by default guessed.")
    name: str | None = Field(None, description="The column of names, or none; by default guessed.")
    count: str | None = Field(
        None, description="The column of copies, or none; by default guessed."
    )
    skip: Annotated[str | None, BeforeValidator(_with_commas)] = Field(
        None, description="Rows to leave out, by number or name. With none, no total is guessed."
    )
    where: str | None = Field(None, description="A condition: only rows that meet it are taken.")
    formatting: str | None = Field(
        None, description="With none, the bold and italics in a workbook's cells are ignored."
    )
    grid: str | None = Field(None, description="The columns and rows of a sheet of cards: 10x7.")
    url: str | None = Field(None, description="Where `pull` fetches the file from.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data

    @property
    def options(self) -> TableOptions:
        given = ((getattr(self, key, None), self.at(key)) for key in TableOptions._fields)
        return TableOptions(*(text and LocatedText(text, span) for text, span in given))


class ItemSource(Spec):
    """The ways to list items."""

    data: DataSource | None = Field(None, description="A table with one item a row.")
    items: list[Any] = Field([], description="Items, each with a name, a count and any fields.")
    combine: dict[str, list[Any]] = Field(
        {}, description="Lists of values: one item for each way to take one from each."
    )

    @property
    def lists_items(self) -> bool:
        return not self.model_fields_set.isdisjoint(ItemSource.model_fields)


class SeamSpec(Spec):
    """Where a piece that is larger than the paper is divided. An empty list means nowhere."""

    x: tuple[PositiveLength, ...] | None = Field(None, description="Upright seams, from its left.")
    y: tuple[PositiveLength, ...] | None = Field(None, description="Level seams, from its top.")


class ComponentSpec(ItemSource):
    """Pieces of one kind. Keys that describe a piece may be templates of its item's fields."""

    kind: Kind = "card"
    title: str = Field("", description="What players call it.")
    count: int = Field(1, ge=0, description="Copies, where it lists no items.")
    face: Picture | None = Field(None, description="A layout or an image.")
    back: Picture | None = Field(None, description="A layout or an image.")
    hidden: Picture | None = Field(None, description="What others see of a card in a hand.")
    scans: Annotated[Scans, OnDemand(Scans)] | None = None
    outline: Annotated[Outline, OnDemand(Outline)] | None = None
    size: SizeValue | None = Field(None, description="Width and height.")
    thickness: PositiveLength | None = None
    color: str = Field("", description="The colour of a 3D piece, or of a tile's rim.")
    file: str = Field("", description="A model's OBJ file, or a rulebook's PDF.")
    stock: str = Field("", description="One of TTS's own dice or chips, such as d6.")
    sides: tuple[dict[str, Any], ...] = Field(
        (), description="A die's six sets of fields, in the order of an ordinary die's 1 to 6."
    )
    name: str = Field("", description="The name of items that have none.")
    tooltip: str | None = Field(None, description="By default, the text that the face shows.")
    hide_when_face_down: bool | None = Field(
        None, description="Keeps a face-down piece's name secret. By default, if backs look alike."
    )
    tags: Texts = Field((), description="Tags that every piece gets in TTS.")
    states: str = Field(
        "", description="Items that agree in this field, or all, are states of one piece."
    )
    script: str = Field("", description="A Lua file that each piece runs.")
    ui: str = Field("", description="An XML file with each piece's UI.")
    supply: Supply = Field("loose", description="Whether pieces lie loose, in a bag or never end.")
    fields: dict[str, FieldType] = Field({}, description="The types of items' fields.")
    defaults: dict[str, Any] = Field({}, description="Values for fields that an item leaves empty.")
    seams: Annotated[SeamSpec, OnDemand(SeamSpec)] | None = Field(
        None, description="Where `print` divides a piece that is larger than the paper."
    )
    places: PlacesByName = Field({}, description="Spots on or beside each piece.")

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if ours := (key in DataSource.model_fields and key) or synonym(key, ["where"]):
            return f'it belongs under "data": data: {{file: ..., {ours}: ...}}'
        return super()._remedy(key, known)

    @model_validator(mode="after")
    def _counts_once(self) -> "ComponentSpec":
        if "count" in self.model_fields_set and self.lists_items:
            remedy = f'give it to each item, or write "defaults: {{count: {self.count}}}"'
            raise InvalidValueError('"count" is for a component without items', remedy, "count")
        return self

    @model_validator(mode="after")
    def _suits_its_kind(self) -> "ComponentSpec":
        def keys_of(kind: Kind) -> tuple[str, ...]:
            return (KINDS[kind].needs, *KINDS[kind].takes)

        for key in sorted(self.model_fields_set):
            kinds = [kind for kind in KINDS if key in keys_of(kind)]
            if kinds and self.kind not in kinds:
                remedy = f"remove it, or make the kind {listed(kinds, 'or')}"
                raise InvalidValueError(f"a {self.kind} has no {quoted(key)}", remedy, key)
        if "sides" in self.model_fields_set and len(self.sides) != 6:
            remedy = 'list six under "sides", or use the kind stock for other dice'
            raise InvalidValueError(f"a die has 6 sides, not {len(self.sides)}", remedy, "sides")
        return self


class TableSpec(Spec):
    scale: float = Field(1, ge=0.2, le=10, description="How many times life size the pieces are.")
    surface: Picture | None = Field(None, description="A layout or an image.")
    size: SizeValue | None = Field(None, description="Width and depth; by default TTS's own.")
    sky: str = Field("", description="One of TTS's, such as forest, or a panorama's image.")

    @model_validator(mode="after")
    def _is_playable(self) -> "TableSpec":
        least, most = (units * MM_PER_INCH / self.scale for units in _TABLE_SIDES)
        if self.size and not least <= min(self.size) <= max(self.size) <= most:
            message = f"at this scale, a table's sides are from {least:,.0f} to {most:,.0f} mm"
            raise InvalidValueError(message, 'check the units, or change "scale"', "size")
        return self

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if key in ("color", "colour", "background"):
            return 'write "surface: felt", and under "layouts" add "felt: {background: green}"'
        return super()._remedy(key, known)


class PageSpec(Spec):
    """A tab of the notebook."""

    title: str = ""
    text: str = ""
    file: str = Field("", description="A text file, in place of text.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data


class RulebookSpec(Spec):
    """The rules as a book. A lone name is its Markdown file."""

    pages: dict[str, PageSpec] = Field({}, description="Notebook pages that are in Markdown.")
    cover: str = Field("", description="A layout or an image for the whole first page.")
    color: Annotated[Rgba | None, Parsed(parse_color)] = Field(
        None, description="The colour of headings, and of the default cover."
    )
    components: bool = Field(True, description="Lists the components, if no page does.")
    setup: bool = Field(True, description="Shows the set-up table, if no page does.")
    on_table: bool = Field(True, description="Whether it lies on the table in TTS.")
    position: PointValue | None = Field(
        None, alias="at", description="Where it lies; by default a free spot."
    )

    @classmethod
    def expand(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        page = LocatedDict({"file": data}, span_of(data))
        return {"pages": LocatedDict({"rules": page}, span_of(data))}

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if key in ("file", "text"):
            return f"it belongs to a page: pages: {{rules: {{{key}: ...}}}}"
        return super()._remedy(key, known)


class GameFile(Typography):
    """A game for tts-builder."""

    format: int = Field(description="The version of this format: 1.")
    name: str
    description: str = ""
    extends: str = Field("", description="A game that this one changes.")
    save: str = Field("", description="The save beneath an imported game.")
    include: Texts = Field((), description="More files of the same form.")
    language: str = Field(
        "en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$", description="Of the source text."
    )
    players: Annotated[
        tuple[Annotated[int, Field(ge=1, le=10)], ...], BeforeValidator(_player_counts)
    ] = Field((), description="The allowed player counts, such as [3, 4] or 2-4.")
    seats: tuple[SeatColor, ...] = Field((), description="The seats' colours, clockwise.")
    teams: dict[str, tuple[SeatColor, ...]] = Field({}, description="The seats of each team.")
    table: TableSpec = Field(default_factory=lambda: TableSpec.model_validate({}))
    words: dict[str, str] = Field({}, description="Fixed words of layouts and of the panel.")
    notebook: dict[str, PageSpec] = Field({}, description="Pages that players read in TTS.")
    rulebook: Annotated[RulebookSpec, OnDemand(RulebookSpec)] | None = Field(
        None, description="The rules in Markdown, for the PDF and the notebook."
    )
    outlines: dict[str, PolygonValue] = Field({}, description="Polygons that components can name.")
    layouts: dict[str, Layout] = Field({}, description="Pictures made of layers.")
    components: dict[PlainName, ComponentSpec] = Field(description="The pieces.")
    places: PlacesByName = Field({}, description="Where on the table pieces can lie.")
    counters: dict[str, Annotated[CounterSpec, OnDemand(CounterSpec)]] = Field(
        {}, description="Numbers that the game remembers."
    )
    zones: ZonesByName = Field({}, description="Scripting zones and hidden zones.")
    texts: LetteringsByName = Field({}, description="3D text on the table.")
    setup: Annotated[Setup, OnDemand("tts_builder.model.setup:Setup")] | None = None

    @classmethod
    def _remedy(cls, key: str, known: list[str]) -> str:
        if key in ("steps", "options", "buttons", "routines", "formulas", "score", "winner", "lua"):
            return 'it belongs under "setup": indent it'
        return super()._remedy(key, known)

    @property
    def pages(self) -> dict[str, PageSpec]:
        """The whole notebook. A plain page replaces the rulebook's page of the same id."""
        return (self.rulebook.pages if self.rulebook else {}) | self.notebook

    @model_validator(mode="after")
    def _seats_suffice(self) -> "GameFile":
        if len(set(self.seats)) < len(self.seats):
            raise InvalidValueError("two seats have one colour", "give each its own", "seats")
        if self.seats and max(self.players, default=0) > len(self.seats):
            message = f"{max(self.players)} can play, but there are {len(self.seats)} seats"
            raise InvalidValueError(message, "add a colour for each player", "seats")
        members = [color for colors in self.teams.values() for color in colors]
        if len(set(members)) < len(members):
            raise InvalidValueError("a seat is in two teams", "name each seat once", "teams")
        return self
