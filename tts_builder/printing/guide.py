"""The first sheet of a kit: what to print on what, what else is needed, and how to build it."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from tts_builder.diagnostics import counted, listed
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.paths import rectangle
from tts_builder.layout.display_list import Node, Path
from tts_builder.model.colors import BLACK
from tts_builder.model.game import Game, Item
from tts_builder.printing.captions import Captions, shortened
from tts_builder.printing.marks import LINE_MM
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.paper_sheets import PaperSheet

_MARGIN_MM = 16
_TEXT_MM = 3.6
_STOCKS = {
    "card": "card stock of 250 to 300 gsm",
    "cardboard": "label paper or plain paper",
    "backing": "label paper or plain paper",
    "sticker": "label paper",
}


def guide_page(
    game: Game,
    sheets: Sequence[PaperSheet],
    left_out: Sequence[str],
    captions: Captions,
    options: PrintOptions,
) -> list[Node]:
    from tts_builder.layout.markdown import escaped  # Its parser is slow to load.

    sections = {
        "Print": _printing(game, sheets, options),
        "You also need": _supplies(game, sheets, options),
        "Build": _steps(game, sheets, options),
        "Not in this file": (f"{line[0].upper()}{line[1:]}.".replace("`", "") for line in left_out),
    }
    blocks = (
        "\n".join([f"**{title}**", *(f"- {escaped(' '.join(line.split()))}" for line in lines)])
        for title, section in sections.items()
        if (lines := list(section))
    )
    page = Box(0, 0, *options.paper_mm)
    left, top, width, height = page.grown(-max(min(_MARGIN_MM, page.width / 12), options.margin_mm))
    head = min(16, height / 8)
    body = Box(left, top + head, width, height - head)
    return [
        captions.text(
            f"{shortened(game.name)}: print and play", Box(left, top, width, head * 0.7), 8
        ),
        Path(rectangle(Box(left, top + head * 0.75, width, LINE_MM)), BLACK),
        captions.text(
            "\n\n".join(blocks), body, _TEXT_MM, wraps=True, leading=1.25, has_markup=True
        ),
    ]


def _items(sheets: Sequence[PaperSheet]) -> list[Item]:
    return list({p.cutout.item.key: p.cutout.item for s in sheets for p in s.placements}.values())


def _printing(game: Game, sheets: Sequence[PaperSheet], options: PrintOptions) -> Iterator[str]:
    yield 'Print at 100% ("actual size"), and check the ruler at the edge of each sheet.'
    step, done = 2 if options.backs == "duplex" else 1, 0
    for material, group in itertools.groupby(sheets, lambda sheet: sheet.material):
        alike = list(group)
        first, done = done + 1, done + len(alike)
        pages = _span("page", first * step + 1, (done + 1) * step)
        titles = dict.fromkeys(game.components[item.component].title for item in _items(alike))
        how = ""
        if options.backs_of(material) == "duplex":
            how = f", on both sides, flipping on the {options.flip} edge"
        elif step == 2:
            how = ", on one side: the even pages are blank"
        stock = _STOCKS[material]
        if material == "card" and alike[0].frame.fold:
            stock = "paper of about 160 gsm"
        elif material != "card" and options.backs_of(material) == "duplex":
            stock = "the thickest card that your printer takes"
        what = "the backs of " * (material == "backing") + listed(titles, most=12)
        yield f"{_span('Sheet', first, done)} ({pages}) on {stock}{how}. They hold {what}."


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first}–{last}"


def _mounted(sheets: Sequence[PaperSheet], options: PrintOptions) -> list[PaperSheet]:
    is_glued = options.backs_of("cardboard") != "duplex"
    return [sheet for sheet in sheets if sheet.material == "cardboard" and is_glued]


def blank_dice(sheets: Sequence[PaperSheet]) -> str:
    stickers = Counter(
        round(one.cutout.shape.width_mm, 1)
        for sheet in sheets
        if sheet.material == "sticker"
        for one in sheet.placements
    )
    return listed(
        f"{counted(count // 6, 'blank die', 'blank dice')} of {side:g} mm"
        for side, count in stickers.items()
    )


def _supplies(game: Game, sheets: Sequence[PaperSheet], options: PrintOptions) -> Iterator[str]:
    yield "A craft knife, a steel ruler, a cutting mat and scissors."
    if mounted := _mounted(sheets, options):
        yield f"{counted(len(mounted), 'sheet')} of cardboard, 1 to 2 mm thick, and a glue stick."
    elif any(sheet.frame.fold for sheet in sheets):
        yield "A glue stick."
    if dice := blank_dice(sheets):
        yield f"{dice}."
    components = (game.components[item.component] for item in _items(sheets))
    if solids := {one.title: None for one in components if one.kind in ("piece", "model")}:
        yield f"If you like, wooden or plastic pieces for the flat {listed(solids)}."


def _steps(game: Game, sheets: Sequence[PaperSheet], options: PrintOptions) -> Iterator[str]:
    cutouts = [one.cutout for sheet in sheets for one in sheet.placements]
    mounted = _mounted(sheets, options)
    if cards := [sheet for sheet in sheets if sheet.material == "card"]:
        folded = "fold each sheet on its dashed line and glue it, then " * bool(cards[0].frame.fold)
        yield (
            f"Cards: {folded}cut from the front, along the marks. Stop short of the paper's edge, "
            "so that the marks stay."
        )
    if any(sheet.frame.fold for sheet in mounted):
        yield (
            "Sheets of pieces with a dashed fold: glue cardboard behind one half, right up to the"
            " fold. Fold the other half round it, and glue that down."
        )
    if any(not sheet.frame.fold for sheet in mounted):
        yield "Sheets marked to be mounted: glue each onto cardboard."
    if any(sheet.material == "cardboard" for sheet in sheets):
        dry = "Let the glue dry under a weight, and cut" if mounted else "Cut"
        yield f"{dry} the pieces out along their outlines, in several light strokes."
    if any(sheet.is_ruled for sheet in sheets):
        yield "Tokens in rows: cut the long strips first, and then across each strip."
    if split := {game.components[c.item.component].title: None for c in cutouts if c.part}:
        yield (
            f"{listed(split)}: the labels of the parts tell what joins what. Cut along the "
            "dashed seams, lay the parts edge to edge, and tape them from behind."
        )
    if any(sheet.material == "backing" for sheet in sheets):
        yield "Backs on sheets of their own: cut each out, and glue it behind its piece."
    if any(cutout.folds for cutout in cutouts):
        yield (
            "Standees: fold each over its head, fold the two feet inwards, and glue those together."
        )
    if any(sheet.material == "sticker" for sheet in sheets):
        yield (
            "Dice: each has six stickers, one after another. Put the first opposite the sixth, "
            "the second opposite the fifth, and the third opposite the fourth."
        )
