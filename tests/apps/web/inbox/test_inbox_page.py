"""The inbox's steps for many events, and its saved filters."""

from pse_reporting.reviews.triage.inbox import inbox_of


def test_bulk_actions_name_what_they_could_not_do_and_filters_can_be_kept(cast, file, browser):
    mild, serious, manager = file(harm="mild"), file(harm="severe"), browser(cast.manager)
    page = manager.post(
        "/inbox/", {"do": "close", "event": [f"{mild.pk}:0", f"{serious.pk}:0"]}, follow=True
    ).text
    assert f"{serious} is unchanged. Only a safety officer" in page
    assert list(inbox_of(cast.manager)) == [serious]
    manager.post("/inbox/?harm=severe", {"do": "save-filter", "name": "Worst"})
    assert '<a href="?harm=severe">Worst</a>' in manager.text("/inbox/")
