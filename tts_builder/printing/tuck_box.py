"""A tuck box for a deck, in the game's art."""

from collections.abc import Iterator, Sequence
from pathlib import Path as FilePath
from typing import NamedTuple

from tts_builder.building.textures import showpieces
from tts_builder.diagnostics import InputError, Span, counted
from tts_builder.geometry.boxes import Box, box_around, contains
from tts_builder.geometry.matrices import Matrix, chain, scaling, shift, transformed, turning
from tts_builder.geometry.paths import polygons_path, polyline, rectangle
from tts_builder.geometry.polygons import grown
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing, Group, Node, Path, Stroke
from tts_builder.loading.faces import FaceMaker, Named
from tts_builder.loading.look_keys import Owner
from tts_builder.loading.project import Project
from tts_builder.model.colors import BLACK, WHITE, hex_color, luminance
from tts_builder.model.game import Face, Item
from tts_builder.model.layouts import Layout, flatten_layouts
from tts_builder.model.units import Rgba
from tts_builder.printing import marks
from tts_builder.printing.box_net import Inside, Net, Wall, net_of
from tts_builder.printing.captions import Captions, shortened
from tts_builder.printing.corners import with_filled_corners
from tts_builder.printing.document import pdf_file
from tts_builder.printing.options import BoxOptions
from tts_builder.printing.paper import PageFrame, plain_frames
from tts_builder.printing.selection import chosen_copies, printable_cards
from tts_builder.render.painter import Painter

_BLEED_MM = 2.0
_LEAST_DEPTH_MM = 6.0  # Narrower sides cannot be folded.
_FOLD_DASH = (1.5, 1.5)
_HOW = (
    "Print on card of 250 to 300 gsm. Score the dashed lines, cut along the solid one, and fold "
    "with the print outside. Glue each tall tab inside the far side. Fold the small flaps in, then "
    "the marked bottom, and glue the other bottom over it."
)


class TuckBox(NamedTuple):
    cards: int
    inside: Inside
    sheets: int


def print_box(project: Project, out: FilePath, options: BoxOptions) -> TuckBox:
    game = project.game
    copies = chosen_copies(game, options.only, None, project.report, options.excluded)
    if not (cards := printable_cards(game, copies)):
        raise InputError("a tuck box holds cards, and none is chosen", None, "choose some cards")
    count = sum(copies[card.key] for card in cards)
    sizes = [sorted(card.shape.nominal_size) for card in cards]
    width, height = (
        max(sides) + options.sleeve_mm + options.slack_mm for sides in zip(*sizes, strict=True)
    )
    size = Inside(width, height, max(count * options.card_mm + options.slack_mm, _LEAST_DEPTH_MM))
    pages = _laid_out(size, count, options)
    captions = Captions(game, project.files)
    with pdf_file(project, out, None) as (writer, _):
        artist = _Artist(project, cards, options, size, writer.painter)
        for number, (net, frame, matrix) in enumerate(pages, 1):
            nodes = (*artist.art(net), *_lines(net, captions, artist.ink))
            words = f"{shortened(game.name)}  ·  box for {counted(count, 'card')}"
            words += f"  ·  part {number} of 2" * (len(pages) > 1)
            notes = [captions.footer(words, frame.caption)]
            spare = _spare(frame.room, transformed(box_around(net.outline), matrix))
            if spare.height > 12:
                notes.append(captions.text(_HOW, spare.grown(-3), 3.2, wraps=True))
            writer.add_page([Group(nodes, matrix), *notes], options.paper_mm)
    return TuckBox(count, size, len(pages))


def _spare(room: Box, net: Box) -> Box:
    return Box(room.left, net.bottom + _BLEED_MM, room.width, room.bottom - net.bottom - _BLEED_MM)


def _laid_out(size: Inside, count: int, options: BoxOptions) -> list[tuple[Net, PageFrame, Matrix]]:
    """Return one net, or two halves if the paper is too small for that."""

    def placings(net: Net) -> Iterator[tuple[Net, PageFrame, Matrix]]:
        box = box_around(net.outline).grown(_BLEED_MM / 2)
        for quarters in (0, 1):
            for frame in plain_frames(options.paper_mm, options.margin_mm):
                upright = turning(quarters, Box(0, 0, box.width, box.height))
                matrix = chain(shift(-box.left, -box.top), upright)
                block = transformed(box, matrix)
                x, y = frame.centring(block)
                matrix = chain(matrix, shift(x, min(y, frame.room.top + 10)))
                if contains(frame.room, transformed(box, matrix)):
                    yield net, frame, matrix

    plans: tuple[Sequence[Sequence[Wall]], ...] = ([("front", "back")], [["front"], ["back"]])
    for plan in plans:
        pages = [next(placings(net_of(size, walls)), None) for walls in plan]
        if all(pages):
            return [page for page in pages if page]
    raise InputError(
        f"a box of {size.width:g} x {size.height:g} x {size.depth:.1f} mm, for "
        f"{counted(count, 'card')}, does not fit this paper even in two parts",
        None,
        "choose larger --paper, or make a box for each deck with --only",
    )


class _Artist:
    def __init__(
        self,
        project: Project,
        cards: list[Item],
        options: BoxOptions,
        size: Inside,
        painter: Painter,
    ) -> None:
        game, spec = project.game, project.definition.spec
        self._game = game
        self._composer = Composer(game, project.files, project.report, draft=project.draft)
        layouts = (
            game.rulebook.layouts
            if game.rulebook
            else flatten_layouts(spec.layouts, project.report)
        )
        maker = FaceMaker(layouts, project.files, game.typography, game.words)
        owner = Owner(
            "the box", {"name": game.name, "description": game.description, "is_box": True}, {}
        )

        def named(name: str, span: Span | None) -> Face:
            return maker.face(Named(name, span), (size.width, size.height), owner)

        shown = next((one for one in showpieces(game) if one in cards), cards[0])
        faces = [face for face in (shown.back, shown.face) if face]
        if spec.rulebook and spec.rulebook.cover:
            faces.insert(0, named(spec.rulebook.cover, spec.rulebook.at("cover")))
        front = named(options.front, None) if options.front else faces[0]
        unused = faces if options.front else faces[1:] or faces
        back = named(options.back, None) if options.back else unused[0]
        self._walls = {
            wall: with_filled_corners(self._composer.compose(face), project.files)
            for wall, face in (("front", front), ("back", back))
        }
        self._ground = _edge_color(self._walls["front"], painter)
        self.ink = WHITE if luminance(self._ground) < 0.25 else BLACK

    def art(self, net: Net) -> Iterator[Node]:
        outline = grown(net.outline, _BLEED_MM)
        yield Path(polygons_path(outline), self._ground)
        for wall, box in net.walls.items():
            yield _covering(self._walls[wall], box)
        for box in net.sides:
            yield self._name(box, 1)
        # The lid is read from the front, over which it closes.
        yield from (self._name(box, turn) for box, turn in ((net.lid, 2), (net.bottom, 0)) if box)

    def _name(self, box: Box, quarters: int) -> Node:
        width, height = (box.height, box.width) if quarters % 2 else box[2:]
        has_style = "rulebook_heading" in self._game.typography.styles
        layer = {
            "text": "{{ name }}",
            "box": [3, 0.5, width - 6, height - 1],
            **({"style": "rulebook_heading"} if has_style else {}),
            "color": hex_color(self.ink),
            "size": min(height * 0.5, 9),
            "min_size": 0.5,
            "line_height": 1,
            "bold": True,
            "align": "center",
            "valign": "middle",
            "markup": False,
            "keywords": False,
        }
        layout = Layout.model_validate({"layers": [layer]})
        face = Face(layout, width, height, {"name": self._game.name}, "the box", {})
        matrix = chain(turning(quarters, Box(0, 0, width, height)), shift(box.left, box.top))
        return Group(self._composer.compose(face).children, matrix)


def _edge_color(drawing: Drawing, painter: Painter) -> Rgba:
    """Return one of the darker colours along its edge."""
    data = painter.paint(drawing, (100, 100)).tobytes()
    starts = (3 * (100 * y + x) for n in range(100) for x, y in ((n, 0), (n, 99), (0, n), (99, n)))
    colors = sorted(((data[n], data[n + 1], data[n + 2], 255) for n in starts), key=luminance)
    return colors[len(colors) // 3]


def _covering(drawing: Drawing, box: Box) -> Node:
    whole = Box(0, 0, drawing.width_mm, drawing.height_mm)
    upright = turning(int(whole.width > whole.height), whole)
    _, _, width, height = transformed(whole, upright)
    zoom = max(box.width / width, box.height / height)
    corner = shift(
        box.left + (box.width - width * zoom) / 2, box.top + (box.height - height * zoom) / 2
    )
    nodes = (Path(rectangle(whole), drawing.background or WHITE), *drawing.children)
    return Group((Group(nodes, chain(upright, scaling(zoom, zoom), corner)),), clip=rectangle(box))


def _lines(net: Net, captions: Captions, ink: Rgba) -> Iterator[Node]:
    outline = polyline(net.outline, is_closed=True)
    for box in net.glued:
        # Glue holds better on bare card.
        yield Group((Path(rectangle(box), WHITE),), clip=outline)
        length, across = max(box[2:]), min(box[2:])
        label = captions.text("glue", Box(0, 0, length, across), min(across * 0.6, 3.5), "center")
        turn = turning(int(box.height > box.width), Box(0, 0, length, across))
        yield Group((label,), chain(turn, shift(box.left, box.top)))
    yield Path(marks.lines(net.folds), None, Stroke(ink, marks.LINE_MM, _FOLD_DASH))
    yield from marks.cased(polygons_path(grown(net.outline, 0.1)))
