import os
import shutil

import pytest
from watching import CARDS, GAME, PATIENCE_SECONDS

from tts_builder.preview import builder


@pytest.fixture
def game(project, monkeypatch):
    """Two cards. The real build, which needs a process, is put off for longer than a test."""
    monkeypatch.setattr(builder, "DELAY_SECONDS", 600)
    project.game(GAME)
    project.write("cards.csv", CARDS)
    return project


@pytest.fixture
def builds(game, monkeypatch):
    monkeypatch.setattr(builder, "DELAY_SECONDS", 0.01)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("no Chromium is installed, so the preview's page goes untested")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        # Playwright passes --no-sandbox unless asked for the sandbox, which root cannot have.
        # Without a graphics card, one would be emulated, at great cost.
        yield driver.chromium.launch(
            executable_path=program, chromium_sandbox=not is_root, args=["--disable-gpu"]
        )


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1000, "height": 600}, reduced_motion="reduce")
    faults, asked = [], []
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: asked.append(request.url))
    page.asked = asked
    yield page
    page.close()
    assert faults == []
    assert [url for url in asked if not url.startswith(("http://127.0.0.1:", "data:"))] == []
