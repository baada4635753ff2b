"""Deciding which cutouts share sheets, and how they are laid out there."""

from collections.abc import Iterable

from tts_builder.diagnostics import Report, listed, quoted
from tts_builder.geometry.shapes import is_boxy
from tts_builder.model.game import Game
from tts_builder.printing.cutouts import MATERIALS, Cutout, Material
from tts_builder.printing.grids import best_grid, in_strips, on_grid
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.packing import Packer
from tts_builder.printing.paper import is_folded
from tts_builder.printing.paper_sheets import PaperSheet
from tts_builder.printing.splitting import Splitter

_SMALL_KINDS = ("token", "piece", "model")


def impose(
    cutouts: Iterable[Cutout], game: Game, options: PrintOptions, splitter: Splitter, report: Report
) -> list[PaperSheet]:
    """Return the sheets: cards first, then what goes on cardboard, then stickers."""
    packer = Packer(options, splitter)
    card_fits: dict[tuple[float, float, bool], bool] = {}

    def fits_whole(cutout: Cutout) -> bool:
        if cutout.material != "card" or not is_boxy(shape := cutout.shape):
            return bool(packer.frames_for(cutout))
        if (key := (shape.width_mm, shape.height_mm, is_folded(options, cutout))) not in card_fits:
            card_fits[key] = best_grid(cutout, options).capacity > 0
        return card_fits[key]

    alike: dict[tuple[Material, bool, tuple[float, ...]], list[Cutout]] = {}
    loose: dict[tuple[Material, bool], list[Cutout]] = {}
    strips: dict[tuple[Material, bool], list[Cutout]] = {}
    for whole in cutouts:
        # The outline of a tile may matter to the game.
        is_token = game.components[whole.item.component].kind in _SMALL_KINDS
        is_straight = options.straight and is_token and best_grid(whole.squared(), options).capacity
        whole = whole.squared() if is_straight else whole
        is_apart = whole.back and options.backs_of(whole.material) == "apart"
        is_apart = is_apart or (is_folded(options, whole) and not fits_whole(whole))
        backing: Material = "backing" if options.backs == "duplex" else whole.material
        for cutout in whole.sides_apart(backing) if is_apart else (whole,):
            stack, shape = (cutout.material, is_folded(options, cutout)), cutout.shape
            if cutout.material == "card" and not fits_whole(cutout):
                _refuse(cutout, options, report)
            elif is_straight:
                strips.setdefault(stack, []).append(cutout)
            elif is_boxy(shape) and not cutout.folds:
                size = sorted(round(side, 2) for side in (shape.width_mm, shape.height_mm))
                alike.setdefault((*stack, tuple(size)), []).append(cutout)
            else:
                loose.setdefault(stack, []).append(cutout)
    sheets: list[PaperSheet] = []
    for (material, folds, _), group in alike.items():
        count = sum(cutout.copies for cutout in group)
        grid = best_grid(group[0], options, count)
        # Abutting saves paper and cuts, but a few tiles are better off among the others.
        fits_only_so = not packer.frames_for(group[0])
        if grid.capacity and (material == "card" or fits_only_so or 1 < grid.capacity <= count):
            sheets += on_grid(group, grid, options)
        else:
            loose.setdefault((material, folds), []).extend(group)
    for group in strips.values():
        sheets += in_strips(group, options)
    for group in loose.values():
        with report.catching():
            sheets += packer.pack(group)
    return sorted(sheets, key=lambda sheet: MATERIALS.index(sheet.material))


def _refuse(card: Cutout, options: PrintOptions, report: Report) -> None:
    (width, height), shape = options.paper_mm, card.item.shape
    bleed = [f"{options.bleed_mm:g} mm of bleed"] if options.bleed_mm else []
    around = listed([f"a margin of {options.margin_mm:g} mm", *bleed, "the ruler"])
    report.error(
        f"{quoted(card.item.key)} is {shape.width_mm:g} x {shape.height_mm:g} mm: too large for "
        f"paper of {width:g} x {height:g} mm with {around}",
        card.item.span,
        "choose larger --paper or a smaller --margin, or make it a tile, which is split into parts",
        cause=f"{card.item.component} does not fit the paper",
    )
