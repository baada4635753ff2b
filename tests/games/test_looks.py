"""Shipped pieces still look as their reference images do. UPDATE=1 rewrites those: look first."""

import os
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.load import load_project
from tts_builder.render.painter import Painter

REFERENCES = Path(__file__).with_name("looks")
GAMES = Path(__file__).parents[2] / "cards_yaml"
LONGEST_SIDE_PX = 280


@pytest.mark.parametrize(
    ("game", "language", "component", "side"),
    [
        ("ruinous", "en", "ego", "face"),
        ("ruinous", "ja", "ego", "face"),
        ("ruinous", "en", "ego", "back"),
        ("ruinous", "en", "exclusive_tiles", "face"),
        ("reef", "en", "cards", "face"),
        ("reef", "ro", "player_boards", "face"),
    ],
)
def test_a_shipped_piece_looks_as_it_did(game, language, component, side, tmp_path):
    project = load_project(GAMES / game, report := Report(), language=language)
    face = getattr(project.game.components[component].items[0], side)
    scale = LONGEST_SIDE_PX / max(face.width_mm, face.height_mm)
    size = (round(face.width_mm * scale), round(face.height_mm * scale))
    drawing = Composer(project.game, project.files, report).compose(face)
    actual = Painter(project.files, report).paint(drawing, size).convert("RGB")
    path = REFERENCES / f"{game}-{language}-{component}-{side}.webp"
    if os.environ.get("UPDATE"):
        actual.save(path, lossless=True, method=6)

    with Image.open(path) as expected:
        difference = ImageChops.difference(actual, expected.convert("RGB"))
    actual.save(tmp_path / "actual.png")
    difference.save(tmp_path / "difference.png")
    # Another scaler or processor moves levels a little. One changed letter moves far more pixels.
    changed = sum(difference.convert("L").histogram()[24:])
    assert changed < 5, f"compare {path} with the pictures in {tmp_path}"
