"""A default card's marks, rules and flavour text, on its face and in its tooltip."""

import json
import statistics

from tts_builder.default_deck.fitting import SMALLEST_PT, Fit
from tts_builder.default_deck.palette import GOLD, INK
from tts_builder.default_deck.phrases import LayerData, as_label, is_filled, joined, shown
from tts_builder.default_deck.roles import Roles, text_of, ticks_in
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import CardList
from tts_builder.tables.cells import width_of

PADDING_MM = 2.4
_MAX_CENTRED = 130  # Letters.
_FADED_INK = "#524b5c"


def word_panel(table: CardList, roles: Roles, fit: Fit, accent: str) -> LayerData:
    """Return the layer that takes whatever room the card's other parts leave."""
    style: LayerData = {"box": ["100%", "auto"], "size": f"{fit.text_pt:g}pt", "color": INK}
    style["min_size"] = f"{SMALLEST_PT - 1}pt"
    if is_centred(table, roles, fit):
        style["align"] = "center"
    layers: list[LayerData] = []
    if roles.flags:
        layers.append({"text": shown(_marks(table, roles)), **style, "color": accent, "bold": True})
    for name, label in text_labels(table, roles).items():
        text = f"{{b:{label}:}} {shown(name)}" if label else shown(name)
        layers.append({"text": text, "if": is_filled(name), **style})
    for name in roles.flavors:
        rule = {"rect": {"center": ["50%", "50%"], "size": [14, 0.25]}, "fill": GOLD}
        flavor = {"font": "serif", "italic": True, "color": _FADED_INK, "align": "center"}
        flavor["size"] = f"{max(fit.text_pt - 1.5, 7.5):g}pt"
        layers.append({"if": is_filled(name), "box": ["100%", 0.6], "group": [rule]})
        layers.append({"text": shown(name), **style, **flavor})
    # In a group, since an empty column would give up its room.
    column = {"padding": [PADDING_MM, 2.75], "gap": 1.3, "valign": "middle", "column": layers}
    return {"grow": True, "group": [column]}


def is_centred(table: CardList, roles: Roles, fit: Fit) -> bool:
    """One alignment holds for the whole deck: centred only if every card's text is short."""
    letters = (sum(len(text_of(row.get(name))) for name in roles.texts) for row in table.rows)
    return fit.is_brief and max(letters) < _MAX_CENTRED


def tooltip(table: CardList, roles: Roles) -> str:
    """Return the template of a tooltip that has each value with its label, a line each."""
    labels = {name: as_label(table.columns[name]) for name in (roles.cost, *roles.stats) if name}
    labels |= text_labels(table, roles) | dict.fromkeys(roles.flavors, "")
    lines = [joined(roles.kinds)] if roles.kinds else []
    lines += [_marks(table, roles)] if roles.flags else []
    for name, label in labels.items():
        lines.append(f"{_literal(label and f'{label}: ')} ~ {name} if {is_filled(name)} else ''")
    return shown(f"[{', '.join(lines)}] | select | join('\\n')")


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _marks(table: CardList, roles: Roles) -> str:
    marks = []
    for name in roles.flags:
        ticks = ticks_in(table, name)
        label = _literal(as_label(table.columns[name]).replace(" ", "\u00a0"))
        marks.append(f"{label} if {name} | string | lower in {ticks} else ''")
    return joined(marks)


def text_labels(table: CardList, roles: Roles) -> dict[str, str]:
    """Return each text's label. The one that is plainly the card's text needs none."""
    labels = {name: as_label(table.columns[name]) for name in roles.texts}
    main = [name for name in labels if words.is_one_of(table.columns[name], words.TEXT)]
    if not main and len(labels) == 1:
        widths = (width_of(text_of(row.get(roles.texts[0]))) for row in table.rows)
        main = roles.texts if statistics.median(widths) > 25 else []
    return labels | {main[0]: ""} if len(main) == 1 else labels
