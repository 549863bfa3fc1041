import io

from playwright.sync_api import expect
from pypdf import PdfReader


def test_an_officer_follows_a_mark_watches_the_cluster_and_prints_the_pack(signed_in, accessible):
    page = signed_in("officer")
    page.get_by_role("link", name="Patterns").click()
    accessible(page)
    mark = page.locator("svg.chart a").nth(5)
    count = mark.locator("title").text_content().split(": ")[1].split(",")[0]
    mark.click()
    expect(page.locator("#count")).to_have_text(f"{count} events")

    page.goto("/clusters/")
    page.get_by_role("link", name="Insulin").click()
    expect(page.locator("#explanation")).to_contain_text("Insulin")
    accessible(page)
    page.get_by_role("button", name="Watch it").click()
    expect(page.locator("#state")).to_have_text("Watched")

    page.goto("/board-pack/")
    printed = " ".join(each.extract_text() for each in PdfReader(io.BytesIO(page.pdf())).pages)
    assert "Fewer events since" in printed
    assert "Sign out" not in printed


def test_an_officer_retags_a_group_and_undoes_it(signed_in, accessible):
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


def test_an_officer_asks_follows_a_link_and_drafts_a_timeline(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/search/")
    page.get_by_label("What are you looking for?").fill("What goes with falls?")
    page.get_by_role("button", name="Find similar cases").click()
    expect(page.locator("#reading")).to_contain_text("Patient falls")
    accessible(page)
    page.locator("#edges").get_by_role("link", name="Night").first.click()
    accessible(page)
    count = page.locator("#edges td:nth-child(2) a").first
    events = count.inner_text().split()[0]
    count.click()
    expect(page.locator("#count")).to_have_text(f"{events} events")

    page.goto("/reviews/")
    page.get_by_role("link", name="A fall with a fracture").click()
    page.get_by_role("link", name="Draft it from the reports").click()
    accessible(page)
    page.get_by_role("button", name="Accept all").click()
    page.get_by_role("link", name="Back to").click()
    expect(page.locator("#main")).to_contain_text("observation")
    page.get_by_role("button", name="Do this").first.click()
    expect(page.locator("#main")).to_contain_text("Added to")
