"""The preflight paints only what lies under a text, and must see what a build would show."""

import pytest
from drawing import load
from PIL import ImageChops

from tts_builder.layout.composer import Composer
from tts_builder.render.painter import Painter
from tts_builder.render.sprites import Area


@pytest.mark.parametrize(
    "part", [Area(0, 0, 240, 160), Area(50, 30, 170, 70), Area(239, 0, 240, 9)]
)
def test_a_part_has_the_pixels_of_the_whole(project, part):
    project.stripes("half.png", ".K", (100, 10))
    loaded = load(
        project,
        "{rect: full, fill: [red, blue]}",
        "{image: half.png, fit: stretch, rotate: 20, box: [10, 5, 30, 10]}",
        "{rect: [20, 10, 30, 20], fill: '#0f0', opacity: 0.5}",
        "{text: '{{ name }}', box: [15, 8, 30, 10]}",
    )
    face = next(loaded.game.items()).face
    drawing = Composer(loaded.game, loaded.files, loaded.report).compose(face)
    painter = Painter(loaded.files, loaded.report)

    whole = painter.paint(drawing, (240, 160)).crop(part)
    difference = ImageChops.difference(painter.paint_part(drawing, (240, 160), part), whole)

    assert not loaded.report.errors
    assert max(most for _, most in difference.getextrema()) <= 2
