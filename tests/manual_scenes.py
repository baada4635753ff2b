"""The manual's pictures of games in progress and of the preview.

They take too long to draw in every run, and a browser's pixels differ from machine to machine. So
each bears a digest of what it shows, and is drawn only when that has changed.
"""

import hashlib
import html
import io
import re
import shutil
from random import Random

from manual import ROOT
from PIL import Image

from benchmarks.games.hands import Hands
from benchmarks.games.reef import ReefGame
from benchmarks.games.ruinous import RuinousGame
from tts_builder import Session, build
from tts_builder.simulator.picture.drawing import draw_table
from tts_builder.simulator.save_file import SaveFile

WIDTH_PX = 1440


def words_of_the_preview():
    page = (ROOT / "tts_builder/preview/page/index.html").read_text("utf-8")
    words = html.unescape(re.sub(r"(?s)<!--.*?-->|<[^>]*>", " ", page)).split()
    return f"<words>{hashlib.sha256(repr(words).encode()).hexdigest()[:16]}</words>".encode()


def in_progress(game, rounds):
    """The table after the benchmark's random players have played through the buttons."""
    save = build(game).save
    session = Session(save, players=4, seed=1)
    table = session.setup(seed=1)
    kind = RuinousGame if game == "ruinous" else ReefGame
    played = kind(table, Random(1), Hands(session, table))
    for _ in range(rounds):
        played.play_round()
    picture = draw_table(session.save(), SaveFile.open(save).read_asset)
    picture.thumbnail((WIDTH_PX, WIDTH_PX), Image.Resampling.LANCZOS)
    return picture


def in_the_preview(view, act):
    """A screenshot of a copy of Ruinous, whose boxes can be dragged."""
    from playwright.sync_api import sync_playwright
    from support import run_cli
    from watching import watching

    run_cli("new", "ruinous", "--from", "ruinous")
    with sync_playwright() as driver, watching("ruinous") as preview:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH_PX, "height": 860}, color_scheme="dark")
        page.set_default_timeout(300_000)
        page.goto(f"{preview.url}#{view}")
        page.get_by_text("Built").wait_for()
        act(page)
        page.wait_for_function("[...document.images].every((image) => image.complete)")
        page.wait_for_timeout(3000)
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _choose_the_title(page):
    for overlay in ("bleed", "safe"):
        page.locator(f'input[name="{overlay}"]').check()
    page.locator("#layers li", has_text="{{ name }}").first.click()
    page.locator("#piece-name").scroll_into_view_if_needed()


def _point_at_a_card(page):
    page.locator('#table[aria-busy="false"]').wait_for()
    page.locator('#table .piece[aria-label*="Bell of Joy"]').last.hover(force=True)


# By the picture's name: the game that it shows, and what draws it.
SCENES = {
    "ruinous-game": ("ruinous", lambda: in_progress("ruinous", rounds=6)),
    "reef-game": ("reef", lambda: in_progress("reef", rounds=8)),
    "preview": ("ruinous", lambda: in_the_preview("piece=ego/bell_of_joy", _choose_the_title)),
    "preview-table": (
        "ruinous",
        lambda: in_the_preview("view=table&players=3&seed=4", _point_at_a_card),
    ),
}
