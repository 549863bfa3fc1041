"""The page of weights, and the line about them above a list of similar cases."""

from tests.apps.matching.helpers import teach_the_weights


def test_the_pages_say_what_the_votes_have_taught(cast, file, browser):
    teach_the_weights(cast, file)
    officer = browser(cast.officer)
    assert "just moved" in officer.text("/weights/status/", seen=0)
    page = officer.text("/weights/")
    assert "Learned from 24 votes, by 3 signed-in people" in page
    assert "<strong>Yes.</strong>" in page


def test_an_officer_freezes_the_weights_and_resumes_learning(cast, browser):
    officer = browser(cast.officer)
    assert "<strong>Frozen.</strong>" in officer.post("/weights/", {"do": "freeze"}, follow=True).text
    assert "<strong>Frozen.</strong>" not in officer.post("/weights/", {"do": "resume"}, follow=True).text


def test_an_unknown_button_is_a_bad_request(cast, browser):
    assert browser(cast.officer).post("/weights/", {"do": "melt"}).status_code == 400
