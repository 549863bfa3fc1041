"""One running demo, which the tests in a real browser share."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.harness.installation import Installation
from tests.browser.steps import fill_in_sign_in
from tests.support import embedding_model


@pytest.fixture(scope="session")
def copy_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("copy of the demo")


@pytest.fixture(scope="session")
def demo(tmp_path_factory, copy_folder):
    embedding_model()
    # The demo must leave a real installation's database and folder alone.
    installation = Installation(tmp_path_factory.mktemp("demo"), DATABASE_URL="postgres://127.0.0.1:1/real")
    with installation.serving("pse", "demo") as server:
        assert not (installation.folder / "pse.sqlite3").exists()
        with closing(sqlite3.connect(installation.folder / "demo" / "pse.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy_folder / "pse.sqlite3")])
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def copy_of_the_demo(demo, copy_folder):
    """As it was before any test had used it. No server runs on it."""
    return Installation(copy_folder, PSE_REQUIRE_TOTP="0")


@pytest.fixture
def signed_in(open_browser, demo):
    def sign_in(username, **options):
        page = open_browser(demo, **options)
        page.goto("/sign-in/")
        fill_in_sign_in(page, username)
        page.get_by_role("button", name="Sign in").click()
        return page

    return sign_in
