"""The box for a text that has none: from where it stands to whatever is in its way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tts_builder.geometry.boxes import Box, contains, overlap

_PADDING_EM = 0.15
_WIDEST_PADDING_EM = 1.0
_GAP_EM = 0.3


def share_of(align: str | None) -> float:
    """Return how much of a line lies before the point that it is aligned to."""
    return {"center": 0.5, "right": 1}.get(align or "", 0)


class Standing(NamedTuple):
    """A text as it stands in the editor, in millimetres along and across its lines."""

    written: Box  # From the top of its first capitals to its last baseline.
    size: float
    align: str | None  # None where the file does not say.
    is_measured: bool  # In the font for which it was drawn.

    @property
    def anchor(self) -> float:
        return self.written.left + self.written.width * share_of(self.align)

    @property
    def spot(self) -> Box:
        """A point that surely lies in its first line."""
        inwards = (1 - 2 * share_of(self.align)) * min(self.size / 2, self.written.width / 2)
        return Box(self.anchor + inwards, self.written.top + self.size * 0.35, 0, 0)

    def spanning(self, width: float, room: Box) -> Box:
        return Box(self.anchor - width * share_of(self.align), room.top, width, room.height)


def panel_of(text: Standing, shapes: Iterable[Box]) -> Box | None:
    """Return the smallest shape that the text stands on."""
    line = Box(text.spot.left, text.spot.top - text.size * 0.3, 0, text.size * 0.6)
    under = (shape for shape in shapes if contains(shape, line) and shape.width > text.size * 0.9)
    return min(under, key=lambda shape: shape.width * shape.height, default=None)


def guessed_alignment(text: Standing, panel: Box, face: Box) -> str:
    """Figma and Illustrator write where each line starts, and not why."""
    slack = text.written.width * (0.03 if text.is_measured else 0.14) + text.size * 0.15
    for holder in (panel, face):
        left, right = text.written.left - holder.left, holder.right - text.written.right
        if abs(left - right) <= slack:
            return "center"
    left, right = text.written.left - panel.left, panel.right - text.written.right
    is_flush = -slack < right < min(left / 3, 2.5 * text.size + slack)
    return "right" if is_flush and left > 2.5 * text.size else "left"


def is_in_middle(text: Standing, panel: Box) -> bool:
    above, below = text.written.top - panel.top, panel.bottom - text.written.bottom
    return above > 0 and abs(above - below) < max(panel.height * 0.1, text.size * 0.5)


def room_for(text: Standing, panel: Box, safe: Box, others: Sequence[Box]) -> Box:
    """Return all the room that the text can take without leaving its panel or meeting `others`."""
    written, size, spot = text.written, text.size, text.spot
    # It keeps as far from the other side of its panel as it is from its own.
    near = {"left": text.anchor - panel.left, "right": panel.right - text.anchor}.get(
        text.align or "", 0
    )
    padding = min(max(near, size * _PADDING_EM), size * _WIDEST_PADDING_EM)
    inside = Box(panel.left + padding, panel.top, max(panel.width - 2 * padding, 0), panel.height)
    inside = overlap(inside, safe) if contains(safe, spot) else inside
    left, top, right, bottom = inside.left, inside.top, inside.right, inside.bottom
    others = [
        other
        for other in others
        if other.left < panel.right and other.top < panel.bottom
        if panel.left < other.right and panel.top < other.bottom and not contains(other, spot)
    ]
    for other in others:
        if other.top < written.bottom and written.top < other.bottom:
            if other.left > spot.left:
                right = min(right, other.left - size * _GAP_EM)
            elif other.right < spot.left:  # Else it reaches under the text's banner.
                left = max(left, other.right + size * _GAP_EM)
    before, after = text.anchor - left, right - text.anchor
    width = {"center": 2 * min(before, after), "right": before}.get(text.align or "", after)
    across = text.spanning(max(width, 0), inside)
    for other in others:
        if other.left < across.right and across.left < other.right:
            if other.top >= written.bottom:
                bottom = min(bottom, other.top)
            elif other.bottom <= written.top:
                top = max(top, other.bottom)
    return across._replace(top=top, height=max(bottom - top, 0))
