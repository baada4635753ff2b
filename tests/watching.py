"""A preview of the test's game, served from this process on a free port."""

import contextlib
import http.client
import io
import json
import threading
import time
from pathlib import Path

from PIL import Image
from support import letter

from tts_builder.building.options import BuildOptions
from tts_builder.preview.builder import Order
from tts_builder.preview.server import listen
from tts_builder.preview.watcher import Watcher
from tts_builder.source.locating import find_source

PATIENCE_SECONDS = 60

GAME = """
players: [2, 3]
layouts:
  plain:
    size: [60, 90]
    background: "{{ hue }}"
    layers:
      - {text: "{{ name }}", box: [5, 6, 50, 12]}
  blue: {size: [60, 90], background: "#0000ff"}
components:
  cards: {face: plain, back: blue, data: cards.csv}
"""
CARDS = "id,name,hue,cost\nant,Ant,#ff0000,1\nbee,Bee,#ffff00,12\n"
SETUP = """\
places:
  deck: {at: [-220, 0]}
setup:
  options: {hand: [none, one]}
  steps:
    - {take: all, from: cards, to: deck}
    - {deal: "1 if options.hand == 'one' else 0", from: deck}
"""


def eventually(check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, "the preview never got there"
        time.sleep(0.1)
    return result


def middle_of(data):
    with Image.open(io.BytesIO(data)) as image:
        return letter(image.convert("RGB").getpixel((image.width // 2, image.height // 2)))


class Preview:
    def __init__(self, server, told):
        self.server, self.url, self.told = server, server.url, told

    def get(self, path, **headers):
        with contextlib.closing(http.client.HTTPConnection(*self.server.server_address)) as link:
            link.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
            response = link.getresponse()
            response.body = response.read()
        return response

    def post(self, path, data=None, **headers):
        """Ask as the page does, unless `headers` say otherwise."""
        own = {"Origin": self.url.rstrip("/"), "Preview_Token": self.json("/status")["token"]}
        given = {k.replace("_", "-"): v for k, v in (own | headers).items() if v is not None}
        with contextlib.closing(http.client.HTTPConnection(*self.server.server_address)) as link:
            link.request("POST", path, json.dumps(data or {}), given)
            response = link.getresponse()
            response.body = response.read()
        return response

    def json(self, path):
        response = self.get(path)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def until(self, check, language=""):
        """Follow the status as the page does, and return the first that passes `check`."""
        deadline, status = time.monotonic() + PATIENCE_SECONDS, {"version": 0}
        while not check(status := self.json(f"/status?lang={language}&since={status['version']}")):
            assert time.monotonic() < deadline, status
        return status

    def after(self, edit, *arguments):
        """Make an edit, and return the status once it has been loaded without errors."""
        before = self.json("/status")["revision"]
        edit(*arguments)
        return self.until(lambda status: status["revision"] != before and not status["isBroken"])

    def entries(self, language=""):
        sections = self.json(f"/catalogue?lang={language}")["sections"]
        return {entry["key"]: entry for section in sections for entry in section["entries"]}

    def color(self, key, side=0):
        return middle_of(self.get(f"/picture/{self.entries()[key]['sides'][side]['picture']}").body)


@contextlib.contextmanager
def watching(game=".", *, out="build/game", tts_folder=None, port=0, pdf=None, **options):
    told = []
    order = Order(find_source(game), Path(out), BuildOptions(**options), tts_folder)
    server, session = listen(port), Watcher(order, lambda *news: told.append(news), pdf)
    thread = threading.Thread(target=session.run)
    try:
        with server.serving(session):
            thread.start()
            preview = Preview(server, told)
            preview.until(lambda status: status["revision"] or status["isBroken"])
            yield preview
    finally:
        thread.join()
