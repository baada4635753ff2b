"""A card design for any set of columns, as plain data that can be written out as YAML."""

import math
from typing import Any

from tts_builder.default_deck.card_size import POKER
from tts_builder.default_deck.fitting import fit_deck
from tts_builder.default_deck.ornaments import back_layout, emblem_layout, medallion
from tts_builder.default_deck.palette import ACCENTS, GOLD, GREY, INK, PALE_GOLD, PAPER, accents_for
from tts_builder.default_deck.phrases import (
    CENTRED,
    LayerData,
    as_label,
    is_filled,
    joined,
    letters_in,
    shown,
)
from tts_builder.default_deck.roles import Roles, text_of
from tts_builder.default_deck.stat_layers import stat_list, stat_tiles
from tts_builder.default_deck.word_layers import PADDING_MM, word_panel
from tts_builder.geometry.boxes import Size
from tts_builder.tables.card_list import CardList
from tts_builder.tables.columns import unused

FACE, BACK, EMBLEM = "card", "card_back", "emblem"
_WIDTH_MM = 57.5  # Inside the frame.
_TITLE_MM, _RIBBON_MM, _FOOTER_MM, _RULE_MM = 11.5, 5, 3.6, 0.35
_ART_MM, _EMBLEM_MM = 38, 26
_MAX_LISTED = 9
_MAX_SORTS = 16


def default_layouts(table: CardList, roles: Roles, title: str, height_mm: float) -> dict[str, Any]:
    """Return the layouts "card" and "card_back", and a part that they use.

    The table must have a row. They show the fields that `roles` names.
    """
    return {
        FACE: DefaultDesign(table, roles, height_mm).face(),
        EMBLEM: emblem_layout(),
        BACK: back_layout(as_label(title), height_mm),
    }


class DefaultDesign:
    """It is as wide as a poker card, and scaled to any other."""

    def __init__(self, table: CardList, roles: Roles, height_mm: float) -> None:
        self.table, self.roles, self.height_mm = table, roles, height_mm
        self._art_window: Size | None = None
        # The cards take their colour from their colour column, or the first type that sorts them.
        sorting = (name for name in roles.kinds if 1 < len(set(self._values(name))) <= _MAX_SORTS)
        self.sorted_by = roles.color or next(sorting, None)
        self.accent_name = unused("accent", table.columns)
        self.accent = shown(self.accent_name) if self.sorted_by else ACCENTS[0]

    def face(self) -> dict[str, Any]:
        frame = {"box": {"inset": 3}, "radius": 2, "clip": "box", "fill": PAPER}
        return {
            "size": [POKER[0], self.height_mm],
            "background": INK,
            "layers": [
                {**self._colors(), **frame, "column": self._parts()},
                {"rect": {"inset": 3}, "radius": 2, "stroke": GOLD, "stroke_width": 0.4},
            ],
        }

    def art_window(self) -> Size | None:
        """Return the size of the art's place, which is what the other parts leave."""
        self._parts()
        return self._art_window

    def _values(self, name: str) -> list[str]:
        return [text_of(row.get(name)) for row in self.table.rows]

    def accents(self) -> dict[str, str]:
        return accents_for(self._values(self.sorted_by)) if self.sorted_by else {}

    def _colors(self) -> LayerData:
        if not self.sorted_by:
            return {}
        accents = unused("accents", self.table.columns)
        chosen = shown(f"{accents}.get({self.sorted_by} | string, '{GREY}')")
        return {"with": {accents: self.accents(), self.accent_name: chosen}}

    def _parts(self) -> list[LayerData]:
        roles = self.roles
        above = [self._title()] if (roles.name and not roles.is_bare) or roles.cost else []
        ribbon = [self._ribbon()] if roles.kinds else []
        below = self._stats() + ([self._footer()] if roles.serial and not roles.is_bare else [])
        room = round(self.height_mm - 6, 2) - sum(part["box"][1] for part in above + ribbon + below)
        if roles.is_bare:
            return [*above, self._window(min(34, room / 2)), *ribbon, self._big_name()]
        if not roles.has_words:
            return [*above, self._window(max(math.floor(room * 10) / 10, 4)), *ribbon, *below]
        tallest = min(_ART_MM if roles.art else _EMBLEM_MM, room - 14)
        fit = fit_deck(self.table, roles, room - 2 * PADDING_MM, tallest)
        window = [self._window(fit.window_mm)] if fit.window_mm else []
        if fit.most_letters is not None:
            window[0]["if"] = f"{letters_in(roles.texts + roles.flavors)} <= {fit.most_letters}"
        for band in ribbon:
            band["if"] = " or ".join(roles.kinds)
        return [*above, *window, *ribbon, word_panel(self.table, roles, fit, self.accent), *below]

    def _stats(self) -> list[LayerData]:
        labels = {name: as_label(self.table.columns[name]) for name in self.roles.stats}
        if not self.roles.has_words and 2 < len(labels) <= _MAX_LISTED and all(labels.values()):
            return stat_list(labels, self.accent, _WIDTH_MM)
        tiles = stat_tiles(labels, self.accent, _WIDTH_MM)
        margin = {"box": [_WIDTH_MM, 1.4], "group": [_rule(0)]}
        return [margin, *tiles] if tiles and not self.roles.has_words else tiles

    def _title(self) -> LayerData:
        name, cost = self.roles.name, self.roles.cost
        layers: list[LayerData] = [{"rect": "full", "fill": ["#ffffff1c", "#00000030"]}]
        if name and cost:
            layers.append({"if": is_filled(cost), **_heading(name, 12.2, "left")})
        if name and not (cost and all(self._values(cost))):
            heading = _heading(name, 2.75, "left") if cost else _heading(name, 2, "center")
            layers.append({**({"if": f"{cost} == ''"} if cost else {}), **heading})
        if cost:
            value: LayerData = {"text": shown(cost), "box": {"inset": 0.8}, "size": "15pt"}
            value |= {"min_size": "4pt", "stretch": "85%", "bold": True, "color": INK, **CENTRED}
            coin = {"ellipse": "full", "fill": ["#fbeab8", GOLD], "stroke": INK}
            layers.append({"if": is_filled(cost), "box": [1.6, 1.2, 9, 9], "group": [coin, value]})
        layers.append(_rule(_TITLE_MM - _RULE_MM))
        return {"box": [_WIDTH_MM, _TITLE_MM], "fill": self.accent, "group": layers}

    def _window(self, height_mm: float) -> LayerData:
        """Return the art, or an emblem where there is none."""
        roles = self.roles
        letters = f"({roles.name} | string)[:1] | upper" if roles.name else "''"
        if roles.is_bare:
            letters = f"{roles.serial} | string" if roles.serial else "''"
        elif not roles.name and len(roles.stats) == 1:
            letters = f"{roles.stats[0]} | string"
        ground = {"center": ["50%", "50%"], "size": max(60, math.ceil(height_mm))}
        seal = medallion(letters, min(height_mm - 3, height_mm * 0.8, 30))
        layers = [{"use": EMBLEM, "box": ground}, seal]
        if roles.art:
            seal["if"] = f"not {roles.art}"
            how = {"box": {"inset": 2}} if roles.art_fit == "contain" else art_framing(roles)
            layers.append({"image": shown(roles.art), **how, "art": True})
            self._art_window = _WIDTH_MM, height_mm
        layers.append(_rule(height_mm - _RULE_MM))
        box = [_WIDTH_MM, round(height_mm, 1)]
        return {"box": box, "fill": self.accent, "clip": "box", "group": layers}

    def _ribbon(self) -> LayerData:
        text: LayerData = {"text": shown(joined(self.roles.kinds)), "size": "7.5pt", "weight": 600}
        text |= {"min_size": "4.5pt", "case": "upper", "letter_spacing": 0.15, "align": "center"}
        return _band(text, _RIBBON_MM)

    def _footer(self) -> LayerData:
        text = {"text": shown(str(self.roles.serial)), "size": "6.5pt", "align": "right"}
        return _band(text, _FOOTER_MM)

    def _big_name(self) -> LayerData:
        text: LayerData = {"text": shown(self.roles.name or "name"), "box": {"inset": 3.5}}
        text |= {"font": "serif", "size": "22pt", "min_size": "7pt", "bold": True, "color": INK}
        return {"grow": True, "group": [{**text, **CENTRED}]}


def art_framing(roles: Roles) -> LayerData:
    focus = {"focus": [0.5, 0 if roles.has_portraits else 0.4]}
    return {"fit": roles.art_fit, **(focus if roles.art_fit == "cover" else {})}


def _heading(name: str, left_mm: float, align: str) -> LayerData:
    box = [left_mm, 0.7, round(_WIDTH_MM - left_mm - 2, 1), _TITLE_MM - 1.6]
    style = {"font": "serif", "size": "13pt", "min_size": "6pt", "bold": True, "color": PAPER}
    return {
        "text": shown(name),
        "box": box,
        **style,
        "line_height": 1.05,
        **CENTRED,
        "align": align,
    }


def _band(text: LayerData, height_mm: float) -> LayerData:
    placed = {"box": [2, 0, _WIDTH_MM - 4, height_mm], "color": PALE_GOLD, "valign": "middle"}
    return {"box": [_WIDTH_MM, height_mm], "fill": INK, "group": [{**text, **placed}]}


def _rule(top_mm: float) -> LayerData:
    return {"rect": [0, round(top_mm, 2), "100%", _RULE_MM], "fill": GOLD}
