"""A deck's make-up as bar charts in the terminal."""

import sys
from collections.abc import Iterator

from tts_builder.loading.deck_stats import FieldStats, deck_stats
from tts_builder.model.game import Component
from tts_builder.tables.cells import width_of

LONGEST_BAR = 30
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def charts(component: Component) -> Iterator[str]:
    """Yield the lines of a chart for each field, with a blank one after each."""
    pieces = sum(item.count for item in component.items)
    for stats in deck_stats(component):
        yield from (*_chart(stats, pieces), "")


def _chart(stats: FieldStats, pieces: int) -> Iterator[str]:
    title = stats.field
    if spread := stats.spread:
        title += f": {spread.least:.10g} to {spread.most:.10g}"
        title += f", median {spread.median:.10g}, mean {spread.mean:.10g}"
    yield f"  {_printable(title)}"
    labels = [_printable(label) for label, _ in stats.bars]
    widest, most = max(map(width_of, labels)), max(count for _, count in stats.bars)
    for label, (_, count) in zip(labels, stats.bars, strict=True):
        padding = " " * (widest - width_of(label))
        label = padding + label if spread else label + padding
        figures = f"{count:{len(f'{most:,}')},} {count / pieces:4.0%}"
        yield f"    {label}  {figures} {_bar(count / most)}".rstrip()


def _bar(share: float) -> str:
    eighths = max(round(share * LONGEST_BAR * 8), share > 0)
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        return "#" * -(-eighths // 8)
    return _EIGHTHS[-1] * (eighths // 8) + _EIGHTHS[eighths % 8]


def _printable(text: str) -> str:
    """A stranger's text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
