"""Looking at the preview's page in a real browser."""

import pytest
from watching import PATIENCE_SECONDS, eventually, middle_of

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def tile(page, key):
    return page.locator(f'figure[data-key="{key}"]')


def shows(locator, color):
    eventually(lambda: middle_of(locator.screenshot()) == color)


def piece(page, name, where="#table"):
    return page.locator(f'{where} .piece[aria-label*="{name}"]')


def at_rest(page):
    """Wait for the table to show the latest move."""
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()
    at_rest(page)
