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
    page.locator("section", has_text="dentures").first.get_by_role("link", name="Check and retag").click()
    accessible(page)
    page.get_by_role("button", name="Retag").click()
    expect(page.locator("section", has_text="dentures")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("section", has_text="dentures")).to_have_count(1)
