"""Searching, voting, tagging and publishing, as officers and managers do."""

from playwright.sync_api import expect

from tests.browser.steps import pick_term, ranked_references


def open_event(page, words):
    page.goto("/events/")
    page.get_by_label("Words or reference").fill(words)
    page.keyboard.press("Enter")
    page.locator("#events a").first.click()


def test_votes_rerank_but_never_under_the_pointer(signed_in, accessible):
    page = signed_in("officer")
    accessible(page)
    page.goto("/weights/")
    accessible(page)
    page.get_by_role("button", name="Reset to defaults").click()
    open_event(page, "insulin handover")
    expect(page.locator("#ranked .case").first).to_contain_text("Both involve")
    accessible(page)
    page.locator("#more-cases > summary").click()
    before = ranked_references(page)
    rejected = page.locator(f"[data-reference={before[0]}]")
    agreed = page.locator(f"[data-reference={before[4]}]")

    rejected.get_by_role("button", name="Not similar").click()
    expect(rejected).to_contain_text("Ruled out.")
    expect(rejected.locator(".case-body")).to_be_hidden()
    button = agreed.get_by_role("button", name="Similar", exact=True)
    button.hover()
    place = button.bounding_box()
    button.click()
    expect(agreed).to_contain_text("Pinned.")
    expect(page.locator("#weights-status")).to_contain_text("just moved", timeout=30_000)
    expect(page.locator("#weights-status .is-gain").first).to_be_visible()
    assert ranked_references(page) == before
    assert button.bounding_box() == place
    accessible(page)

    # The order changes once the pointer has left the list.
    page.mouse.move(5, 300)
    expect(page.locator("#ranked .case").first).to_have_attribute("data-reference", before[4])
    assert before[0] not in ranked_references(page)
    page.locator("#ruled-out").get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Update the order").click()
    expect(page.locator(f"#ranked [data-reference={before[0]}]")).to_be_visible()

    page.goto("/weights/")
    page.get_by_role("button", name="Freeze").click()
    expect(page.locator("#weights-summary")).to_contain_text("Frozen.")
    accessible(page)
    page.get_by_role("button", name="Resume learning").click()


def test_a_lesson_on_a_retagged_event_reaches_reporters_who_use_its_tag(signed_in, accessible):
    page = signed_in("officer", phone=True)
    open_event(page, "dentures")
    page.get_by_role("link", name="Correct the tags").click()
    page.get_by_role("button", name="Remove Other").click()
    expect(page.get_by_role("button", name="Remove Other")).to_have_count(0)
    pick_term(page, "overtreat", "Overtreatment")
    expect(page.locator(".chosen")).to_contain_text("Overtreatment")
    accessible(page)
    page.get_by_role("button", name="Save tags").click()
    accessible(page)
    page.get_by_role("link", name="History").click()
    expect(page.locator("#history")).to_contain_text("As filed: Other")
    accessible(page)

    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="Write a lesson").click()
    page.get_by_label("Title").fill("Ask before ordering")
    page.get_by_label("What happened?").fill("Tests were repeated.")
    page.get_by_label("What helped?").fill("The order screen shows the last result.")
    page.get_by_label("Links to policy").fill("Testing policy https://policies.example.org/tests")
    accessible(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("link", name="Testing policy")).to_be_visible()

    page.goto("/report/")
    page.get_by_label("What happened?").fill("Bloods taken three times today")
    pick_term(page, "overtreat", "Overtreatment")
    expect(page.locator(".chosen")).to_be_visible()
    page.get_by_role("button", name="Send report").click()
    expect(page.locator("main")).to_contain_text("The order screen shows the last result.")


def test_a_manager_searches_by_terms_within_their_units(signed_in, accessible):
    page = signed_in("manager")
    page.goto("/search/")
    pick_term(page, "toilet", "Fall going to the toilet")
    expect(page.locator(".chosen")).to_be_visible()
    page.get_by_text("Narrow the comparison").click()
    page.get_by_label("Harm", exact=True).select_option("mild")
    page.get_by_role("button", name="Find similar cases").click()
    facts = page.locator("#ranked .case-body").all_inner_texts()
    assert facts
    for line in facts:
        assert "Alder" in line or "Birch" in line
        assert "Mild harm" in line
    accessible(page)


def test_a_search_in_everyday_words_finds_the_kind_of_event(signed_in):
    page = signed_in("officer")
    page.goto("/search/")
    page.get_by_label("What are you looking for?").fill("blood bottles had someone else's stickers on")
    page.get_by_role("button", name="Find similar cases").click()
    expect(page.locator("#ranked .case").first).to_contain_text("Mislabelled specimen")


def test_an_officer_confirms_the_suggested_tags(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/events/")
    page.get_by_role("link", name="Tag the untagged").click()
    accessible(page)
    page.get_by_role("button", name="Confirm the ticked tags").click()
    expect(page.get_by_role("status")).to_contain_text("Tags confirmed on")


def test_rating_a_case_brings_the_next_one(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/research/")
    page.get_by_role("link", name="Rate “Falls”").click()
    accessible(page)
    page.get_by_role("button", name="4 Highly relevant").click()
    expect(page.locator("main")).to_contain_text("Case 2 of")


def test_a_closed_study_shows_its_results(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/research/")
    page.get_by_role("link", name="Specimens").click()
    expect(page.locator("main")).to_contain_text("Better than chance")
    accessible(page)
    page.get_by_role("link", name="Record a consensus").click()
    accessible(page)
