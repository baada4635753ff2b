"""The picture that stands for a mod: its table, set up."""

from pathlib import Path

from PIL import Image, ImageFilter, ImageOps

from tts_builder.saves.reading import SaveObject, read_save
from tts_builder.saves.stamp import find_stamp
from tts_builder.simulator.assets import LocalAssets
from tts_builder.simulator.picture.drawing import draw_table
from tts_builder.simulator.running import simulate

_DRAWN_PX = 1024


def table_square(save_path: Path, side_px: int) -> Image.Image | None:
    """Return the middle of a set-up table, or None where a fan of faces says more."""
    stamp = find_stamp(read_save(save_path), str(save_path))
    components = stamp["setup"]["components"].values() if stamp and stamp["setup"] else ()
    # At this size, a table with only cards and tokens on it looks empty.
    is_rich = any(component["kind"] in ("board", "tile") for component in components)
    save = _set_up(save_path) if is_rich else None
    return _square(save, save_path, side_px) if save else None


def table_picture(save_path: Path, side_px: int) -> Image.Image:
    """Return the middle of the table: set up, or else as it is loaded."""
    return _square(_set_up(save_path) or read_save(save_path), save_path, side_px)


def _set_up(save_path: Path) -> SaveObject | None:
    stamp = find_stamp(read_save(save_path), str(save_path))
    if not stamp or not stamp["setup"]:
        return None
    return simulate(save_path, players=max(stamp["players"]), seed=1).save()


def _square(save: SaveObject, save_path: Path, side_px: int) -> Image.Image:
    assets = LocalAssets(save_path.parent / "assets")
    picture = draw_table(save, assets, width_px=max(side_px * 3 // 2, _DRAWN_PX), crop=True)
    square = ImageOps.fit(picture, (side_px, side_px), Image.Resampling.LANCZOS)
    return square.filter(ImageFilter.UnsharpMask(0.6, 40))
