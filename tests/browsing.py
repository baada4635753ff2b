"""Looking at the preview's page in a real browser."""

import pytest
from watching import PATIENCE_SECONDS, eventually, middle_of

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def tile(page, key):
    return page.locator(f'figure[data-key="{key}"]')


def shows(locator, color):
    eventually(lambda: middle_of(locator.screenshot()) == color)
