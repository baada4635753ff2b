"""Print the milliseconds that laying out and painting a card takes, from empty caches.

Argument: the game's folder.
"""

import sys
import time

from benchmarks.card import CARD
from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.load import load_project
from tts_builder.render.painter import Painter

report = Report()
project = load_project(sys.argv[1], report)
faces = [item.faces[0] for item in project.game.items()]
composer, painter = Composer(project.game, project.files, report), Painter(project.files, report)
started = time.perf_counter()
for face in faces:
    painter.paint(composer.compose(face), CARD.size)
seconds = time.perf_counter() - started
report.stop_if_errors()
print(1000 * seconds / len(faces))
