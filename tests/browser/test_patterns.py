"""Trends, clusters, the factor map and timelines, in a real browser."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader


def test_a_mark_on_a_chart_leads_to_the_events_that_it_counts(signed_in, accessible):
    page = signed_in("officer")
    page.get_by_role("link", name="Patterns").click()
    accessible(page)
    mark = page.locator("svg.chart a").nth(5)
    _period, figures = mark.locator("title").text_content().split(": ", 1)
    count = figures.split(",")[0]
    mark.click()
    expect(page.locator("#count")).to_have_text(f"{count} events")


def test_an_officer_watches_a_cluster(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/clusters/")
    page.get_by_role("link", name="Insulin").click()
    expect(page.locator("#explanation")).to_contain_text("Insulin")
    accessible(page)
    page.get_by_role("button", name="Watch it").click()
    expect(page.locator("#state")).to_have_text("Watched")


def test_the_board_pack_prints_without_the_menu(signed_in):
    page = signed_in("officer")
    page.goto("/board-pack/")
    pdf = PdfReader(io.BytesIO(page.pdf()))
    printed = " ".join(sheet.extract_text() for sheet in pdf.pages)
    assert "Fewer events since" in printed
    assert "Sign out" not in printed


def test_retagging_a_group_can_be_undone(signed_in, accessible):
    page = signed_in("officer", phone=True)
    page.goto("/other/")
    groups = page.locator("section", has_text="dentures")
    before = groups.count()
    groups.first.get_by_role("link", name="Check and retag").click()
    accessible(page)
    page.get_by_role("button", name="Retag").click()
    expect(groups).to_have_count(before - 1)
    page.get_by_role("button", name="Undo").click()
    expect(groups).to_have_count(before)


def test_the_answer_to_a_question_leads_to_the_events_behind_it(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/search/")
    page.get_by_label("What are you looking for?").fill("What goes with falls?")
    page.get_by_role("button", name="Find similar cases").click()
    expect(page.locator("#reading")).to_contain_text("Patient falls")
    accessible(page)
    page.locator("#edges").get_by_role("link", name="Night").first.click()
    accessible(page)
    link_to_events = page.locator("#edges td:nth-child(2) a").first
    count = link_to_events.inner_text().split()[0]
    link_to_events.click()
    expect(page.locator("#count")).to_have_text(f"{count} events")


def test_a_review_takes_up_the_proposed_timeline_and_a_recommendation(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/reviews/")
    page.get_by_role("link", name="A fall with a fracture").click()
    page.get_by_role("link", name="Draft it from the reports").click()
    accessible(page)
    page.get_by_role("button", name="Accept all").click()
    page.get_by_role("link", name="Back to").click()
    expect(page.locator("#main")).to_contain_text("Observation")
    page.get_by_role("button", name="Do this").first.click()
    expect(page.locator("#main")).to_contain_text("Added to")


def test_today_gives_the_right_verdicts_on_the_planted_fixes(signed_in, accessible):
    page = signed_in("officer")
    accessible(page)
    fixes = page.locator("#fixes li")
    expect(fixes.filter(has_text="labels at the bedside")).to_contain_text("Fewer events since")
    expect(fixes.filter(has_text="posters")).to_contain_text("No clear change")
    page.get_by_role("link", name="posters").click()
    expect(page.locator("#main")).to_contain_text("would probably have shown")
