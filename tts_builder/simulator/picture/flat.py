"""The game's own printed pieces: cards, decks, tiles, tokens, boards, figurines and papers."""

from dataclasses import replace

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.picture import fields, solids
from tts_builder.simulator.picture.assets import STAND_IN, Assets, TextureCell
from tts_builder.simulator.picture.fields import Rgb
from tts_builder.simulator.picture.solids import DOWN, UP, Contour, Decal, Facet, FacetLabel, Solid

CARD_LENGTH = 3.06
_POKER_ASPECT = 2.19 / CARD_LENGTH
_TOKEN_SIDE = 3.6  # The game traces a token from its image; reports vary from 3.3 to 4.6.
_PAPER: Rgb = (250, 246, 236)
_PAPER_SHADE: Rgb = (196, 190, 178)
_INK: Rgb = (52, 52, 58)
_WOOD: Rgb = (110, 76, 48)


def cards(thing: SaveObject, assets: Assets) -> Solid:
    """A card or a deck. A deck's list runs from its back side to its face side."""
    held = fields.objects(thing, "ContainedObjects")
    listed = held or [{"CardID": card_id} for card_id in fields.entries(thing, "DeckIDs")]
    pile = listed or [thing]
    face, _, form = _card_sides(pile[-1], thing)
    _, back, _ = _card_sides(pile[0], thing)
    width = CARD_LENGTH * (assets.aspect(face) or _POKER_ASPECT)
    outline = _outline(("rounded", "box", "hexagon", "hexagon", "circle"), form, width, CARD_LENGTH)
    half = min(0.021 + 0.00481 * len(pile), 1.02) if len(pile) > 1 else 0.014
    lower, upper = solids.level(outline, -half), solids.level(outline, half)
    return (
        Facet((lower,), DOWN, decal=solids.bottom_decal(back, width, CARD_LENGTH, -half)),
        *_layers(outline, -half, half, min(len(pile), 2 + len(pile) // 8), _PAPER, _PAPER_SHADE),
        Facet((upper,), UP, decal=solids.top_decal(face, width, CARD_LENGTH, half)),
    )


def _card_sides(card: SaveObject, deck: SaveObject) -> tuple[TextureCell, TextureCell, int]:
    sheet_id, slot = divmod(int(fields.number(card, "CardID")), 100)
    own = fields.block(card, "CustomDeck")
    sheet = (
        fields.block(fields.block(deck, "CustomDeck"), str(sheet_id))
        or fields.block(own, str(sheet_id))
        or fields.block(own, next(iter(own), ""))
    )
    columns = max(int(fields.number(sheet, "NumWidth", 10)), 1)
    rows = max(int(fields.number(sheet, "NumHeight", 7)), 1)
    row, column = divmod(slot, columns)

    def cell(key: str) -> TextureCell:
        if row >= rows:
            return TextureCell("")
        return TextureCell(fields.text(sheet, key)).cell(column, row, columns, rows)

    back = (
        cell("BackURL") if sheet.get("UniqueBack") else TextureCell(fields.text(sheet, "BackURL"))
    )
    return cell("FaceURL"), back, int(fields.number(sheet, "Type"))


def _outline(forms: tuple[str, ...], form: int, width: float, depth: float) -> Contour:
    name = forms[form] if 0 <= form < len(forms) else "box"
    if name == "hexagon":
        return solids.hexagon(width, depth)
    if name == "circle":
        return solids.oval(width, depth)
    return solids.rectangle(width, depth, 0.055 * min(width, depth) if name == "rounded" else 0)


def _layers(outline: Contour, low: float, high: float, count: int, *colors: Rgb) -> Solid:
    """Return the striped side of a pile."""
    rings = [solids.level(outline, low + (high - low) * step / count) for step in range(count + 1)]
    return tuple(
        face
        for step in range(count)
        for face in solids.walls(rings[step], rings[step + 1], colors[step % len(colors)])
    )


def _images(thing: SaveObject) -> tuple[TextureCell, TextureCell]:
    image = fields.block(thing, "CustomImage")
    top = fields.text(image, "ImageURL")
    return TextureCell(top), TextureCell(fields.text(image, "ImageSecondaryURL") or top)


def stack_size(thing: SaveObject) -> int:
    is_stack = fields.text(thing, "Name").endswith("Stack")
    return min(max(int(fields.number(thing, "Number", 1)), 1), 100) if is_stack else 1


def tile(thing: SaveObject, assets: Assets) -> Solid:
    """A tile or a stack of them. Its origin is on the bottom face."""
    top, bottom = _images(thing)
    settings = fields.block(fields.block(thing, "CustomImage"), "CustomTile")
    width = 2 * ((assets.aspect(top) or 1) if settings.get("Stretch", True) else 1)
    form = int(fields.number(settings, "Type"))
    outline = _outline(("box", "hexagon", "circle", "rounded"), form, width, 2)
    count, rim = stack_size(thing), fields.color(thing)
    height = fields.number(settings, "Thickness", 0.1) * count
    return (
        Facet((solids.level(outline, 0),), DOWN, decal=solids.bottom_decal(bottom, width, 2, 0)),
        *_layers(outline, 0, height, count, rim, fields.lit(rim, 0.78)),
        Facet((solids.level(outline, height),), UP, decal=solids.top_decal(top, width, 2, height)),
    )


def token(thing: SaveObject, assets: Assets) -> Solid:
    """A token, cut along its image's alpha. Its underside is the top, mirrored."""
    image, _ = _images(thing)
    settings = fields.block(fields.block(thing, "CustomImage"), "CustomToken")
    half = fields.number(settings, "Thickness", 0.2) * stack_size(thing) / 2
    stretch = (assets.aspect(image) or 1) ** 0.5
    tint = fields.color(thing)

    def sheet(y: float) -> Decal:
        size = _TOKEN_SIDE * stretch, _TOKEN_SIDE / stretch
        return solids.top_decal(image, *size, y, is_cut_out=True)

    side = fields.lit(tint, 0.55)
    inner = [sheet(half * step / 2) for step in range(-2, 3)]
    return (
        *(solids.panel(decal, UP, side) for decal in inner[:-1]),
        *(solids.panel(decal, DOWN, side) for decal in inner[1:]),
        solids.panel(inner[-1], UP, tint),
        solids.panel(inner[0], DOWN, tint),
    )


def board(thing: SaveObject, assets: Assets) -> Solid:
    image, _ = _images(thing)
    settings = fields.block(thing, "CustomImage")
    depth = 16 * fields.number(settings, "ImageScalar", 1)
    width = depth * (assets.aspect(image) or fields.number(settings, "WidthScale") or 1)
    frame = solids.slab(solids.rectangle(width + 1.4, depth + 1.4, 0.2), 0, 0.58, _WOOD)
    return *frame, solids.panel(solids.top_decal(image, width, depth, 0.59), UP)


def figurine(thing: SaveObject, assets: Assets) -> Solid:
    """An upright picture on a round foot. It faces local +Z, and so the south at rotY 180."""
    front, back = _images(thing)
    height = 2.2 * fields.number(fields.block(thing, "CustomImage"), "ImageScalar", 1)
    width = height * (assets.aspect(front) or 0.6)
    facing = Decal(front, (width / 2, height + 0.14, 0), (-width, 0, 0), (0, -height, 0), True)
    reverse = replace(
        facing, source=back, origin=(-width / 2, height + 0.14, 0), right=(width, 0, 0)
    )
    return (
        *solids.bevelled(solids.oval(1.2, 1.2), 0, 0.14, fields.color(thing)),
        solids.panel(facing, (0, 0, 1)),
        solids.panel(reverse, (0, 0, -1)),
    )


def booklet(thing: SaveObject, assets: Assets) -> Solid:
    """A PDF, as a closed booklet with its name on the cover: Pillow cannot draw the page."""
    title = FacetLabel(fields.text(thing, "Nickname") or "PDF", _INK)
    lines = [
        Facet((tuple((x, 0.101, z + 0.3 + 0.28 * row) for x, z in line),), UP, STAND_IN)
        for row, line in enumerate([solids.rectangle(2.1, 0.08)] * 5)
    ]
    return (
        *solids.slab(solids.rectangle(2.83, 4), 0, 0.1, _PAPER),
        *lines,
        solids.panel(Decal(title, (1.15, 0.101, -1.6), (-2.3, 0, 0), (0, 0, 1.5)), UP),
    )


def notecard(thing: SaveObject, assets: Assets) -> Solid:
    """A notecard is the one flat piece that reads rightly from the south at rotY 0."""
    title = FacetLabel(fields.text(thing, "Nickname"), _INK)
    body = FacetLabel(fields.text(thing, "Description"), _INK)
    return (
        *solids.slab(solids.rectangle(5, 3), -0.075, 0, _PAPER),
        solids.panel(Decal(title, (-2.3, 0.001, 1.35), (4.6, 0, 0), (0, 0, -0.55)), UP),
        solids.panel(Decal(body, (-2.3, 0.001, 0.7), (4.6, 0, 0), (0, 0, -2.05)), UP),
    )


def lettering(thing: SaveObject, assets: Assets) -> Solid:
    """3D text stands in the local XY plane, so that rotation (90, 0, 0) lays it flat."""
    settings = fields.block(thing, "Text")
    words = fields.text(settings, "Text")
    lines = words.splitlines() or [""]
    size = fields.number(settings, "fontSize", 64) / 80
    width, height = 0.6 * size * max(map(len, lines)), 1.3 * size * len(lines)
    source = FacetLabel(words, fields.color(settings, "colorstate"))
    decal = Decal(source, (-width / 2, height / 2, -0.02), (width, 0, 0), (0, -height, 0))
    return (solids.panel(decal, (0, 0, -1)),)
