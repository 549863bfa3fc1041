"""Signing in resists guessing, and leads nowhere else."""

import pytest

from tests.apps.helpers import PASSWORD


def test_guessing_locks_that_username_and_not_the_address(cast, browser):
    def sign_in(username, password):
        return browser().post("/sign-in/", {"username": username, "password": password}).status_code

    assert [sign_in("nurse", PASSWORD) for _ in range(15)] == [302] * 15
    assert [sign_in("nurse", "wrong") for _ in range(11)][-2:] == [200, 429]
    assert (sign_in("NURSE", PASSWORD), sign_in("officer", PASSWORD)) == (429, 302)


@pytest.mark.parametrize(("wanted", "reached"), [("/lessons/", "/lessons/"), ("//elsewhere.test/", "/")])
def test_sign_in_leads_only_to_our_own_pages(cast, browser, wanted, reached):
    assert (
        browser().post(f"/sign-in/?next={wanted}", {"username": "nurse", "password": PASSWORD}).url == reached
    )
