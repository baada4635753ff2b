"""The words and the ruler that are printed beside the pieces."""

from dataclasses import replace

from tts_builder.diagnostics import Report
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import chain, shift, turning
from tts_builder.geometry.paths import rectangle
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Group, Node, Path, Stroke
from tts_builder.model.colors import BLACK, WHITE
from tts_builder.model.game import Face, Game
from tts_builder.model.layouts import Layout
from tts_builder.model.typography import Typography
from tts_builder.printing.marks import LINE_MM, lines
from tts_builder.source.files import ProjectFiles

SMALL_MM = 2.2  # About 6 pt.
_RULERS_MM = (50, 20)
_LONGEST_NAME = 40


def shortened(name: str) -> str:
    line = " ".join(name.split())
    return line if len(line) <= _LONGEST_NAME else f"{line[: _LONGEST_NAME - 1]}…"


class Captions:
    def __init__(self, game: Game, files: ProjectFiles) -> None:
        # The game's styles have no say here, and a letter that no font has is no fault of it.
        plain = replace(game, typography=Typography.model_validate({}))
        self._composer = Composer(plain, files, Report(), draft=True)
        self._credits = "  ·  ".join(game.credits or ())
        self._layouts: dict[tuple[float, str, bool, float, bool], Layout] = {}

    def text(
        self,
        words: str,
        box: Box,
        size: float = SMALL_MM,
        align: str = "left",
        *,
        wraps: bool = False,
        leading: float = 1.4,
        has_markup: bool = False,
    ) -> Node:
        if (key := (size, align, wraps, leading, has_markup)) not in self._layouts:
            layer = {
                "text": "{{ caption }}",
                "size": size,
                "min_size": size / 10,
                "align": align,
                "valign": "top" if wraps else "middle",
                "line_height": leading if wraps else 1,
                "wrap": wraps,
                "markup": has_markup,
                "paragraph_spacing": size * 0.4 * has_markup,
            }
            self._layouts[key] = Layout.model_validate({"layers": [layer]})
        face = Face(self._layouts[key], box.width, box.height, {"caption": words}, "caption", {})
        return Group(self._composer.compose(face).children, shift(box.left, box.top))

    def label(self, words: str, box: Box) -> list[Node]:
        """Return words on a white plate, to stand on art."""
        plate = Path(rectangle(box, [0.8] * 4), WHITE)
        return [plate, self.text(words, box.grown(-0.5), align="center")]

    def _small_print(self, words: str, box: Box) -> Node:
        """Credits stand on every page: one of their own would upset printing on both sides."""
        if not self._credits:
            return self.text(words, box)
        return self.text(f"{words}  ·  {self._credits}", box.grown(0.3), wraps=True, leading=1.1)

    def footer(self, words: str, strip: Box) -> Node:
        """Return a ruler and a line of words, which run upwards in an upright strip."""
        length, height = max(strip.width, strip.height), min(strip.width, strip.height)
        ruler = _RULERS_MM[length < 120]
        ticks = [
            ((x, height), (x, height - (3 if x % 10 == 0 else 2 if x % 5 == 0 else 1.2)))
            for x in range(ruler + 1)
        ]
        box = Box(0, 0, length, height)
        nodes = (
            Path(rectangle(box.grown(0.4)), WHITE),
            Path(
                lines([((0, height), (ruler, height)), *ticks]), None, Stroke(BLACK, LINE_MM * 0.75)
            ),
            self._small_print(
                f"{ruler} mm at 100% scale  ·  {words}",
                Box(ruler + 2, 0, length - ruler - 2, height),
            ),
        )
        upwards = turning(3 if strip.height > strip.width else 0, box)
        return Group(nodes, chain(upwards, shift(strip.left, strip.top)))
