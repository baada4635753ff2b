"""The deck with Typst, as fast as we can make it: `with_typst.py FOLDER sheets|pdf|alive`.

`sheets` writes PNGs on all cores, and skips those whose cards are as they were. `alive` prints the
seconds that a running compiler takes to write the PDF again, after each of some edits.
"""

import csv
import json
import sys
import time
from pathlib import Path

import typst

from benchmarks import card

EDITS = 9
TEMPLATE = b"""
#let deck = json(bytes(sys.inputs.deck))
#let dots(count) = count * 1in / deck.dpi
#let (columns, rows) = deck.grid
#let (wide, tall) = deck.card.slice(2).map(dots)
#set page(margin: 0pt, width: columns * wide, height: rows * tall)
#set page(width: 210mm, height: 297mm) if deck.on_paper
#set text(font: "DejaVu Sans", fallback: false, top-edge: "ascender", bottom-edge: "descender")
#set par(leading: 0.15em, linebreaks: "simple")

#let within(area, body) = {
  let (x, y, width, height) = area.map(dots)
  place(top + left, dx: x, dy: y, block(width: width, height: height, body))
}
#let picture(area, file) = within(area, image("/" + file, width: 100%, height: 100%))
#let frame = picture(deck.card, "frame.png")
#let face(row) = block(width: wide, height: tall, {
  picture(deck.art, row.art)
  frame
  within(deck.title, text(dots(deck.sizes.at(0)), row.name))
  within(deck.cost, align(center + horizon, text(dots(deck.sizes.at(1)), row.cost)))
  within(deck.rules, text(dots(deck.sizes.at(2)), row.text))
  picture(deck.icon, row.icon)
})
#for cards in deck.cards.chunks(columns * rows) {
  let all = block(height: rows * tall, align(top + left, grid(columns: (wide,) * columns,
    ..cards.map(face))))
  page(place(center + horizon, all))
}
"""

Rows = list[dict[str, str]]


def inputs(cards: Rows, *, on_paper: bool) -> dict[str, str]:
    parts = ("DPI", "CARD", "ART", "ICON", "TITLE", "COST", "RULES")
    deck = {name.lower(): getattr(card, name) for name in parts} | {
        "sizes": (card.TITLE_PX, card.COST_PX, card.RULES_PX),
        "grid": card.PAGE_GRID if on_paper else card.SHEET_GRID,
        "on_paper": on_paper,
        "cards": cards,
    }
    return {"deck": json.dumps(deck)}


def new_compiler(folder: Path) -> typst.Compiler:
    fonts = typst.Fonts(False, False, [folder / card.FONT_FOLDER])
    return typst.Compiler(TEMPLATE, root=folder, font_paths=fonts)


def write_pdf(compiler: typst.Compiler, cards: Rows) -> None:
    given = inputs(cards, on_paper=True)
    compiler.compile(TEMPLATE, output="deck.pdf", sys_inputs=given, pdf_tags=False)  # type: ignore[type-var]


def write_sheet(folder: Path, sheet: Path, cards: Rows) -> None:
    given = inputs(cards, on_paper=False)
    new_compiler(folder).compile(output=sheet, ppi=card.DPI, sys_inputs=given)
    sheet.with_suffix(".json").write_text(json.dumps(cards), encoding="utf-8")


def write_sheets(folder: Path, cards: Rows) -> None:
    size, stale = card.SHEET_GRID[0] * card.SHEET_GRID[1], []
    for first in range(0, len(cards), size):
        record, own = Path(f"sheet_{first}.json"), cards[first : first + size]
        if not record.exists() or json.loads(record.read_bytes()) != own:
            stale.append((folder, record.with_suffix(".png"), own))
    if len(stale) == 1:
        return write_sheet(*stale[0])
    import multiprocessing

    # Typst keeps every picture that it has decoded, so each sheet gets a new process.
    pool = multiprocessing.Pool(maxtasksperchild=1)
    pool.starmap(write_sheet, stale, chunksize=1)
    pool.close()
    return pool.join()


def time_edits(compiler: typst.Compiler, cards: Rows) -> None:
    write_pdf(compiler, cards)
    for _ in range(EDITS):
        cards[len(cards) // 2]["text"] += "."
        started = time.perf_counter()
        write_pdf(compiler, cards)
        print(time.perf_counter() - started)


def main(folder: Path, wanted: str) -> None:
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        cards = list(csv.DictReader(file))
    if wanted == "sheets":
        write_sheets(folder, cards)
    else:
        {"pdf": write_pdf, "alive": time_edits}[wanted](new_compiler(folder), cards)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
