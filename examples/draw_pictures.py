"""Redraw the manual's pictures of whole games: `python examples/draw_pictures.py [GAME ...]`.

They take too long to draw in a test. So each bears a digest of where its pieces lie, by which a
test can tell that it has gone stale.
"""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
WIDTH_PX = 1600
SHIPPED = ("ruinous", "reef")
GAMES = (*sorted(path.parent.name for path in ROOT.glob("examples/*/game.yaml")), *SHIPPED)


def picture_of(game: str) -> Path:
    return DOCS / ("images" if game in SHIPPED else "cookbook") / f"{game.replace('_', '-')}.webp"


def arguments_of(game: str) -> list[str]:
    """An example is drawn by the `simulate` command that its page shows."""
    if game in SHIPPED:
        return ["simulate", f"cards_yaml/{game}", "--players", "4", "--json"]
    page = picture_of(game).with_suffix(".md")
    shown = re.search(r"tts-builder (simulate .*) --picture", page.read_text(encoding="utf-8"))
    if not shown:
        sys.exit(f"{page} shows no `tts-builder simulate ... --picture` command")
    return [*shown[1].split(), "--json"]


def digest(table_json: str | bytes) -> bytes:
    pieces = sorted(
        (piece["component"], piece["id"], piece["face"], *map(round, piece["position"][::2]))
        for piece in json.loads(table_json)["pieces"]
    )
    return f"<table>{hashlib.sha256(repr(pieces).encode()).hexdigest()[:16]}</table>".encode()


def draw(game: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "table.png"
        command = [sys.executable, "-m", "tts_builder", *arguments_of(game), "--picture", str(full)]
        run = subprocess.run(command, cwd=ROOT, capture_output=True)
        if run.returncode:
            sys.exit(run.stderr.decode("utf-8", "replace"))
        with Image.open(full) as picture:
            picture.thumbnail((WIDTH_PX, WIDTH_PX), Image.Resampling.LANCZOS)
            picture.save(picture_of(game), quality=85, xmp=digest(run.stdout))
    print(f"Drew {picture_of(game).relative_to(ROOT)}")


def main(wanted: list[str]) -> None:
    if unknown := [name for name in wanted if name not in GAMES]:
        sys.exit(f"there is no game {unknown[0]}: choose from {', '.join(GAMES)}")
    for game in wanted or GAMES:
        draw(game)


if __name__ == "__main__":
    main(sys.argv[1:])
