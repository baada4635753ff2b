"""The default cards' colours. Each is dark enough to carry pale text."""

import re
from collections.abc import Iterable

from tts_builder.tables.vocabulary import vocabulary, words_of

INK = "#1c1a27"
PAPER = "#f7f0e1"
GOLD = "#d9b768"
PALE_GOLD = "#f0dca6"
GREY = "#4d5666"
MAX_COLORS = 64
_BRIGHTEST = 0.13  # Relative luminance that leaves a contrast of 5 with the paper.
_NAMED = {
    "#23577e": "blue bleu blau azul blu niebieski синий 蓝 蓝色 藍 青",
    "#9c3327": "red rouge rot rojo vermelho rosso czerwony красный 红 红色 紅 赤",
    "#2c6540": "green vert grün verde zielony зелёный 绿 绿色 綠 緑",
    "#593a86": "purple violet lila morado roxo viola fioletowy фиолетовый 紫 紫色",
    "#806008": "yellow gold jaune gelb amarillo amarelo giallo żółty жёлтый 黄 黄色",
    "#17666b": "teal cyan turquoise türkis",
    "#963464": "pink magenta rose rosa różowy розовый 粉 粉色",
    GREY: "grey gray silver gris grau cinza grigio szary серый 灰 灰色",
    "#a14a10": "orange naranja laranja arancione pomarańczowy оранжевый 橙 橙色",
    "#5f4128": "brown brun marron braun marrón marrone brązowy коричневый 棕 茶",
    "#2b2a35": "black noir schwarz negro preto nero czarny чёрный 黑 黑色 黒",
    "#6f6a5e": "white blanc weiß blanco branco bianco biały белый 白 白色",
}
ACCENTS = tuple(_NAMED)
_BY_WORD = {word: color for color, names in _NAMED.items() for word in vocabulary(names)}
_BY_MEANING = {
    word: _BY_WORD[color]
    for color, names in {
        "red": "hearts diamonds fire",
        "black": "spades clubs dark",
        "blue": "water",
        "green": "nature forest",
        "brown": "earth",
    }.items()
    for word in names.split()
}
_HEX = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)


def is_color(text: str) -> bool:
    return _color_of(text) is not None


def accents_for(values: Iterable[str]) -> dict[str, str]:
    """Return a colour for each value: the one that it names, or else the next that is free."""
    distinct = list(dict.fromkeys(filter(None, values)))[:MAX_COLORS]
    colors = (_color_of(value) or _BY_MEANING.get(value.lower()) for value in distinct)
    named = {value: color for value, color in zip(distinct, colors, strict=True) if color}
    free = [color for color in ACCENTS if color not in named.values()] or list(ACCENTS)
    others = [value for value in distinct if value not in named]
    return named | {value: free[order % len(free)] for order, value in enumerate(others)}


def _color_of(text: str) -> str | None:
    if not (found := _HEX.fullmatch(text)):
        return _BY_WORD.get("".join(words_of(text)))
    digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
    channels = bytes.fromhex(digits)
    shares = zip((0.2126, 0.7152, 0.0722), channels, strict=True)
    luminance = sum(share * (channel / 255) ** 2.2 for share, channel in shares)
    dimming = min(1, _BRIGHTEST / max(luminance, _BRIGHTEST)) ** (1 / 2.2)
    return "#" + bytes(round(channel * dimming) for channel in channels).hex()
