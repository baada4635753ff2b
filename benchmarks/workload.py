"""The games that are measured. Each is the same whenever it is made."""

import csv
import json
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageFont

from benchmarks import card, pictures

Row = dict[str, str]

_PLACES = "Marsh Summit Delta Cavern Meadow Tundra Canyon Island Desert Valley Glacier"
_CALLINGS = "Scout Smith Weaver Knight Trader Hermit Mason Ranger Bard Monk Piper Judge"
_LANGUAGES = """
    bg ca cs da de el es et fi fr hr hu id it ja ko lt nb nl pl pt ro ru sk sv th tr uk vi
"""
_VOCABULARY = """
    after all ally an any attack before block by can choose coin cost each enemy every exhaust for
    gain give has health in it less more next no on once one or own pay per pile play put ready
    remove score search spend swap take than that the this three top turn two unit up with you
"""


def _sentence(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(_VOCABULARY.split(), k=words)).capitalize() + "."


def _row(number: int) -> Row:
    chance = random.Random(f"card {number}")
    return {
        "id": f"card{number}",
        "name": f"{chance.choice(_PLACES.split())} {chance.choice(_CALLINGS.split())} {number}",
        "cost": str(chance.randrange(10)),
        "text": " ".join(_sentence(chance, chance.randint(11, 13)) for _ in range(3)),
        "art": f"art/{number:05}.jpg",
        "icon": f"icons/{chance.choice([*pictures.ICON_COLORS])}.png",
    }


def _write_table(path: Path, rows: list[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def _write_icons(folder: Path) -> None:
    (folder / "icons").mkdir(parents=True, exist_ok=True)
    for name in pictures.ICON_COLORS:
        pictures.icon(name).save(folder / "icons" / f"{name}.png")


def _write_game(folder: Path, layers: list[dict[str, Any]], **more: Any) -> None:
    game = {
        "format": 1,
        "name": "Benchmark",
        "layouts": {"face": {"size": _in_px(card.CARD.size), "layers": layers}},
        "components": {"cards": {"kind": "card", "face": "face", "data": "cards.csv"}},
    }
    (folder / "game.yaml").write_text(json.dumps(game | more, indent=2), encoding="utf-8")


def _in_px(lengths: tuple[int, ...]) -> list[str]:
    return [f"{length}px" for length in lengths]


def _text_layer(field: str, box: card.Box, size_px: int, **more: Any) -> dict[str, Any]:
    return {"text": f"{{{{ {field} }}}}", "box": _in_px(box), "size": f"{size_px}px", **more}


def system_font() -> Path:
    try:
        return Path(str(ImageFont.truetype(card.FONT_FILE).path))
    except OSError:
        raise SystemExit("The benchmark needs the font DejaVu Sans: install it.") from None


@dataclass(frozen=True)
class Deck:
    """Cards with art of their own, a shared frame, an icon and three texts."""

    folder: Path

    @classmethod
    def make(cls, folder: Path, count: int, font: Path) -> "Deck":
        """Write the deck, or reuse the art of an earlier run."""
        rows = [_row(number) for number in range(1, count + 1)]
        (folder / "art").mkdir(parents=True, exist_ok=True)

        def paint(number: int, row: Row) -> None:
            if not (target := folder / row["art"]).exists():
                pictures.painting(number).save(part := target.with_suffix(""), "JPEG", quality=90)
                part.replace(target)

        with ThreadPoolExecutor() as pool:
            list(pool.map(paint, range(1, count + 1), rows))
        _write_icons(folder)
        pictures.frame().save(folder / "frame.png")
        (folder / card.FONT_FOLDER).mkdir(exist_ok=True)
        for place in (folder, folder / card.FONT_FOLDER):
            shutil.copyfile(font, place / card.FONT_FILE)
        _write_table(folder / "cards.csv", rows)
        layers: list[dict[str, Any]] = [
            {"image": "{{ art }}", "box": _in_px(card.ART), "fit": "cover"},
            {"image": "frame.png"},
            _text_layer("name", card.TITLE, card.TITLE_PX),
            _text_layer("cost", card.COST, card.COST_PX, align="center", valign="middle"),
            _text_layer("text", card.RULES, card.RULES_PX, line_height=1.15),
            {"image": "{{ icon }}", "box": _in_px(card.ICON)},
        ]
        styles = {"default": {"font": "plain"}}
        _write_game(folder, layers, fonts={"plain": card.FONT_FILE}, styles=styles)
        return cls(folder)

    def as_svg_layout(self) -> Path:
        """Write the same design as an SVG layout, and return the game file that uses it."""

        def rect(name: str, box: card.Box, tag: str = "rect", more: str = 'fill="none"') -> str:
            place = 'x="{}" y="{}" width="{}" height="{}"'.format(*box)
            return f'<{tag} id="{name}" {place} {more}/>'

        def text(field: str, box: card.Box, size_px: int) -> str:
            place = f'x="{box.left}" y="{box.top + size_px}" font-size="{size_px}"'
            return f"{rect(f'{field} box', box)}<text {place}>{{{field}}}</text>"

        parts = (
            rect("art", card.ART),
            rect("frame", card.CARD, "image", 'href="frame.png"'),
            text("name", card.TITLE, card.TITLE_PX),
            text("cost", card.COST, card.COST_PX),
            text("text", card.RULES, card.RULES_PX),
            rect("icon", card.ICON),
        )
        page = 'viewBox="{} {} {} {}" font-family="DejaVu Sans"'.format(*card.CARD)
        (self.folder / "card.svg").write_text(f"<svg {page}>{''.join(parts)}</svg>", "utf-8")
        cards = {"face": "card.svg", "data": "cards.csv"}
        game = {"format": 1, "name": "Benchmark", "components": {"cards": cards}}
        (path := self.folder / "from_svg.yaml").write_text(json.dumps(game), "utf-8")
        return path

    def rows(self) -> list[Row]:
        with (self.folder / "cards.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def edit_one_card(self) -> None:
        """Give the middle card a longer text, which no tool has seen before."""
        rows = self.rows()
        middle = len(rows) // 2
        erratum = f"This erratum is number {time.time_ns() % 10**8} of all."
        rows[middle]["text"] = f"{_row(middle + 1)['text']} {erratum}"
        _write_table(self.folder / "cards.csv", rows)

    def edit_layout(self) -> None:
        """Move the title of every card by a pixel."""
        game = json.loads((path := self.folder / "game.yaml").read_bytes())
        box = next(one["box"] for one in game["layouts"]["face"]["layers"] if "text" in one)
        box[0] = f"{int(box[0].removesuffix('px')) + 1}px"
        path.write_text(json.dumps(game, indent=2), encoding="utf-8")

    def translate(self, count: int) -> None:
        """Add languages, each with names and texts of its own, until there are `count`."""
        (self.folder / "lang").mkdir(exist_ok=True)
        for code in _LANGUAGES.split()[: count - 1]:
            chance = random.Random(code)
            items = {
                row["id"]: {"name": f"{row['name']} {code}", "text": _sentence(chance, 36)}
                for row in self.rows()
            }
            texts = {"name": f"Benchmark {code}", "components": {"cards": {"items": items}}}
            (self.folder / "lang" / f"{code}.yaml").write_text(json.dumps(texts), encoding="utf-8")

    def enlarge_art(self, size: tuple[int, int]) -> None:
        """Give each card a PNG of `size` in place of its JPEG."""
        rows = [row | {"art": row["art"].replace(".jpg", ".png")} for row in self.rows()]

        def paint(number: int, row: Row) -> None:
            if not (target := self.folder / row["art"]).exists():
                picture = pictures.painting(number).resize(size, Image.Resampling.NEAREST)
                picture.save(part := target.with_suffix(""), "PNG", compress_level=1)
                part.replace(target)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(paint, range(1, len(rows) + 1), rows))
        _write_table(self.folder / "cards.csv", rows)

    def read_art(self) -> int:
        """Return its size. Reading puts it in the system's cache, so that no tool pays for that."""
        return sum(len((self.folder / row["art"]).read_bytes()) for row in self.rows())


def make_wordy_game(folder: Path, count: int) -> Path:
    """Write cards with a title and 80 words in four paragraphs, with emphasis and icons."""
    chance = random.Random("wordy")

    def paragraph() -> str:
        price = f"Pay {chance.randint(1, 5)} {{{chance.choice([*pictures.ICON_COLORS])}}}."
        return (
            f"**{_sentence(chance, 2)}** {_sentence(chance, 12)} {price} *{_sentence(chance, 4)}*"
        )

    _write_icons(folder)
    texts = ("\n".join(paragraph() for _ in range(4)) for _ in range(count))
    rows = [{"name": _row(number)["name"], "text": text} for number, text in enumerate(texts)]
    _write_table(folder / "cards.csv", rows)
    layers = [
        _text_layer("name", card.TITLE, 50, bold=True),
        _text_layer("text", card.Box(60, 140, 630, 850), 35),
    ]
    _write_game(folder, layers, icons={name: f"icons/{name}.png" for name in pictures.ICON_COLORS})
    return folder


def make_crowded_game(folder: Path, count: int) -> Path:
    """Write a game whose setup brings `count` pieces into play: decks, a grid of tiles, hands."""
    _write_icons(folder)
    cards, tiles = count * 3 // 4, count // 4
    rows = [{"name": f"Card {number}", "count": "5"} for number in range(cards // 5)]
    _write_table(folder / "cards.csv", rows)
    components = {
        "cards": {"face": "face", "data": "cards.csv"},
        "tiles": {"kind": "tile", "size": [20, 20], "face": "icons/sun.png", "count": tiles},
    }
    places: dict[str, Any] = {
        "deck": {"at": [-450, 0], "face": "down"},
        "land": {"grid": [25, tiles // 25], "step": [22, 22]},
    }
    steps = [
        {"take": "all", "from": "cards", "to": "deck"},
        {"deal": 5, "from": "deck"},
        {"take": "all", "from": "tiles", "to": "land"},
    ]
    layers = [_text_layer("name", card.TITLE, card.TITLE_PX)]
    game = {"players": "2-4", "components": components, "places": places}
    _write_game(folder, layers, **game, setup={"steps": steps})
    return folder


def make_large_save(path: Path, count: int) -> Path:
    """Write a save of `count` objects: decks of 49 cards, and bags of 49 tiles."""

    def thing(number: int, kind: str, **more: Any) -> dict[str, Any]:
        place = {"posX": number % 37 - 18, "posY": 1, "posZ": number % 23 - 11}
        turn = {"rotX": 0, "rotY": 180, "rotZ": 0, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
        row = _row(number)
        named = {"Nickname": row["name"], "Description": row["text"]}
        return {"GUID": f"{number:06x}", "Name": kind, "Transform": place | turn, **named, **more}

    holders = []
    for group, first in enumerate(range(0, count, 50), 1):
        numbers = range(first + 1, min(first + 50, count))
        url = f"https://images.invalid/{group}"
        if group % 5:
            sheet = {"FaceURL": f"{url}.jpg", "BackURL": f"{url}b.jpg", "BackIsHidden": True}
            sheets = {"CustomDeck": {str(group): sheet | {"NumWidth": 10, "NumHeight": 5}}}
            held = [thing(n, "Card", CardID=100 * group + n - first, **sheets) for n in numbers]
            ids = [one["CardID"] for one in held]
            holders.append(thing(first, "Deck", DeckIDs=ids, ContainedObjects=held, **sheets))
        else:
            images = ({"ImageURL": f"{url}/{n}.png", "CustomTile": {"Type": 0}} for n in numbers)
            tiles = zip(numbers, images, strict=True)
            held = [thing(n, "Custom_Tile", CustomImage=image) for n, image in tiles]
            holders.append(thing(first, "Bag", ContainedObjects=held))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"SaveName": "Large", "ObjectStates": holders}, indent=2), "utf-8")
    return path
