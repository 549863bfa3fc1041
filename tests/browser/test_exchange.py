"""Importing past reports and rating pairs of terms, in a real browser."""

import re

from playwright.sync_api import expect

WORKERS_MILLISECONDS = 60_000  # how long the worker may take over a step


def test_an_import_of_the_old_log_can_be_undone(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/imports/")
    page.get_by_role("link", name="old_ward_log.csv").click()
    page.get_by_role("link", name="Change the mapping").click()
    page.get_by_label("Type", exact=True).select_option(label="Map to terms of Safety target")
    accessible(page)

    page.get_by_role("button", name="Next: the values").click()
    expect(page.get_by_label("Bed fall")).to_have_value("Fall from bed")
    expect(page.get_by_label("Alder")).to_have_value(re.compile("Alder ward"))
    accessible(page)

    page.get_by_role("button", name="Check the file").click()
    page.get_by_role("button", name="Import them").click(timeout=WORKERS_MILLISECONDS)

    page.get_by_role("button", name="Undo this import").click(timeout=WORKERS_MILLISECONDS)
    expect(page.locator("main")).to_contain_text("Nobody has added anything to them")
    accessible(page)
    page.get_by_role("button", name="Undo this import").click()
    expect(page.locator("#import")).to_contain_text("Undone", timeout=WORKERS_MILLISECONDS)


def test_a_pair_is_rated_with_one_press_or_missed_when_the_time_is_up(signed_in):
    page = signed_in("manager")
    page.goto("/research/")
    page.get_by_role("link", name="Rate “Term pairs”").click()
    page.get_by_role("link", name="Start").click()
    page.wait_for_load_state()
    page.get_by_role("slider").click(position={"x": 40, "y": 15})
    expect(page.locator("main")).to_contain_text("Pair 2 of 32, for practice")
    expect(page.locator("main")).to_contain_text("The time ran out", timeout=10_000)
    page.get_by_role("link", name="Carry on").click()
    expect(page.locator("main")).to_contain_text("Pair 3 of 32.")
