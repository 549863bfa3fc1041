"""An event's page gives its answer and its first precedents on a laptop's first screen, and stays short."""

LAPTOP = {"width": 1366, "height": 768}
TALLEST = 2_500


def bottom_of(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def test_the_first_precedents_show_without_scrolling_and_the_page_is_short(signed_in):
    page = signed_in("officer")
    page.set_viewport_size(LAPTOP)
    page.goto("/events/31/")
    precedents = page.locator("#ranked .opens").evaluate_all("links => links.map(link => link.pathname)")

    for address in ["/events/31/", *precedents[:3]]:
        page.goto(address)
        cards = page.locator("#results .case")
        assert bottom_of(page.locator("#answer")) < bottom_of(cards.first) <= LAPTOP["height"]
        assert bottom_of(cards.nth(1).locator(".opens")) <= LAPTOP["height"]
        assert page.evaluate("document.documentElement.scrollHeight") < TALLEST
