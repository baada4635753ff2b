"""Whether a tool drew the right cards, judged against plain Pillow.

Tools differ in where a line sits and where it breaks, so words are compared by their ink.
"""

from collections.abc import Iterator

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps, ImageStat

from benchmarks import card
from benchmarks.outputs import Cards
from benchmarks.workload import Deck, Row

_SAMPLES = 8
_MAX_COLOR_LEVELS = 6
_MAX_SHAPE_LEVELS = 22
_MAX_INK_SHARE = 0.13  # Pillow hints its letters, which makes them about 7% heavier.
_PLAIN_FRAME = card.Box(20, 950, 280, 80)


def expected_card(deck: Deck, row: Row) -> Image.Image:
    picture = Image.new("RGBA", card.CARD.size, "white")
    for name, box in ((row["art"], card.ART), ("frame.png", card.CARD), (row["icon"], card.ICON)):
        with Image.open(deck.folder / name) as layer:
            picture.alpha_composite(ImageOps.fit(layer, box.size).convert("RGBA"), box[:2])
    pen = ImageDraw.Draw(picture)
    title, cost, rules = (
        ImageFont.truetype(deck.folder / card.FONT_FILE, size)
        for size in (card.TITLE_PX, card.COST_PX, card.RULES_PX)
    )
    pen.text(card.TITLE[:2], row["name"], "black", title)
    middle = (card.COST.left + card.COST.width / 2, card.COST.top + card.COST.height / 2)
    pen.text(middle, row["cost"], "black", cost, anchor="mm")
    left, top = card.RULES[:2]
    for word in row["text"].split():
        if left + rules.getlength(word) > card.RULES.corners[2]:
            left, top = card.RULES.left, top + 35
        pen.text((left, top), word, "black", rules)
        left += round(rules.getlength(word + " "))
    return picture.convert("RGB")


def _distance(one: Image.Image, other: Image.Image, size: tuple[int, int]) -> float:
    small = (picture.resize(size, Image.Resampling.BILINEAR) for picture in (one, other))
    return max(ImageStat.Stat(ImageChops.difference(*small)).mean)


def _ink(picture: Image.Image, box: card.Box) -> Image.Image:
    """Return the darkness of the words in `box`, without the paper around them."""
    ink = picture.crop(box.corners).convert("L").point(lambda level: max(220 - level, 0))
    return ink.crop(ink.point(lambda level: 255 * (level > 100)).getbbox())


def differences(drawn: Image.Image, expected: Image.Image, *, only_art: bool) -> Iterator[str]:
    """Yield the name of each part of the card that is wrong."""
    pictured = {"art": card.ART, "icon": card.ICON, "frame": _PLAIN_FRAME}
    for part, box in list(pictured.items())[: 1 if only_art else None]:
        one, other = drawn.crop(box.corners), expected.crop(box.corners)
        if _distance(one, other, (box.width // 16, box.height // 16)) > _MAX_COLOR_LEVELS:
            yield part
    if only_art:
        return
    for part, box, detail in (("title", card.TITLE, (48, 4)), ("cost", card.COST, (6, 8))):
        if _distance(_ink(drawn, box), _ink(expected, box), detail) > _MAX_SHAPE_LEVELS:
            yield part
    found, wanted = (ImageStat.Stat(_ink(one, card.RULES)).sum[0] for one in (drawn, expected))
    if abs(found - wanted) > _MAX_INK_SHARE * wanted:
        yield "text"


def faults(cards: Cards, deck: Deck, rows: list[Row], *, only_art: bool = False) -> list[str]:
    """Compare a spread of the cards, among them the first, the last and the edited middle one."""
    if len(cards) < len(rows):
        return [f"there are only {len(cards)} of {len(rows)} cards"]
    spread = {step * len(rows) // _SAMPLES for step in range(_SAMPLES)} | {len(rows) - 1}
    return [
        f"{rows[index]['id']} has the wrong {part}"
        for index in sorted(spread)
        for part in differences(cards[index](), expected_card(deck, rows[index]), only_art=only_art)
    ]
