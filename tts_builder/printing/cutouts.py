"""What is cut from the paper for each kind of piece."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, assert_never

from tts_builder.geometry.boxes import Box, Point
from tts_builder.geometry.matrices import IDENTITY, Matrix, chain, mirror_x, shift, turning
from tts_builder.geometry.shapes import Shape, box_of, mirrored, regular_shape
from tts_builder.loading.project import Project
from tts_builder.model.game import Face, Item
from tts_builder.model.kinds import Kind
from tts_builder.model.units import Rgba
from tts_builder.printing.counters import FlatCounter, counter_of
from tts_builder.printing.selection import printable
from tts_builder.source.files import ProjectFiles

Material = Literal["card", "cardboard", "backing", "sticker"]
MATERIALS: tuple[Material, ...] = ("card", "cardboard", "backing", "sticker")
FoldLine = tuple[Point, Point]
_FAR_MM = 1000
_RIM_MM = 1.0


class Panel(NamedTuple):
    """A picture on one side of a cutout."""

    picture: Face | FlatCounter
    shape: Shape  # The picture is scaled to it.
    matrix: Matrix = IDENTITY
    within: Box | None = None  # It bleeds no further than this part of the cutout.


class Seams(NamedTuple):
    """Where the designer wants a piece divided. Along an axis with None, that is up to us."""

    x: tuple[float, ...] | None = None
    y: tuple[float, ...] | None = None


NO_SEAMS = Seams()


class Part(NamedTuple):
    """One share of a piece that is too large for the paper."""

    number: int
    total: int
    core: Box  # The cores of all parts make up the piece, with no overlap.
    window: Box  # All that is printed: the core, its overlaps and its bleed.
    neighbours: tuple[int, ...]  # The numbers of those left, above, right and below; 0 for none.


@dataclass(frozen=True, slots=True)
class Cutout:
    item: Item
    material: Material
    shape: Shape  # As seen from the front.
    front: tuple[Panel, ...]
    back: tuple[Panel, ...] = ()  # As seen after turning it over from left to right.
    copies: int = 1
    folds: tuple[FoldLine, ...] = ()
    part: Part | None = None
    seams: Seams = NO_SEAMS
    ground: Rgba | None = None  # Under its panels.

    def sides_apart(self, backing: Material) -> tuple["Cutout", "Cutout"]:
        """Return the front and the back as cutouts of their own, to be glued together."""
        xs = self.seams.x and tuple(self.shape.width_mm - x for x in reversed(self.seams.x))
        back = replace(self, shape=mirrored(self.shape), front=self.back, back=())
        return replace(self, back=()), replace(
            back, material=backing, seams=self.seams._replace(x=xs)
        )

    def squared(self) -> "Cutout":
        """Return a piece on a rectangle of its rim's colour, which four straight cuts free."""
        if self.shape.form == "rectangle":
            return self
        width, height = (side + 2 * _RIM_MM for side in (self.shape.width_mm, self.shape.height_mm))
        front, back = (
            tuple(one._replace(matrix=chain(one.matrix, shift(_RIM_MM, _RIM_MM))) for one in panels)
            for panels in (self.front, self.back)
        )
        shape = regular_shape("rectangle", width, height, 0)
        ground = self.item.color if isinstance(self.front[0].picture, Face) else None
        return replace(self, shape=shape, front=front, back=back, ground=ground)


def cutouts_of(project: Project, copies: Mapping[str, int]) -> Iterator[Cutout]:
    for component, item in printable(project.game, copies):
        spec = project.definition.spec.components.get(component.name)
        given = spec and spec.seams
        seams = Seams(given.x, given.y) if given else NO_SEAMS
        for cutout in _cutouts(item, component.kind, copies[item.key], project.files):
            yield replace(cutout, seams=seams)


def each_copy(cutouts: Iterable[Cutout]) -> Iterator[Cutout]:
    """Yield an item's cutouts, such as the sides of a die, and then the next copy's."""
    for _, group in itertools.groupby(cutouts, lambda cutout: cutout.item.key):
        together = list(group)
        yield from together * together[0].copies


def _cutouts(item: Item, kind: Kind, copies: int, files: ProjectFiles) -> Iterator[Cutout]:
    shape = item.shape
    match kind:
        case "die":
            sticker = regular_shape("rounded", shape.width_mm, shape.height_mm, 0)
            for side in item.sides:
                yield Cutout(item, "sticker", sticker, (Panel(side, sticker),), copies=copies)
        case "model" | "piece":
            counter = counter_of(item, files)
            front = Panel(counter, counter.shape)
            back = front._replace(matrix=mirror_x(counter.shape.width_mm / 2))
            yield Cutout(item, "cardboard", counter.shape, (front,), (back,), copies)
        case "standee":
            yield _standee(item, item.faces[0], copies)
        case "card" | "tile" | "token" | "board":
            front = Panel(item.faces[0], shape)
            backs = (Panel(item.back, item.back_shape),) if item.back else ()
            if item.has_turned_back:
                front, shape = front._replace(matrix=turning(1, box_of(shape))), item.back_shape
            material: Material = "card" if kind == "card" else "cardboard"
            yield Cutout(item, material, shape, (front,), backs, copies)
        case "stock" | "bag" | "rulebook":
            pass  # `printable` leaves them out.
        case _:
            assert_never(kind)


def _standee(item: Item, face: Face, copies: int) -> Cutout:
    """A strip that folds over the figure's head, with a foot at each end."""
    width, height = item.shape.width_mm, item.shape.height_mm
    foot = round(min(height / 3, width / 2))
    middle = foot + height
    upper = Box(-_FAR_MM, middle - height - _FAR_MM, width + 2 * _FAR_MM, height + _FAR_MM)
    upside_down = chain(turning(2, box_of(item.shape)), shift(0, foot))
    panels = (
        Panel(face, item.shape, shift(0, middle), upper._replace(top=middle)),
        Panel(item.back or face, mirrored(item.shape), upside_down, upper),
    )
    folds = tuple(((0.0, y), (width, y)) for y in (foot, middle, middle + height))
    strip = regular_shape("rectangle", width, 2 * middle, 0)
    return Cutout(item, "cardboard", strip, panels, (), copies, folds)
