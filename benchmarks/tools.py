"""How each tool is installed, how it is asked for the deck, and where it leaves the cards."""

import csv
import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import card, likeness, outputs
from benchmarks.measuring import Command, Cost, Job, script
from benchmarks.workload import Deck

TTS_BUILDER: Command = (sys.executable, "-m", "tts_builder")
PEERS = {
    "decksmith": ("decksmith==0.9.9", "pillow==13.0.0", "reportlab==5.2.0"),
    "protograf": ("protograf==0.6.0", "pymupdf==1.28.2"),
}


@dataclass(frozen=True, kw_only=True)
class DeckJob(Job):
    deck: Deck
    cards: Callable[[], outputs.Cards]
    only_art: bool = False
    order: Callable[[int], int | str] = int  # Sorts the cards' numbers as the output has them.

    def run(self) -> Cost:
        self.deck.read_art()
        return super().run()

    def faults(self) -> list[str]:
        numbered = sorted(enumerate(self.deck.rows(), 1), key=lambda pair: self.order(pair[0]))
        rows = [row for _, row in numbered]
        return likeness.faults(self.cards(), self.deck, rows, only_art=self.only_art)


def install_peer(name: str, folder: Path, python: str) -> Path:
    """Return the folder of programs of the peer's own environment, which is made once."""
    programs, receipt = folder / name / "bin", folder / name / "-".join(PEERS[name])
    if not receipt.exists():
        print(f"Installing {name} into {folder / name} ...", file=sys.stderr)
        try:
            subprocess.run([python, "-m", "venv", folder / name], check=True)
            subprocess.run([programs / "pip", "install", "--quiet", *PEERS[name]], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            remedy = "Name a Python 3.13 with --slow-peers, or leave that out."
            raise SystemExit(f"Cannot install {name}: {error}\n{remedy}") from None
        receipt.touch()
    return programs


def build(label: str, deck: Deck, out: Path, *flags: str) -> DeckJob:
    command = (*TTS_BUILDER, "build", deck.folder, "--out", "mod", "--dpi", str(card.DPI), *flags)
    return DeckJob(label, out, [command], deck=deck, cards=lambda: outputs.in_build(out / "mod"))


def print_pdf(label: str, deck: Deck, out: Path) -> DeckJob:
    command = (*TTS_BUILDER, "print", deck.folder, "--out", "deck.pdf")
    return DeckJob(label, out, [command], deck=deck, cards=lambda: outputs.in_pdf(out / "deck.pdf"))


def floor(deck: Deck, out: Path) -> DeckJob:
    return DeckJob(
        "the floor, JPEG sheets",
        out,
        [(*script("floor"), deck.folder, out)],
        deck=deck,
        cards=lambda: outputs.in_images(out, "*.jpg"),
        only_art=True,
    )


def typst(deck: Deck, out: Path, *, as_pdf: bool = False) -> DeckJob:
    return DeckJob(
        "Typst, PDF" if as_pdf else "Typst, PNG sheets",
        out,
        [(*script("with_typst"), deck.folder, "pdf" if as_pdf else "sheets")],
        deck=deck,
        cards=lambda: (
            outputs.in_pdf(out / "deck.pdf") if as_pdf else outputs.in_images(out, "*.png")
        ),
    )


def protograf(programs: Path, deck: Deck, out: Path, *, as_pdf: bool = False) -> DeckJob:
    wanted = "pdf" if as_pdf else "sheets"
    return DeckJob(
        "protograf, PDF" if as_pdf else "protograf, PNG sheets",
        out,
        [(*script("with_protograf", programs / "python"), deck.folder, wanted)],
        deck=deck,
        cards=lambda: (
            outputs.in_pdf(out / "deck.pdf") if as_pdf else outputs.in_images(out, "*.png")
        ),
    )


def decksmith(programs: Path, deck: Deck, out: Path, *, as_pdf: bool = False) -> DeckJob:
    commands = [(programs / "decksmith", "build"), (programs / "decksmith", "export", "output")]
    return DeckJob(
        "DeckSmith, PDF" if as_pdf else "DeckSmith, a PNG a card",
        out,
        commands if as_pdf else commands[:1],
        before=lambda: _write_decksmith_project(deck, out),
        deck=deck,
        cards=lambda: (
            outputs.in_pdf(out / "output.pdf", is_upwards=True)
            if as_pdf
            else outputs.in_images(out, "output/*.png")
        ),
        order=str if as_pdf else int,
    )


def _write_decksmith_project(deck: Deck, out: Path) -> None:
    # It has no cover fit, so the art is scaled to the box's width and then cut to its height.
    tall = round(card.ART.width * card.ART_FILE_PX[1] / card.ART_FILE_PX[0])
    spare = (tall - card.ART.height) // 2
    cover = {"resize": (card.ART.width, tall), "crop_box": (0, spare, *card.ART.size)}
    middle = (card.COST.left + card.COST.width // 2, card.COST.top + card.COST.height // 2)
    images: list[dict[str, Any]] = [
        {"path": f"{deck.folder}/%art%", "position": card.ART[:2], "filters": cover},
        {"path": f"{deck.folder}/frame.png", "position": (0, 0)},
        {"path": f"{deck.folder}/%icon%", "position": card.ICON[:2]}
        | {"filters": {"resize": card.ICON.size}},
    ]
    texts: list[dict[str, Any]] = [
        {"text": "%name%", "position": card.TITLE[:2], "font_size": card.TITLE_PX},
        {"text": "%cost%", "position": middle, "font_size": card.COST_PX, "anchor": "center"},
        {"text": "%text%", "position": card.RULES[:2], "font_size": card.RULES_PX}
        | {"width": card.RULES.width},
    ]
    font = str(deck.folder / card.FONT_FILE)
    elements = [{"type": "image", **image} for image in images]
    elements += [{"type": "text", "font_path": font, **text} for text in texts]
    layout = {"width": card.CARD.width, "height": card.CARD.height, "elements": elements}
    (out / "deck.yaml").write_text(json.dumps(layout), encoding="utf-8")
    rows = deck.rows()
    with (out / "deck.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([[*rows[0]], *(row.values() for row in rows)])
