"""The whole picture: the backdrop, then shadows and pieces from the bottom up."""

import math

from PIL import Image, ImageChops, ImageFilter

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.assets import ReadAsset
from tts_builder.simulator.picture.assets import Assets
from tts_builder.simulator.picture.backdrop import draw_backdrop
from tts_builder.simulator.picture.camera import SHADOW_REACH, Camera, frame
from tts_builder.simulator.picture.order import CastShadow, in_drawing_order
from tts_builder.simulator.picture.pieces import PlacedSolid, PosedSolid, SolidMaker
from tts_builder.simulator.picture.raster import PieceSprite, PixelBox, draw_form, draw_shadow
from tts_builder.simulator.picture.scene import TABLE_TOP, read_scene

_SHADOW_COLOR = (8, 10, 22)
_SHADOW_STRENGTH = 0.55
_SHADOW_DROP = 0.07  # Even a card seems this high above what it lies on.
_SUBPIXELS = 2


def draw_table(
    save: SaveObject, read_asset: ReadAsset, *, width_px: int = 2400, crop: bool = False
) -> Image.Image:
    """Return the table from above and a little to the south. `crop` frames only the pieces.

    An asset that is missing or unreadable is drawn in a neutral grey.
    """
    assets = Assets(read_asset)
    scene = read_scene(save, SolidMaker(assets))
    # All that a card game has beside its deck is in the hands.
    crop = crop and not (scene.held and len(scene.lying) == 1)
    view = frame(scene, width_px, crop)
    picture = _Picture(draw_backdrop(scene, view, assets), view, assets)
    pieces = [piece for piece in scene.pieces(crop) if picture.shows(piece)]
    # Without a table, each piece is taken to lie on something that cannot be drawn.
    for thing in in_drawing_order(pieces, TABLE_TOP if scene.surface else math.inf):
        if isinstance(thing, CastShadow):
            picture.add_shadow(thing)
        else:
            picture.add_piece(thing)
    return picture.image


class _Picture:
    def __init__(self, image: Image.Image, view: Camera, assets: Assets) -> None:
        self.image = image
        self._view = view
        self._assets = assets
        self._sprites: dict[tuple[PosedSolid, int, int, PixelBox | None], PieceSprite] = {}
        self._shadows: dict[tuple[PosedSolid, PixelBox | None], PieceSprite] = {}

    def shows(self, piece: PlacedSolid) -> bool:
        (left, bottom), (right, top) = self._view.pixel(piece.low), self._view.pixel(piece.high)
        return right > 0 and bottom > 0 and left < self.image.width and top < self.image.height

    def add_piece(self, piece: PlacedSolid) -> None:
        (x, nudge_x), (y, nudge_y) = (
            divmod(round(part * _SUBPIXELS), _SUBPIXELS)
            for part in self._view.pixel(piece.position)
        )
        limit = self._limit(x, y)
        key = piece.form, nudge_x, nudge_y, None if self._is_whole(piece) else limit
        if key not in self._sprites:
            nudge, scale = (nudge_x / _SUBPIXELS, nudge_y / _SUBPIXELS), self._view.px_per_unit
            self._sprites[key] = draw_form(piece.form, self._assets, scale, nudge, limit)
        sprite = self._sprites[key]
        self.image.paste(sprite.image, (x + sprite.left, y + sprite.top), sprite.image)

    def add_shadow(self, shadow: CastShadow) -> None:
        parts = [self._cast(piece, shadow.floor) for piece in shadow.casters]
        rise = max(piece.high[1] for piece in shadow.casters) - shadow.floor
        blur = (0.06 + 0.1 * min(rise, 2)) * self._view.px_per_unit
        blur = max(min(blur, self.image.width / 50), 1.5)
        margin = math.ceil(2.5 * blur)
        left, top = min(p.left for p in parts) - margin, min(p.top for p in parts) - margin
        right = max(part.left + part.image.width for part in parts) + margin
        bottom = max(part.top + part.image.height for part in parts) + margin
        sharp = Image.new("L", (right - left, bottom - top))
        for part in parts:
            sharp.paste(
                round(255 * _SHADOW_STRENGTH), (part.left - left, part.top - top), part.image
            )
        soft = sharp.filter(ImageFilter.GaussianBlur(blur))
        # A second, tighter shadow sets the piece on its surface.
        mask = ImageChops.add(soft, sharp.filter(ImageFilter.BoxBlur(blur / 2)), scale=2)
        self.image.paste(_SHADOW_COLOR, (left, top), mask)

    def _cast(self, piece: PlacedSolid, floor: float) -> PieceSprite:
        """Return the piece's sharp shadow, placed in the picture."""
        rise = min(max(piece.low[1] - floor, 0), 6) + _SHADOW_DROP
        x, _, z = piece.position
        spot = x + SHADOW_REACH[0] * rise, floor, z + SHADOW_REACH[1] * rise - _SHADOW_DROP / 3
        across, down = map(round, self._view.pixel(spot))
        limit = self._limit(across, down)
        key = piece.form, None if self._is_whole(piece) else limit
        if key not in self._shadows:
            scale = self._view.px_per_unit
            self._shadows[key] = draw_shadow(piece.form, self._assets, scale, limit)
        sprite = self._shadows[key]
        return PieceSprite(sprite.image, across + sprite.left, down + sprite.top)

    def _limit(self, x: int, y: int) -> PixelBox:
        """Return the picture and a margin for shadows, measured from one of its pixels."""
        margin = self.image.width // 10 + 2
        return (
            -margin - x,
            -margin - y,
            self.image.width + margin - x,
            self.image.height + margin - y,
        )

    def _is_whole(self, piece: PlacedSolid) -> bool:
        (left, bottom), (right, top) = self._view.pixel(piece.low), self._view.pixel(piece.high)
        return left >= 0 and top >= 0 and right <= self.image.width and bottom <= self.image.height
