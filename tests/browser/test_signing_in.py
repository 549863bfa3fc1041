"""Signing in through a hospital's directory, and again after being idle."""

import json
import sys
import urllib.request
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import QUIET, eventually, free_port, running
from tests.browser.steps import fill_in_sign_in

PROVIDER_PROGRAM = Path(sys.executable).with_name("oidc-provider-mock")


def put_in_groups(provider, *groups):
    """Set Dee's groups at the provider. Returns whether it answered, as it does once it has started."""
    claims = {"preferred_username": "dee", "name": "Dee Directory", "groups": groups}
    request = urllib.request.Request(
        f"{provider}/users/d1",
        data=json.dumps(claims).encode(),
        headers={"Content-Type": "application/json"},
        method="PUT",
    )
    try:
        urllib.request.urlopen(request)
    except OSError:
        return False
    return True


def sign_in_through_the_directory(page, accessible):
    # The provider's page names a style sheet elsewhere, which must not be fetched.
    page.route("https://**", lambda route: route.abort())
    page.goto("/events/")
    accessible(page)
    page.get_by_role("link", name="Use your hospital account").click()
    page.get_by_placeholder("sub").fill("d1")
    page.get_by_role("button", name="Authorize").click()


def test_a_role_comes_and_goes_with_the_directory_group(open_browser, accessible, tmp_path):
    port = free_port()
    provider = f"http://127.0.0.1:{port}"
    installation = Installation(
        tmp_path,
        PSE_EMBEDDING_MODEL="none",
        PSE_OIDC_URL=provider,
        PSE_OIDC_CLIENT_ID="pse",
        PSE_OIDC_CLIENT_SECRET="secret",
    )
    with installation.serving() as server:
        server.become_officer()
        assert "did not let you in" in server.get("/sign-in/directory/")
        assert "Safety officer, all sites" in server.submit("/people/group/", group="Safety", officer="all")

        with running([PROVIDER_PROGRAM, "--port", str(port)], **QUIET):
            eventually(lambda: put_in_groups(provider, "nurses", "safety"))
            first = open_browser(server)
            sign_in_through_the_directory(first, accessible)
            expect(first.locator("h1").first).to_have_text("Events")

            put_in_groups(provider, "nurses")
            second = open_browser(server)
            sign_in_through_the_directory(second, accessible)
            expect(second.locator("header")).to_contain_text("Dee Directory")
            assert first.goto("/events/").status == 403
            assert second.goto("/events/").status == 403

            second.get_by_role("button", name="Sign out").click()
            second.get_by_role("button", name="End session").click()  # on the provider's page
            expect(second.locator("#main")).to_contain_text("You have signed out.")


def test_a_page_left_alone_is_hidden_and_comes_back_with_its_text(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/audit/")
    accessible(page)

    page.clock.install()
    page.goto("/events/5/note/?tab=messages")
    page.get_by_label("Note").fill("Half a thought")
    page.context.clear_cookies(name="sessionid")
    page.clock.run_for("16:00")
    expect(page.get_by_label("Note")).to_be_hidden()

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in again").click()
    fill_in_sign_in(opened.value, "officer")
    opened.value.get_by_role("button", name="Sign in").click()
    page.clock.run_for("02:00")
    page.get_by_role("button", name="Add the note").click()
    expect(page.locator("#main")).to_contain_text("Half a thought")
