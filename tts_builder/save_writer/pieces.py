"""Each kind of component as a TTS object. Where a URL belongs, the object holds its `Asset`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, assert_never

from tts_builder.layout.markup import plain_text
from tts_builder.model.bodies import body_of, is_plain_tile, units_per_mm
from tts_builder.model.game import Component, Game, Item
from tts_builder.model.kinds import Kind
from tts_builder.model.units import MM_PER_INCH, Rgba
from tts_builder.save_writer import card_sheets, meshes
from tts_builder.save_writer.assets import Blob, Cell, Texture, pixel_size, whole_texture
from tts_builder.save_writer.objects import (
    BAG_BROWN,
    CARD_GREY,
    WHITE,
    bag,
    new_object,
    tint,
    vector,
)
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.text import literal, safe_tag
from tts_builder.saves.units import (
    CARD_LENGTH,
    DIE_EDGE,
    DIE_ROTATIONS,
    LARGEST_SIDE_PX,
    PDF_LENGTH,
    STOCK,
    TILE_LENGTH,
)
from tts_builder.setup.snaps import piece_snap_spots
from tts_builder.source.files import ProjectFiles
from tts_builder.source.obj_reader import read_obj
from tts_builder.storage.names import shown_path

RIM_COLOR: Rgba = (62, 54, 58, 255)
_SKIN_GAP_PX = 16  # Keeps a face, its back and the rim from bleeding together in mipmaps.
_CARD_SNAP_HEIGHT = 0.25  # As in published mods.
_DIE_CELL_PX = 342

_CARD_TYPES = {"rounded": 0, "rectangle": 1, "hexagon": 3, "circle": 4}
_TILE_TYPES = {"rectangle": 0, "circle": 2, "rounded": 3}
_WOOD, _CARDBOARD = 1, 3
_GENERIC, _FIGURINE = 0, 1
_MATT = {
    "SpecularColor": {"r": 1.0, "g": 1.0, "b": 1.0},
    "SpecularIntensity": 0.0,
    "SpecularSharpness": 2.0,
    "FresnelStrength": 0.0,
}
# For the pips 1 to 6: the column and row on a die's image.
_DIE_CELLS = ((0, 2), (0, 1), (1, 2), (1, 1), (2, 1), (2, 2))
_UPSIDE_DOWN_CELLS = ((0, 2), (2, 2))  # As TTS's template draws the 1 and the 6.


class ObjectMaker:
    """Makes the objects of one game in one language."""

    def __init__(
        self,
        game: Game,
        files: ProjectFiles,
        dpi: int | None,
        planned: Iterable[card_sheets.CardSheet],
    ) -> None:
        self.game, self.files, self.dpi = game, files, dpi
        self.scale = units_per_mm(game.table)
        self.items = {item.key: item for item in game.items()}
        self.cards: dict[str, dict[str, Any]] = {}
        self._secret = set(_secret_faces(game))
        self._meshes: dict[object, Blob] = {}
        for sheet in planned:
            entry = {str(sheet.id): self._sheet_entry(sheet)}
            for slot, key in sheet.cards.items():
                self.cards[key] = {"CardID": 100 * sheet.id + slot, "CustomDeck": entry}

    def make(self, component: Component, item: Item) -> SaveObject:
        """Return one copy of `item`, with no GUID yet."""
        thing = self._object(component.kind, item)
        thing["Nickname"] = literal(item.name)
        thing["Description"] = literal(plain_text(item.tooltip, self.game))
        thing["Memo"] = item.key
        if (hides := component.hide_when_face_down) is not None or item.key in self._secret:
            thing["HideWhenFaceDown"] = hides is not False
        if tags := [tag for tag in map(safe_tag, item.tags) if tag]:
            thing["Tags"] = tags
        thing |= {script.key: script for script in item.scripts}
        if component.places:
            thing["AttachedSnapPoints"] = self._snap_points(item, thing["Transform"])
        return thing

    def _object(self, kind: Kind, item: Item) -> SaveObject:
        match kind:
            case "card":
                return self._card(item)
            case "tile" | "token" | "board":
                return self._tile(item) if is_plain_tile(item) else self._polygon_tile(item)
            case "die":
                return self._die(item)
            case "piece":
                return self._plain_piece(item)
            case "model":
                return self._own_model(item)
            case "standee":
                return self._standee(item)
            case "stock":
                return self._stock(item)
            case "rulebook":
                return self._rulebook(item)
            case "bag":
                return bag((), "", "", color=item.color or BAG_BROWN)
        assert_never(kind)

    def _snap_points(self, item: Item, transform: Any) -> list[Any]:
        body = body_of(self.game, item)
        top = (body.height - body.rest_face_up) / transform["scaleY"]
        top = _CARD_SNAP_HEIGHT if item.key in self.cards else top
        points = []
        for x_mm, y_mm, angle, tags in piece_snap_spots(self.game, item):
            if item.is_sideways:
                x_mm, y_mm, angle = -y_mm, x_mm, angle + 90
            # Image-right is local -X, and image-down is local +Z.
            x, z = -x_mm * self.scale / transform["scaleX"], y_mm * self.scale / transform["scaleZ"]
            point = {"Position": vector(x, top, z), "Rotation": vector(0, angle % 360, 0)}
            points.append({**point, "Tags": tags} if tags else point)
        return points

    def _sheet_entry(self, sheet: card_sheets.CardSheet) -> dict[str, Any]:
        component = self.game.components[sheet.component]
        cards = [self.items[key] for key in sheet.cards.values()]
        return {
            "FaceURL": card_sheets.face_texture(sheet, component, self.items),
            "BackURL": card_sheets.back_texture(sheet, self.items)
            if cards[0].back
            else card_sheets.kept_back(cards[0]),
            "NumWidth": sheet.grid.columns,
            "NumHeight": sheet.grid.rows,
            "BackIsHidden": not card_sheets.shows_hidden_face(sheet, component),
            "UniqueBack": sheet.has_own_backs,
            "Type": _CARD_TYPES[cards[0].shape.form],
        }

    def card_scale(self, item: Item) -> float:
        return body_of(self.game, item).depth / CARD_LENGTH

    def _card(self, item: Item) -> SaveObject:
        scale = self.card_scale(item)
        return new_object(
            "Card",
            scale=(scale, 1, scale),
            ColorDiffuse=CARD_GREY,
            HideWhenFaceDown=True,
            Hands=True,
            SidewaysCard=item.is_sideways,
            **self.cards[item.key],
        )

    def _pixels(self, item: Item) -> tuple[int, int]:
        return pixel_size(item.shape.width_mm, item.shape.height_mm, self.dpi)

    def _tile(self, item: Item) -> SaveObject:
        body = body_of(self.game, item)
        scale = body.depth / TILE_LENGTH
        face, back = (
            whole_texture(side, self._pixels(item)) if side else ""
            for side in (item.face, item.back)
        )
        tile = {
            "Type": _TILE_TYPES[item.shape.form],
            "Thickness": round(body.height, 4),
            "Stackable": False,  # A stack forgets its pieces' names.
            "Stretch": True,
        }
        return new_object(
            "Custom_Tile",
            scale=(scale, 1, scale),
            color=item.color or RIM_COLOR,
            CustomImage=_custom_image(face, back, CustomTile=tile),
        )

    def _skin(self, item: Item) -> tuple[Texture, meshes.Skin]:
        """Lay the face, the back and a strip of the rim's colour side by side."""
        width, height = self._pixels(item)
        faces = [face for face in (item.face, item.back) if face]
        room = LARGEST_SIDE_PX // len(faces) - _SKIN_GAP_PX
        shrink = min(room / min(width, height), 1)
        width, height = max(int(width * shrink), 1), max(int(height * shrink), 1)
        across, down = (0, height + _SKIN_GAP_PX) if width >= height else (width + _SKIN_GAP_PX, 0)
        cells = tuple(
            Cell(face, n * across, n * down, width, height) for n, face in enumerate(faces)
        )
        texture = Texture(
            across * len(faces) or width,
            down * len(faces) or height,
            cells,
            item.color or RIM_COLOR,
        )
        w, h = texture.width, texture.height
        # Half a pixel in, so that the edge takes no colour from its neighbour.
        boxes = [
            ((c.left + 0.5) / w, (c.top + 0.5) / h, (width - 1) / w, (height - 1) / h)
            for c in cells
        ]
        middle = _SKIN_GAP_PX / 2
        rim = (1 - middle / w, 0.5) if across else (0.5, 1 - middle / h)
        return texture, meshes.Skin(boxes[0], boxes[1] if item.back else None, rim)

    def _mesh(self, make: Callable[..., bytes], *args: Any, **options: Any) -> Blob:
        key = (make, args, tuple(options.items()))
        if key not in self._meshes:
            self._meshes[key] = Blob(make(*args, self.scale, **options), ".obj")
        return self._meshes[key]

    def _polygon_tile(self, item: Item) -> SaveObject:
        texture, skin = self._skin(item)
        mesh = self._mesh(meshes.slab_mesh, item.shape, skin)
        collider = self._mesh(meshes.slab_collider, item.shape, keeps_hollows=True)
        return model_object(mesh, texture, collider, WHITE, _CARDBOARD)

    def _plain_piece(self, item: Item) -> SaveObject:
        mesh = self._mesh(meshes.slab_mesh, item.shape, None)
        collider = self._mesh(meshes.slab_collider, item.shape, keeps_hollows=False)
        return model_object(mesh, "", collider, item.color or WHITE, _WOOD)

    def _standee(self, item: Item) -> SaveObject:
        texture, skin = self._skin(item)
        mesh = self._mesh(meshes.standee_mesh, item.shape, skin)
        return model_object(mesh, texture, "", WHITE, _CARDBOARD, _FIGURINE)

    def _own_model(self, item: Item) -> SaveObject:
        assert item.file
        model = read_obj(self.files.read(item.file), shown_path(item.file))
        mesh = Blob(meshes.model_mesh(model, item.shape, self.scale), ".obj")
        face, texture = item.face, None
        if face:
            texture = whole_texture(face, pixel_size(face.width_mm, face.height_mm, self.dpi))
        collider = mesh if len(model.triangles) <= meshes.MAX_COLLIDER_TRIANGLES else ""
        return model_object(mesh, texture or "", collider, item.color or WHITE, _WOOD)

    def _die(self, item: Item) -> SaveObject:
        side = min(max(self._pixels(item)[0], _DIE_CELL_PX), LARGEST_SIDE_PX // 3)
        cells = tuple(
            Cell(
                face,
                column * side,
                row * side,
                side,
                side,
                180 if (column, row) in _UPSIDE_DOWN_CELLS else 0,
            )
            for face, (column, row) in zip(item.sides, _DIE_CELLS, strict=True)
        )
        # The rounded edges may show what lies round the sides, so the unused row repeats them.
        cells += tuple(
            Cell(item.sides[n], n * side, 0, side, side) for n in range(3) if not item.color
        )
        scale = item.shape.width_mm * self.scale / DIE_EDGE
        return new_object(
            "Custom_Dice",
            scale=(scale, scale, scale),
            CustomImage=_custom_image(
                Texture(3 * side, 3 * side, cells, item.color or WHITE), "", CustomDice={"Type": 1}
            ),
            RotationValues=_rotation_values(item.side_values, DIE_ROTATIONS["d6"]),
        )

    def _stock(self, item: Item) -> SaveObject:
        scale = item.shape.width_mm / STOCK[item.stock].width_mm * self.scale * MM_PER_INCH
        make = partial(new_object, scale=(scale, scale, scale), color=item.color or WHITE)
        if item.stock == "cube":
            return make("BlockSquare")
        if item.stock.startswith("chip"):
            chip = make(item.stock.capitalize())
            del chip["Hands"]  # The game writes none on its chips.
            return chip
        turns = DIE_ROTATIONS[item.stock]
        values = _rotation_values(map(str, range(1, len(turns) + 1)), turns)
        die = make(f"Die_{item.stock[1:]}", MaterialIndex=0, RotationValues=values)
        if item.stock != "d6":  # Unturned, it would stand on an edge.
            die["Transform"] |= {"rotX": float(turns[0][0]), "rotZ": float(turns[0][2])}
        return die

    def _rulebook(self, item: Item) -> SaveObject:
        assert item.file
        scale = item.shape.height_mm * self.scale / PDF_LENGTH
        pdf = Blob(self.files.read(item.file), ".pdf")
        return new_object(
            "Custom_PDF",
            scale=(scale, 1, scale),
            CustomPDF={"PDFUrl": pdf, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
        )


def _secret_faces(game: Game) -> Iterator[str]:
    """Yield the flat pieces that look like another from behind, though not from the front."""
    by_back: dict[object, list[Item]] = {}
    for item in game.items():
        # Without a back, the game shows the face on both sides.
        if item.back and game.components[item.component].kind in ("tile", "token", "board"):
            by_back.setdefault((item.back.look, item.shape, item.color), []).append(item)
    for alike in by_back.values():
        if len({(item.name, item.tooltip, item.face and item.face.look) for item in alike}) > 1:
            yield from (item.key for item in alike)


def _rotation_values(values: Iterable[str], turns: Iterable[tuple[int, int, int]]) -> list[Any]:
    pairs = zip(values, turns, strict=True)
    return [{"Value": literal(value), "Rotation": vector(*turn)} for value, turn in pairs]


def _custom_image(face: Texture | str, back: Texture | str, **block: Any) -> dict[str, Any]:
    urls = {"ImageURL": face, "ImageSecondaryURL": back}
    return {**urls, "ImageScalar": 1.0, "WidthScale": 0.0, **block}


def model_object(
    mesh: Blob,
    texture: Texture | str,
    collider: Blob | str,
    color: Rgba,
    material: int,
    type_index: int = _GENERIC,  # Not "board", which has no zoom.
) -> SaveObject:
    custom = {
        "MeshURL": mesh,
        "DiffuseURL": texture,
        "NormalURL": "",
        "ColliderURL": collider,
        "Convex": True,
        "MaterialIndex": material,
        "TypeIndex": type_index,
        **({"CustomShader": _MATT} if material == _CARDBOARD else {}),
        "CastShadows": True,
    }
    return new_object("Custom_Model", ColorDiffuse=tint(color), CustomMesh=custom)
