"""Styled text cut into the words between which a line may break, shaped and measured."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from unicode_segmentation_rs import graphemes, line_break_units

from tts_builder.fonts.built_in import Chain, built_in_font, has_cjk
from tts_builder.fonts.emoji import emoji_pictures, is_meant_as_emoji
from tts_builder.fonts.font import Font, cap_height, covers, has_colors
from tts_builder.geometry.boxes import Box
from tts_builder.layout.direction import embedding_levels
from tts_builder.layout.display_list import Glyph, Image, Node
from tts_builder.layout.shaping import SMALL_CAPS, Ink, has_small_caps, shape
from tts_builder.layout.styles import Style

ICON = "\ufffc"
UNDERLINE_EM, STRIKE_EM, RULE_EM = 0.11, -0.3, 0.055  # Depths below the baseline; thickness.
_LIKE_LETTERS = re.compile(rf"[{ICON}\uac00-\ud7a3]")
_AMOUNT = re.compile(rf"\d (?={ICON})")
_MANY_ICONS = re.compile(rf"{ICON}{{4}}(?={ICON})")
SOFT_HYPHEN = "\xad"
_SPACES = " \u3000\u200b"
_SMALL_CAPS_SCALE = 0.78
_ICON_MARGIN_EM = 0.04
_EMOJI_EM = 1.1
_WIDE_IN_CJK = frozenset("‘’“”…—·")
_VARIATION_SELECTOR = re.compile(r"[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


class ResolvedStyle:
    """A style with its fonts. Equal styles share one, so it is compared by identity."""

    def __init__(self, style: Style, chain: Chain, language: str) -> None:
        self.style, self.chain, self.language = style, chain, language
        self.middle = cap_height(chain.fonts[0]) * style.size / 2  # Of capitals, over the baseline.


# So that the words of one state of a watched game are still known in the next.
resolved_style = lru_cache(maxsize=512)(ResolvedStyle)


class InlineIcon(NamedTuple):
    image: Image  # Its box gives only a size.
    label: tuple[Node, ...] = ()  # From the corner of that box.


class Stretch(NamedTuple):
    """Text in one style, or an icon."""

    text: str
    look: ResolvedStyle
    icon: InlineIcon | None = None


class Atom(NamedTuple):
    """Glyphs of one font, or an icon, or with neither the gap left by a missing glyph.

    Lengths are millimetres before shrinking, from the left end of the atom's baseline.
    """

    look: ResolvedStyle
    level: int
    width: float
    ink: Ink | None
    text: str
    font: Font | None = None
    size: float = 0
    glyphs: tuple[Glyph, ...] = ()
    icon: InlineIcon | None = None


WordPart = tuple[str, ResolvedStyle, InlineIcon | None, int]  # The last is its bidi level.


class Word(NamedTuple):
    atoms: tuple[Atom, ...]
    width: float
    last_atoms: tuple[Atom, ...]  # At the end of a line: without its space, or with a hyphen.
    last_width: float
    lead: float  # How far ink sticks out before it, and after it at the end of a line.
    trail: float
    above: float  # The room that it needs over and under the baseline.
    below: float
    ink_top: float
    ink_bottom: float
    is_spaced: bool  # Whether justification may add room after it.
    is_mixed: bool  # It is reordered, so either end may come to lie at the edge of the box.
    missing: str
    parts: tuple[WordPart, ...]
    is_cjk: bool


def cut_into_words(
    stretches: Sequence[Stretch], breaks: Iterable[int] = ()
) -> tuple[list[Word], bool]:
    """Return the words of a paragraph, and whether it runs from right to left.

    `breaks` are places in its text at which a line may end, beyond those of Unicode's rules.
    """
    text = "".join(stretch.text for stretch in stretches)
    base, levels = embedding_levels(text)
    is_cjk = has_cjk(text)
    # Icons break lines as letters do, which keeps their punctuation with them. So does Korean.
    units = line_break_units(_LIKE_LETTERS.sub("x", text))
    ends = {*itertools.accumulate(map(len, units)), *breaks}
    if ICON in text:
        ends.difference_update(amount.end() for amount in _AMOUNT.finditer(text))
        ends.update(icons.end() for icons in _MANY_ICONS.finditer(text))
    if len(stretches) == 1 and not levels:
        _, look, icon = stretches[0]
        spans = itertools.pairwise([0, *sorted(ends)])
        return [make_word(((text[a:b], look, icon, 0),), is_cjk) for a, b in spans], base == 1
    changes = {*itertools.accumulate(len(stretch.text) for stretch in stretches)}
    cuts = ends | changes
    if levels:
        cuts.update(at for at in range(1, len(text)) if levels[at] != levels[at - 1])
    words, parts, remaining = [], [], iter(stretches)
    _, look, icon = next(remaining)
    for start, end in itertools.pairwise([0, *sorted(cuts)]):
        if start in changes:
            _, look, icon = next(remaining)
        parts.append((text[start:end], look, icon, levels[start] if levels else 0))
        if end in ends:
            words.append(make_word(tuple(parts), is_cjk))
            parts = []
    return words, base == 1


@lru_cache(maxsize=8192)
def make_word(parts: tuple[WordPart, ...], is_cjk: bool) -> Word:
    atoms = tuple(atom for part in parts for atom in _atoms(*part, is_cjk))
    ending = list(parts)
    while ending and not ending[-1][0].rstrip(_SPACES):
        ending.pop()
    if ending:
        text = ending[-1][0]
        text = text[:-1] + "-" if text.endswith(SOFT_HYPHEN) else text.rstrip(_SPACES)
        ending[-1] = (text, *ending[-1][1:])
    last_atoms = tuple(atom for part in ending for atom in _atoms(*part, is_cjk))

    pen = left = right = top = bottom = above = below = 0.0
    for atom in last_atoms:
        if atom.ink:
            left, right = min(left, pen + atom.ink[0]), max(right, pen + atom.ink[2])
            top, bottom = min(top, atom.ink[1]), max(bottom, atom.ink[3])
        pen += atom.width
        style = atom.look.style
        half = (
            max(style.size * style.line_height, atom.icon.image.box.height if atom.icon else 0) / 2
        )
        above, below = max(above, half + atom.look.middle), max(below, half - atom.look.middle)
    if last_atoms and last_atoms[-1].font and not last_atoms[-1].level:
        pen -= last_atoms[-1].look.style.letter_spacing
    lead, trail = -left, max(right - pen, 0)
    if is_mixed := any(atom.level for atom in atoms):
        overhangs = (max(-a.ink[0], a.ink[2] - a.width, 0) for a in last_atoms if a.ink)
        lead = trail = max(overhangs, default=0)
    last_letter = parts[-1][0][-1]
    is_spaced = last_letter in _SPACES or has_cjk(last_letter)
    missing = "".join(atom.text for atom in atoms if not atom.font and not atom.icon)
    width = sum(atom.width for atom in atoms)
    extent = (lead, trail, above, below, top, bottom)
    return Word(atoms, width, last_atoms, pen, *extent, is_spaced, is_mixed, missing, parts, is_cjk)


def _atoms(
    text: str, look: ResolvedStyle, icon: InlineIcon | None, level: int, is_cjk: bool
) -> Iterator[Atom]:
    style = look.style
    if icon:
        yield from (_icon_atom(icon, look, level) for _ in text)
        return
    for font, letters in by_font(text.replace(SOFT_HYPHEN, ""), look, is_cjk):
        if font is None and (pictures := emoji_pictures(letters)):
            box = Box(0, 0, style.size * _EMOJI_EM, style.size * _EMOJI_EM)
            images = (Image(picture, box, Box(0.0, 0.0, 1.0, 1.0), (1, 1)) for picture in pictures)
            yield from (_icon_atom(InlineIcon(image), look, level) for image in images)
        elif font is None:
            ink = (style.size * 0.08, -2 * look.middle, style.size * 0.62, 0)
            yield Atom(look, level, style.size * 0.7, ink, letters)
        elif style.case == "small_caps" and not has_small_caps(font):
            for is_small, group in itertools.groupby(letters, str.islower):
                size = style.size * (_SMALL_CAPS_SCALE if is_small else 1)
                yield _shaped("".join(group).upper(), font, size, look, level)
        else:
            yield _shaped(letters, font, style.size, look, level)


def _icon_atom(icon: InlineIcon, look: ResolvedStyle, level: int) -> Atom:
    margin, middle = look.style.size * _ICON_MARGIN_EM, -look.middle - look.style.rise
    _, _, width, height = icon.image.box
    ink = (margin, middle - height / 2, margin + width, middle + height / 2)
    return Atom(look, level, ink[2] + margin, ink, ICON, icon=icon)


def _shaped(text: str, font: Font, size: float, look: ResolvedStyle, level: int) -> Atom:
    style = look.style
    spacing = style.letter_spacing / size
    features = style.features + SMALL_CAPS if style.case == "small_caps" else style.features
    glyphs, width, ink = shape(text, font, look.language, level % 2 == 1, spacing, features)
    if style.underline or style.strike:
        left, top, right, bottom = ink or (0, 0, 0, 0)
        depth = (UNDERLINE_EM + RULE_EM) * style.size / size
        ink = (
            min(left, 0),
            min(top, STRIKE_EM * style.size / size),
            max(right, width),
            max(bottom, depth),
        )
    if ink:
        ink = (ink[0] * size, ink[1] * size - style.rise, ink[2] * size, ink[3] * size - style.rise)
    return Atom(look, level, width * size, ink, text, font, size, glyphs)


def by_font(text: str, look: ResolvedStyle, is_cjk: bool) -> Iterator[tuple[Font | None, str]]:
    first = look.chain.fonts[0]
    wants_color = look.style.emoji == "color" and not text.isascii()
    if not is_cjk and not wants_color and covers(first, text):
        yield from [(first, text)] if text else []
        return
    chosen: list[tuple[Font | None, str]] = []
    for cluster in graphemes(text, True):
        drawn = "".join(letter for letter in cluster if _needs_glyph(letter))
        if not drawn:
            font: Font | None = (
                chosen[-1][0] if chosen and not cluster.isspace() else first
            ) or first
        elif wants_color and is_meant_as_emoji(cluster):
            font = next(
                (one for one in look.chain.fonts if has_colors(one) and covers(one, drawn)), None
            )
        elif is_cjk and drawn in _WIDE_IN_CJK:
            font = look.chain.font_for(drawn + "一") or built_in_font("cjk", look.chain.cut)
        else:
            font = look.chain.font_for(drawn)
        if chosen and font and chosen[-1][0] == font:
            cluster = chosen.pop()[1] + cluster
        chosen.append((font, cluster))
    yield from chosen


def _needs_glyph(letter: str) -> bool:
    """HarfBuzz makes up spaces, and hides joiners and selectors, that a font lacks."""
    is_format = unicodedata.category(letter) == "Cf" and not letter < "\u2000"
    is_hidden = (is_format and letter <= "\u206f") or letter == "\u061c"
    is_space = letter.isspace() and letter != "\u1680"
    return not (is_hidden or is_space or _VARIATION_SELECTOR.match(letter))
