"""Signing in resists guessing, and leads nowhere else."""

import pytest

from tests.apps.helpers import PASSWORD


def sign_in(client, username, password):
    return client.post("/sign-in/", {"username": username, "password": password}).status_code


def test_signing_in_often_with_the_right_password_locks_nothing(cast, browser):
    assert [sign_in(browser(), "nurse", PASSWORD) for _ in range(15)] == [302] * 15


def test_guessing_locks_that_username_and_not_the_address(cast, browser):
    guesses = [sign_in(browser(), "nurse", "wrong") for _ in range(11)]
    assert guesses[-2:] == [200, 429]
    assert sign_in(browser(), "NURSE", PASSWORD) == 429
    assert sign_in(browser(), "officer", PASSWORD) == 302


@pytest.mark.parametrize(("wanted", "reached"), [("/lessons/", "/lessons/"), ("//elsewhere.test/", "/")])
def test_sign_in_leads_only_to_our_own_pages(cast, browser, wanted, reached):
    response = browser().post(f"/sign-in/?next={wanted}", {"username": "nurse", "password": PASSWORD})
    assert response.url == reached
