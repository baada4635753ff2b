"""A layout for a table's columns that is short enough to learn from: a layer a line."""

import math
from collections.abc import Iterator
from typing import Any

from tts_builder.default_deck.card_size import POKER
from tts_builder.default_deck.default_layout import DefaultDesign, art_framing
from tts_builder.default_deck.fitting import fit_deck
from tts_builder.default_deck.palette import ACCENTS, GOLD, GREY, INK, PALE_GOLD, PAPER
from tts_builder.default_deck.phrases import LayerData, as_label, is_filled, shown
from tts_builder.default_deck.roles import Roles, text_of, ticks_in
from tts_builder.default_deck.table import TableDeck
from tts_builder.default_deck.word_layers import is_centred, text_labels
from tts_builder.source.yaml_writer import one_line

_TITLE_MM, _BAND_MM, _STAT_MM, _ART_MM = 11, 5, 11, 38
_STATS_ACROSS = 5
_STYLES: dict[str, dict[str, Any]] = {
    "default": {"color": INK, "min_size": "5pt"},
    "title": {"font": "serif", "size": "13pt", "bold": True, "color": PAPER, "valign": "middle"},
    "label": {"size": "7pt", "color": PALE_GOLD, "align": "center", "valign": "middle"},
    "number": {"size": "14pt", "bold": True, "color": GOLD, "align": "center", "valign": "middle"},
    "flavor": {"font": "serif", "size": "8pt", "italic": True, "align": "center"},
}
_STAT = f"""\
  # A part that the cards use. Each use gives it its own "label" and "value".
  stat:
    size: [12, 10]
    layers:
      - {{rect: full, radius: 1.5, fill: "{INK}"}}
      - {{text: "{{{{ value }}}}", box: [0.5, 0, 11, 6.5], style: number, min_size: 3pt}}
      - {{text: "{{{{ label }}}}", box: [0.5, 6, 11, 3.8], style: label, min_size: 2pt}}
"""


def layouts_text(cards: list[str]) -> str:
    """Return the styles and layouts for the given `card_layout`s, with only what they use."""
    layouts = "\n".join(cards)
    layouts += f"\n{_STAT}" if "{use: stat," in layouts else ""
    used = (name for name in _STYLES if name == "default" or f"style: {name}" in layouts)
    styles = "".join(f"  {name}: {one_line(_STYLES[name])}\n" for name in used)
    return f"styles:\n{styles}\nlayouts:\n{layouts}"


def plain_tooltip(roles: Roles) -> str:
    return "\n".join(map(shown, roles.texts or roles.flavors or roles.kinds))


def card_layout(name: str, deck: TableDeck, roles: Roles) -> str:
    lines = [f"  {one_line(name)}:", f"    size: [{POKER[0]}, {deck.height_mm:g}]"]
    lines += [f'    background: "{INK}"', "    layers:"]
    lines += (f"      {line}" for line in _layers(deck, roles))
    return "".join(f"{line}\n" for line in lines)


def _layers(deck: TableDeck, roles: Roles) -> Iterator[str]:
    top, bottom = 3.0, deck.height_mm - 4
    yield _layer({"rect": {"inset": 3}, "radius": 2, "fill": PAPER})
    yield from _title(deck, roles)
    top += _TITLE_MM
    footer = []
    if roles.serial:
        bottom -= 3
        serial = {"text": shown(roles.serial), "box": _box(bottom, 3, 5), "size": "6pt"}
        footer = [_layer({**serial, "align": "right"})]
    rows = _stat_rows(deck, roles)
    bottom -= len(rows) * _STAT_MM
    room = bottom - top - _BAND_MM * bool(roles.kinds)
    tallest = (min(_ART_MM, room - 14) if roles.has_words else room - 1) if roles.art else 0
    fit = fit_deck(deck.table, roles, room - 4, tallest)
    if height := roles.art and max(fit.window_mm if roles.has_words else tallest, 10):
        yield "# The picture. Empty cells draw nothing."
        if roles.art_fit == "contain":  # Icons are black or white, and both show on grey.
            yield _layer({"rect": _box(top, height), "fill": GREY})
        yield _layer(
            {"image": shown(str(roles.art)), "box": _box(top, height), **art_framing(roles)}
        )
        top += height
    if roles.kinds:
        are_filled = all(_is_always_filled(deck, name) for name in roles.kinds)
        kinds = (" · " if are_filled else "  ").join(map(shown, roles.kinds))
        yield _layer({"rect": _box(top, _BAND_MM), "fill": INK})
        yield _layer(
            {"text": kinds, "box": _box(top, _BAND_MM, 5), "style": "label", "case": "upper"}
        )
        top += _BAND_MM
    box = _box(top + 2, max(bottom - top - 3, 3), 5.5)
    if roles.is_bare:
        big = {"text": shown("name"), "box": box, "style": "title", "size": "20pt"}
        yield _layer({**big, "color": INK, "align": "center"})
    elif roles.has_words:
        align = {"align": "center"} if is_centred(deck.table, roles, fit) else {}
        yield "# A column sets its layers one below the other, and shrinks their text to fit."
        yield from _group("column", {"box": box, "gap": 1.5, "valign": "middle", **align})
        yield from (f"    {_layer(layer)}" for layer in _words(deck, roles, f"{fit.text_pt:g}pt"))
    yield from _stats(deck, rows, bottom)
    yield from footer


def _title(deck: TableDeck, roles: Roles) -> Iterator[str]:
    design = DefaultDesign(deck.table, deck.roles, deck.height_mm)
    band: LayerData = {"rect": _box(3, _TITLE_MM), "radius": [2, 2, 0, 0]}
    if design.sorted_by:
        yield f'# The band takes its colour from "{design.sorted_by}".'
        yield f"- rect: {one_line(band['rect'])}"
        yield f"  radius: {one_line(band['radius'])}"
        yield f"  with: {one_line({'colors': design.accents()})}"
        fill = shown(f"colors.get({design.sorted_by} | string, '{GREY}')")
        yield f"  fill: {one_line(fill)}"
    else:
        yield _layer({**band, "fill": ACCENTS[0]})
    if roles.name and not roles.is_bare:
        box = [5.5, 3.5, 42 if roles.cost else 52.5, 10]
        yield _layer({"text": shown("name"), "box": box, "style": "title"})
    if cost := roles.cost:
        yield _layer({"ellipse": [50, 4, 9, 9], "fill": INK, "if": is_filled(cost)})
        yield _layer(
            {
                "text": shown(cost),
                "box": [50.5, 4, 8, 9],
                "style": "number",
                "wrap": False,
                "min_size": "3pt",
            }
        )


def _words(deck: TableDeck, roles: Roles, size: str) -> Iterator[LayerData]:
    for name in roles.flags:
        ticks = ticks_in(deck.table, name)
        says_no = any(text_of(row.get(name)).lower() not in ("", *ticks) for row in deck.table.rows)
        marked = f"{name} | string | lower in {ticks}" if says_no else name
        yield {"text": as_label(deck.table.columns[name]), "if": marked, "bold": True}
    for name, label in text_labels(deck.table, roles).items():
        labelled = {"text": f"**{label}:** {shown(name)}", "if": is_filled(name)}
        yield {**(labelled if label else {"text": shown(name)}), "size": size}
    for name in roles.flavors:
        yield {"text": shown(name), "style": "flavor"}


def _stat_rows(deck: TableDeck, roles: Roles) -> list[list[str]]:
    """Share the values out over rows. Those that no card has together take no more room."""

    def most_filled(names: list[str]) -> int:
        return max(sum(bool(row.get(name)) for name in names) for row in deck.table.rows)

    needed = most_filled(roles.stats)
    across = _STATS_ACROSS
    if needed == len(roles.stats) > 0:  # Some card has them all, so make the rows even.
        across = math.ceil(needed / math.ceil(needed / _STATS_ACROSS))
    rows: list[list[str]] = []
    for name in roles.stats:
        if rows and most_filled([*rows[-1], name]) <= across:
            rows[-1].append(name)
        else:
            rows.append([name])
    return rows


def _stats(deck: TableDeck, rows: list[list[str]], top: float) -> Iterator[str]:
    size = [10.2, 8.5] if max(map(len, rows), default=0) >= _STATS_ACROSS else [12, 10]
    for order, names in enumerate(rows):
        box = _box(top + order * _STAT_MM, _STAT_MM - 1, 4)
        yield from _group("row", {"box": box, "gap": 1, "align": "center"})
        for name in names:
            given = {"label": as_label(deck.table.columns[name]), "value": shown(name)}
            layer = {"use": "stat", "box": size, "with": given}
            layer |= {} if _is_always_filled(deck, name) else {"if": is_filled(name)}
            yield f"    {_layer(layer)}"


def _is_always_filled(deck: TableDeck, name: str) -> bool:
    return all(row.get(name) for row in deck.table.rows)


def _box(top: float, height: float, left: float = 3) -> list[float]:
    numbers = (left, top, POKER[0] - 2 * left, height)
    return [int(n) if (n := round(float(number), 1)).is_integer() else n for number in numbers]


def _layer(layer: LayerData) -> str:
    return f"- {one_line(layer)}"


def _group(kind: str, keys: LayerData) -> Iterator[str]:
    first, *others = (f"{key}: {one_line(value)}" for key, value in keys.items())
    yield from (f"- {first}", *(f"  {line}" for line in others), f"  {kind}:")
