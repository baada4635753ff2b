"""A game in a temporary folder, and ways to look at what it builds."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner
from PIL import Image

from tts_builder.cli import cli
from tts_builder.diagnostics import Report
from tts_builder.saves.reading import walk
from tts_builder.saves.urls import local_path

COLORS = {
    "R": (255, 0, 0),
    "G": (0, 255, 0),
    "B": (0, 0, 255),
    "Y": (255, 255, 0),
    "K": (0, 0, 0),
    ".": (255, 255, 255),
}


def run_cli(*arguments):
    return CliRunner().invoke(cli, [str(word) for word in arguments], catch_exceptions=False)


def letter(pixel):
    """Return the letter of the nearest colour in COLORS."""
    return min(
        COLORS, key=lambda k: sum((a - b) ** 2 for a, b in zip(COLORS[k], pixel, strict=False))
    )


def pieces_in(save):
    return [thing for thing, _ in walk(save) if thing.get("Memo")]


def open_url(url):
    with Image.open(local_path(url)) as image:
        return image.convert("RGB")


def card_image(card, side="FaceURL"):
    """Cut a card's face or back out of its sheet, as the game does."""
    sheet_id, slot = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(sheet_id)]
    image = open_url(sheet[side])
    if side == "BackURL" and not sheet["UniqueBack"]:
        return image
    row, column = divmod(slot, sheet["NumWidth"])
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


class Project:
    """The current folder of a test."""

    def __init__(self, folder):
        self.folder = folder
        self.out = folder.parent / "out"

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def edit(self, name, old, new):
        """Replace the first `old` in a file, which must have one."""
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def game(self, text):
        """Write game.yaml: `text`, after two lines that give the format and a name."""
        return self.write(
            "game.yaml", "format: 1\nname: Test\n" + textwrap.dedent(text).lstrip("\n")
        )

    def image(self, name, color, size=(50, 70)):
        path = self.write(name, b"")
        Image.new("RGB", size, COLORS.get(color, color)).save(path)
        return path

    def stripes(self, name, letters, size=None):
        """Write an image of upright stripes, one a letter."""
        image = Image.new("RGB", (len(letters), 1))
        image.putdata([COLORS[key] for key in letters])
        path = self.write(name, b"")
        image.resize(size or image.size, Image.Resampling.NEAREST).save(path)
        return path

    def run(self, *arguments):
        return run_cli(*arguments)

    def load(self, game=".", **options):
        from tts_builder.load import load_project

        return load_project(game, Report(), **options)

    def build(self, *arguments):
        """Build, and return the save. Anything but success fails the test."""
        result = self.run("build", "--out", self.out, *arguments)
        assert result.exit_code == 0, result.stderr
        self.stderr = result.stderr
        self.save_path = Path(result.stdout.strip()).absolute()
        self.manifest = json.loads((self.out / "manifest.json").read_bytes())
        return json.loads(self.save_path.read_bytes())

    def errors(self, *arguments):
        """Run a command that must fail by its input, and return what it says."""
        result = self.run(*(arguments or ("build", "--out", self.out)))
        assert result.exit_code == 1, result.stdout + result.stderr
        return result.stderr
