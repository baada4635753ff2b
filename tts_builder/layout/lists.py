"""The bullets and numbers of lists, and how far each entry is indented."""

from collections.abc import Iterator, Sequence

from tts_builder.layout.markup import Paragraph
from tts_builder.layout.typesetting import WordedParagraph
from tts_builder.layout.words import ResolvedStyle, Word, make_word

_BULLETS = "•–"


def as_entries(
    worded: Sequence[WordedParagraph], parsed: Sequence[Paragraph], look: ResolvedStyle
) -> Iterator[WordedParagraph]:
    """Yield the paragraphs with their markers, each of which starts under its parent's text."""
    markers = [
        _marker(entry, look, own.is_rtl) if entry.marker else None
        for own, entry in zip(worded, parsed, strict=True)
    ]
    kinds = [(entry.depth, entry.marker == "•") for entry in parsed]
    widths: dict[tuple[int, bool], float] = {}
    for marker, kind in zip(markers, kinds, strict=True):
        if marker:
            widths[kind] = max(widths.get(kind, 0), marker.width)
    open_lists: list[float] = []
    for own, marker, kind in zip(worded, markers, kinds, strict=True):
        if not marker:
            yield own
            continue
        open_lists[kind[0] :] = [widths[kind]]
        # Numbers end in one line, so that 9 and 10 have their texts under each other.
        yield own._replace(
            bullet=marker, indent=sum(open_lists[:-1]) + (widths[kind] - marker.width)
        )


def _marker(entry: Paragraph, look: ResolvedStyle, is_rtl: bool) -> Word:
    if entry.marker == "•":
        sign, gap = _BULLETS[entry.depth % len(_BULLETS)], "\xa0\xa0"
    else:
        number, stop, gap = entry.marker[:-1], entry.marker[-1], " "
        sign = stop.replace(")", "(") + number if is_rtl else entry.marker
    return make_word(((gap + sign if is_rtl else sign + gap, look, None, 0),), False)
