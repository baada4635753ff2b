"""What a picture's file name says: a card's name and copies, or that it is a back."""

import re
from collections import Counter

from PIL.ImageColor import colormap

from tts_builder.default_deck.palette import is_color
from tts_builder.source.card_folders import BACK_WORDS, FRONT_WORDS, UNSURE_BACK_WORDS, stem_of
from tts_builder.tables.vocabulary import vocabulary, words_of

_BACK_WORDS = f"{BACK_WORDS}|{UNSURE_BACK_WORDS}"
_PLAIN_BACK = re.compile(rf"[\W_0]*(?:(?:card|deck)s?[\W_]*)?(?:{_BACK_WORDS})[\W_]*", re.I)
_OWN_BACK = re.compile(
    rf"(.+?)(?:[\s_.\[(-]+|(?<=\d)|(?-i:(?<=[a-z])(?=B)))(?:{_BACK_WORDS})(?:,\d+)?[\])]?"
    rf"|(?:{_BACK_WORDS})(?:[\s_.-]+|(?=\d))(.+)",
    re.IGNORECASE,
)
_FRONT = re.compile(
    rf"(.+?)(?:[\s_.\[(-]+|(?<=\d)|(?-i:(?<=[a-z])(?=F)))(?:{FRONT_WORDS})[\])]?"
    rf"|(?:{FRONT_WORDS})(?:[\s_.-]+|(?=\d))(.+)",
    re.IGNORECASE,
)
# "Scout (2)" is how Windows names a copy, and "Map 2 x3" or "750x1050" are sizes: no counts.
_COUNTS = (
    re.compile(r"(?P<name>.*?[^\s_-])[\s_-]*\[(?:face,)?(?P<count>\d{1,3})\]"),
    re.compile(r"(?P<name>.*?[^\s_-])(?<![\s_-]\d)[\s_-]+\(?[x×](?P<count>[1-9]\d{0,2})\)?"),
    re.compile(r"(?P<count>[1-9]\d{0,2})[x×][\s_-]+(?P<name>\D.*)"),
)
_SIDE_LETTER = re.compile(r"(.+?)(?:[\s_.-]+|(?<=\d))([abfrv])", re.IGNORECASE)
_SURE_BACKS = vocabulary(f"{BACK_WORDS.replace('|', ' ')} backs cardback cardbacks")
_VARIANTS = vocabulary(
    """card cards deck of the a b c v x px dpi copy kopie copie alt alternate alternative old new
    final draft test spare backup orig original default common generic main plain blank design
    cover image img side small medium large big mini thumb hd hi lo hires lowres high low res
    dark light print bleed bw color colour rotated landscape portrait horizontal vertical player
    playing"""
)


def name_and_count(name: str, has_back: bool) -> tuple[str, str]:
    stem, count = stem_of(name), "1"
    if found := next(filter(None, (form.fullmatch(stem) for form in _COUNTS)), None):
        stem, count = found["name"], found["count"]
    # Without a back to match, "Cold front" is a name.
    if (front := _FRONT.fullmatch(stem)) and (has_back or stem.endswith("]")):
        stem = front[1] or front[2]
    return " ".join(stem.replace("_", " ").split()), count


def card_key(name: str, has_back: bool = True) -> str:
    return name_and_count(name, has_back)[0].casefold()


def is_plain_back(name: str) -> bool:
    return _PLAIN_BACK.fullmatch(stem_of(name)) is not None


def own_backs(images: list[str]) -> dict[str, str]:
    """Rule: "Scout back" is the back of "Scout" or "Scout front". Return it by its front."""
    by_key: dict[str, list[str]] = {}
    for name in images:
        for key in {card_key(name), card_key(name, has_back=False)}:
            by_key.setdefault(key, []).append(name)
    backs: dict[str, str] = {}
    for name in images:
        if found := _OWN_BACK.fullmatch(stem_of(name)):
            key = card_key(f"{found[1] or found[2]}.png", has_back=False)
            backs |= dict.fromkeys(by_key.get(key, ()), name)
    return backs


def lettered_sides(images: list[str]) -> list[str]:
    """Rule: all come in pairs such as 1a and 1b, or Elk_f and Elk_b. Return the first pair."""
    pairs: dict[str, dict[str, str]] = {}
    for name in images:
        if not (found := _SIDE_LETTER.fullmatch(stem_of(name))):
            return []
        pairs.setdefault(found[1], {})[found[2].lower()] = name
    are_pairs = all("".join(sorted(pair)) in ("ab", "bf", "rv") for pair in pairs.values())
    return list(next(iter(pairs.values())).values()) if are_pairs and len(pairs) > 1 else []


def numbered_like(back: str, name: str) -> bool:
    """Rule: "dos2" is a spare beside the back "dos", though that word alone marks none."""
    return _words(name) == _words(back)


def _words(name: str) -> list[str]:
    stem = re.sub(r"(?i)[\W_][0-9a-f]{6}\Z", "", stem_of(name))
    return [part for word in words_of(stem) for part in re.split(r"\d+", word) if part]


def mentions_a_back(name: str) -> bool:
    return not _SURE_BACKS.isdisjoint(_words(name))


def spare_backs(images: list[str]) -> list[str]:
    """Rule: beside "back", a name has only a colour, a number or a word such as "old".

    Or it says "card back", or it starts with "back" as several such names do.
    """

    def is_variant(name: str) -> bool:
        words = _words(name)
        rest = [word for word in words if word not in _SURE_BACKS and word not in _VARIANTS]
        return "cardback" in "".join(words) or all(is_color(w) or w in colormap for w in rest)

    suspects = list(filter(mentions_a_back, images))
    sure = set(filter(is_variant, suspects))
    starts = Counter(stem_of(name)[:5] for name in sure if _words(name)[0] in _SURE_BACKS)
    return [name for name in suspects if name in sure or starts[stem_of(name)[:5]] > 2]
