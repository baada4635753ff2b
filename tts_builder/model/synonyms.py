"""What people call things before they know our words, which no spelling check would find."""

from collections.abc import Collection

from tts_builder.diagnostics import closest, quoted, suggest

# Ours, then theirs. Where two of ours could be meant, the first that fits there wins.
_SYNONYMS = {
    "size": "font_size fontsize text_size width height dimensions",
    "font": "font_family typeface",
    "stroke": "outline border border_color line_color",
    "stroke_width": "outline_width border_width line_width thickness",
    "fill": "color colour background",
    "color": "fill text_color font_color",
    "background": "fill color colour",
    "surface": "image layout",
    "outline": "shape form",
    "radius": "corner_radius border_radius corners",
    "rotate": "angle rotation turn",
    "angle": "rotate rotation turn",
    "turn": "angle rotate rotation",
    "box": "at position pos x y",
    "at": "position pos x y",
    "align": "text_align halign",
    "opacity": "alpha",
    "face": "front layout template image",
    "kind": "type",
    "count": "copies quantity qty amount",
    "data": "csv table source spreadsheet",
    "items": "cards",
    "where": "filter if when only condition",
    "if": "when condition",
    "ellipse": "circle oval",
    "rect": "rectangle square",
    "card": "deck",
    "piece": "meeple cube pawn",
    "stack": "pile deck",
    "endless": "infinite unlimited",
    "seat": "player",
    "min": "minimum at_least least",
    "seen_by": "secret hidden private visible_to",
    "anonymous": "secret hidden private",
    "reveal": "public",
}


def synonym(word: str, choices: Collection[str]) -> str | None:
    """Return the one of `choices` that is our word for `word`."""
    ours = (ours for ours, theirs in _SYNONYMS.items() if word.lower() in theirs.split())
    return next((word for word in ours if word in choices), None)


def meant_by(word: str, choices: Collection[str]) -> str | None:
    return synonym(word, choices) or closest(word, choices)


def suggest_word(word: str, choices: Collection[str]) -> str:
    ours = synonym(word, choices)
    return f"did you mean {quoted(ours)}?" if ours else suggest(word, choices)
