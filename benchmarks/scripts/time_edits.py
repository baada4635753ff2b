"""Print the seconds from saving each of some edits under `watch` until it is there to be seen.

`time_edits.py FOLDER pdf` waits for the PDF. `time_edits.py FOLDER card|layout CHROMIUM` waits
until the page has every changed picture that is in sight.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.tools import TTS_BUILDER
from benchmarks.workload import Deck

EDITS = 9
# Gives `shown`, the time of the frame with the new pictures, so the driver's delays are left out.
EXPECT = """([card, wantsAll]) => {
  const own = document.querySelector(`[data-key="${card}"] img`);
  const inSight = (image) => {
    const { top, bottom } = image.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const images = wantsAll ? [...document.querySelectorAll("#gallery img")].filter(inSight) : [own];
  const loads = images.map((image) => new Promise((done) => image.addEventListener("load", done)));
  window.shown = Promise.all(loads)
    .then(() => new Promise(requestAnimationFrame))
    .then(() => Date.now() / 1000);
}"""


@contextmanager
def watching(deck: Deck, *flags: str) -> Iterator[tuple[str, Callable[[], None]]]:
    """Yield the page's address, and a function that waits for the build that follows an edit."""
    command = (*TTS_BUILDER, "watch", deck.folder, "--out", "mod", "--port", "0", *flags)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        assert process.stdout

        def built() -> None:
            if not any("Built" in line for line in process.stderr or ()):
                raise SystemExit("`watch` has ended.")

        try:
            url = process.stdout.readline().strip()
            built()
            yield url, built
        finally:
            process.terminate()


def time_pdf(deck: Deck) -> None:
    pdf = Path("deck.pdf")
    with watching(deck, "--pdf", pdf.name) as (_, built):
        for _ in range(EDITS):
            before = pdf.stat().st_mtime_ns
            deck.edit_one_card()
            saved = time.time()
            while pdf.stat().st_mtime_ns == before:
                time.sleep(0.002)
            print(time.time() - saved)
            built()


def time_page(deck: Deck, chromium: str, *, is_layout: bool) -> None:
    from playwright.sync_api import sync_playwright

    rows = deck.rows()
    card = f"cards/{rows[len(rows) // 2]['id']}"
    with watching(deck) as (url, built), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1600, "height": 900})
        page.goto(url)
        page.locator(f'[data-key="{card}"]').scroll_into_view_if_needed()
        page.wait_for_selector(f'[data-key="{card}"] img.shown')
        time.sleep(2)  # For the other pictures.
        for _ in range(EDITS // 3 if is_layout else EDITS):
            page.evaluate(EXPECT, [card, is_layout])
            (deck.edit_layout if is_layout else deck.edit_one_card)()
            saved = time.time()
            print(page.evaluate("shown") - saved)
            built()


folder, wanted, *browser = sys.argv[1:]
if wanted == "pdf":
    time_pdf(Deck(Path(folder)))
else:
    time_page(Deck(Path(folder)), *browser, is_layout=wanted == "layout")
