"""Seeded property tests, and a real browser, for every suite."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import Phase, settings
from playwright.sync_api import sync_playwright

from pse_reporting.shared_counts import counts
from tests.support import program

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, phases=[Phase.generate]
)
settings.load_profile("seeded")

MOSTLY_WAITING = {
    "test_compose.py",
    "test_erasure.py",
    "test_hardening.py",
    "test_mail.py",
    "test_processes.py",
}
PHONE_WIDTH = 375
DESKTOP_WIDTH = 1280
WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The demo is slow to build, so one process runs all of its tests.

    Another runs the tests that mostly wait for servers, so that they never leave both cores idle.
    """
    for item in items:
        if "demo" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("demo"))
        elif item.path.name in MOSTLY_WAITING:
            item.add_marker(pytest.mark.xdist_group("waiting"))


@pytest.fixture(autouse=True)
def _unspent_limits():
    yield
    counts.clear()


@pytest.fixture(scope="module")
def chromium():
    path = program(os.environ.get("PSE_TEST_CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield browser
        browser.close()


@pytest.fixture
def open_browser(chromium):
    """Opens a page in a fresh profile. A script error or a blocked resource fails the test."""
    contexts = []
    errors = []

    def note_blocked_resource(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(server, *, phone=False, scripts=True):
        context = chromium.new_context(
            base_url=server.address,
            viewport={"width": PHONE_WIDTH if phone else DESKTOP_WIDTH, "height": 800},
            has_touch=phone,
            java_script_enabled=scripts,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note_blocked_resource)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def accessible():
    """Checks that a page meets WCAG 2.2 AA, as far as axe can tell, and fits its window."""

    def check(page):
        violations = Axe().run(page, options=WCAG_22_AA).response["violations"]
        assert not [(violation["id"], violation["nodes"][0]["html"]) for violation in violations]
        fits_the_window = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert fits_the_window, "the page scrolls sideways"

    return check
