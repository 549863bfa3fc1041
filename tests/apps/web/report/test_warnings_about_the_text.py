"""What the report form says of a text that is too long, or that could give its writer away."""

import re

from pse_reporting.events.models import Report


def test_a_text_that_is_too_long_is_refused_and_kept(cast, browser):
    long_text = ("The oxygen cylinder ran empty in the lift. " * 1200)[:50_000]
    refused = browser().post("/report/", {"narrative": long_text + "and more"}).text
    assert "Shorten this to 50,000" in refused
    assert long_text in refused
    assert not Report.objects.exists()


def hints_when(identity, client):
    sent = {"narrative": "I was the only nurse on nights and gave Warfarin late.", "identity": identity}
    return client.post("/report/hints/", sent).text


def test_an_anonymous_reporter_is_warned_of_their_own_words(cast, browser):
    hints = hints_when("anonymous", browser(cast.nurse))
    assert re.findall("<mark>(.*?)</mark>", hints) == ["I was the only nurse"]


def test_a_named_reporter_is_not_warned(cast, browser):
    assert "<mark>" not in hints_when("named", browser(cast.nurse))
