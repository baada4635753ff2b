"""Print the milliseconds from each of some moves in the preview's Table tab to its picture.

Each line has those of the clock, and those of the server's CPU. Arguments: the game, and Chromium.
"""

import sys
import threading
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tts_builder.building.options import BuildOptions
from tts_builder.preview import builder
from tts_builder.preview.server import listen
from tts_builder.preview.watcher import Watcher
from tts_builder.source.locating import find_source

PIECES = 12
AT_REST = "#table[aria-busy=false]:not(.painting)"
# Timed in the page, so that the driver's own delays are left out.
PRESS = f"""async (key) => {{
  const started = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {{key, bubbles: true}}));
  if (document.querySelector("{AT_REST}")) return 0;
  do await new Promise(requestAnimationFrame); while (!document.querySelector("{AT_REST}"));
  return performance.now() - started;
}}"""


def time_moves(page: Page) -> None:
    """Carry pieces of every kind a little way, turn them over, and roll those that roll."""
    page.wait_for_selector(AT_REST, timeout=0)
    loose = page.locator("#board .piece.loose").element_handles()
    for piece in loose[:: max(len(loose) // PIECES, 1)]:
        piece.focus()
        for key in ("m", "ArrowLeft", "Enter", "f", "r"):
            started = time.process_time()
            if milliseconds := page.evaluate(PRESS, key):
                print(milliseconds, 1000 * (time.process_time() - started))


builder.DELAY_SECONDS = 3600  # The build would share the machine with the first moves only.
order = builder.Order(find_source(sys.argv[1]), Path("mod"), BuildOptions())
server, watcher = listen(0), Watcher(order, lambda *_: None)
with server.serving(watcher), sync_playwright() as driver:
    threading.Thread(target=watcher.run).start()
    browser = driver.chromium.launch(executable_path=sys.argv[2])
    tab = browser.new_page(viewport={"width": 1600, "height": 900})
    tab.goto(f"{server.url}#view=table&players=4")
    time_moves(tab)
