"""Faces and backs that are pictures of another shape than their piece, and so lose their edges."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError, Report, Span, quoted
from tts_builder.geometry.boxes import Size
from tts_builder.loading.definition import Definition
from tts_builder.model.game import Face, Game
from tts_builder.model.layers import ImageLayer
from tts_builder.model.units import MM_PER_INCH
from tts_builder.source.files import ProjectFiles

UNSEEN_SHARE = 0.006  # Of a card's length, a quarter of a millimetre at each end.


class _Shown(NamedTuple):
    name: str
    span: Span | None
    pixels: Size
    size: Size
    is_cell: bool = False  # Of a sheet.


def share_cut_off(pixels: Size, size: Size, may_have_bleed: bool = True) -> float:
    """Return how much of a picture is lost when it covers `size`. Its bleed is no loss."""
    from tts_builder.images.bleeds import COMMON_BLEEDS_MM, COMMON_DPI, SLACK_MM, SQUARE_DPI

    for bleed in COMMON_BLEEDS_MM if may_have_bleed else ():
        for dpi in SQUARE_DPI if size[0] == size[1] else COMMON_DPI:
            trimmed = [dots / dpi * MM_PER_INCH - 2 * bleed for dots in pixels]
            if max(abs(trimmed[0] - size[0]), abs(trimmed[1] - size[1])) <= SLACK_MM:
                return 0
    ratio = pixels[0] / pixels[1] * size[1] / size[0]
    return 1 - min(ratio, 1 / ratio)


def tell_of_crops(
    definition: Definition, game: Game, files: ProjectFiles, report: Report, is_lone: bool
) -> None:
    """A game has chosen its pieces' sizes, so there it is only a note."""
    for shown in dict.fromkeys(_pictures(definition, game, files)):
        if (lost := share_cut_off(shown.pixels, shown.size, not shown.is_cell)) <= UNSEEN_SHARE:
            continue
        is_wider = shown.pixels[0] * shown.size[1] > shown.pixels[1] * shown.size[0]
        message = (
            f"{quoted(shown.name)} has another shape than {shown.size[0]:g} x {shown.size[1]:g} mm,"
            f" so {lost:.0%} of its {'width' if is_wider else 'height'} is cropped"
        )
        own = f"{shown.size[1] * shown.pixels[0] / shown.pixels[1]:.1f}"
        if is_lone:
            remedy = "" if shown.is_cell else "--fit contain shows all of it, "
            remedy += f"--size {own}x{shown.size[1]:g} gives the cards its shape,"
            remedy += " and --fit cover accepts the crop"
        else:
            remedy = f'"size: [{own}, {shown.size[1]:g}]" shows all of it'
            remedy += "" if shown.is_cell else "; to choose the crop, draw it in a layout"
        report.add(
            Diagnostic("warning" if is_lone else "note", message, shown.span, remedy, "crop")
        )


def _pictures(definition: Definition, game: Game, files: ProjectFiles) -> Iterator[_Shown]:
    for name, component in game.components.items():
        looks = {entry.id: entry.look for entry in definition.entries[name]}
        for item in component.items:
            for side, face in (("face", item.face), ("back", item.back)):
                if not face or item.imported_as:
                    continue
                size, cell = (face.width_mm, face.height_mm), looks[item.id].get(side)
                if cell and (pixels := getattr(cell, "pixels", None)):
                    yield _Shown(cell["image"], cell.span, pixels, size, is_cell=True)
                elif layer := _only_picture(face):
                    from tts_builder.images.bleeds import included_bleed
                    from tts_builder.images.facts import image_facts, image_size, is_svg

                    with contextlib.suppress(InputError):  # Drawing it says what is wrong.
                        path = files.find(str(layer.image), layer.at())
                        if is_svg(path) and included_bleed(
                            image_facts(files, path, layer.at()), size, is_vector=True
                        ):
                            continue
                        yield _Shown(str(layer.image), layer.at(), image_size(files, path), size)


def _only_picture(face: Face) -> ImageLayer | None:
    """Return the layer of a face that is an image file, and not one of the game's layouts."""
    first = face.layout.layers[0] if face.layout.layers else None
    if not isinstance(first, ImageLayer):
        return None
    return first if first.written.get("image") == "" and first.bleed == "auto" else None
