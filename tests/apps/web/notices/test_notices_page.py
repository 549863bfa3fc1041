"""Reading notices in the product."""

from pse_reporting.reviews.triage.new_events import route_events


def test_with_no_mail_server_notices_are_in_the_product(cast, file, browser):
    file()
    route_events()
    manager = browser(cast.manager)
    assert "Notices (1)" in manager.text("/notices/")
    assert (
        "Notices ("
        not in manager.post("/notices/", {"up_to": cast.manager.notices.get().pk}, follow=True).text
    )
