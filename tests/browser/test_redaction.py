"""Removing a name, in a real browser."""

from playwright.sync_api import expect


def test_an_officer_ticks_what_must_go_and_is_told_what_is_left(demo, signed_in, accessible):
    demo.api("reports/", body={"narrative": "Mr Quillon asked for a quieter room."})
    demo.api(
        "reports/", body={"narrative": "Mark Quillon spilt his tea, which left a mark. Mr Quillon is well."}
    )
    page = signed_in("officer", phone=True)
    page.goto("/events/?q=Quillon+spilt")
    page.locator("#events a").first.click()
    event_address = page.url.partition("?")[0]
    page.goto(f"{event_address}redact/")

    page.get_by_label("Names or numbers to look for").fill("Mark Quillon")
    page.get_by_role("button", name="Look for them").click()
    expect(page.locator("#remove :checked")).to_have_count(3)
    accessible(page)

    page.get_by_label("Why?").fill("It names a patient")
    page.get_by_role("button", name="Remove what is ticked").click()
    expect(page.locator("#went")).to_contain_text("Report: “Mark Quillon”")
    expect(page.locator("#remove mark")).to_have_text(["mark"])
    accessible(page)

    page.get_by_role("listitem").filter(has_text="quieter room").get_by_role("button").click()
    expect(page.locator("#remove")).to_contain_text("Mr Quillon asked")
    assert "Quillon" not in page.url
