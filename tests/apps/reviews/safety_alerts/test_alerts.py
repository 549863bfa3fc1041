"""Pasting a safety alert, seeing whether it has happened here, and flagging later events."""

from datetime import timedelta

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.models import Action, SafetyAlert
from pse_reporting.reviews.safety_alerts.flagging import flag_events_like_alerts
from pse_reporting.reviews.safety_alerts.hazards import title_in
from pse_reporting.reviews.safety_alerts.keeping import edit_alert
from tests.apps.helpers import remove_name
from tests.apps.pages import go_ahead, press

FALL = "Confused patient climbed over the bed rails and fell"
NOTICE = """\
URGENT FIELD SAFETY NOTICE

Falls from beds with rails
Dear customer, our records show that you have bought from us.
A confused patient may climb over the raised bed
rails and fall from the bed. The rails can also drop, which could cause a fall.
Two patients have died after falls.
Please return the reply form to our office within ten days.
"""


def flagged_by(alert):
    finish_readings()
    flag_events_like_alerts()
    return {flag.event for flag in alert.flags.filter(is_dismissed=False)}


def test_a_pasted_notice_shows_at_once_what_the_reader_may_see_of_it(cast, units, file, browser):
    file("ST13", narrative=FALL)
    file("ST13", narrative=f"{FALL} from a Sleepwell", unit=units.birch)
    file("ST19", narrative="Insulin missed")
    finish_readings()
    page = (
        browser(cast.officer)
        .post("/safety-alerts/new/", {"text": NOTICE, "names": "Sleepwell"}, follow=True)
        .text
    )
    assert "2 events are like it" in page
    assert "1 report names “Sleepwell”" in page

    alert = SafetyAlert.objects.get()
    assert alert.title == "Falls from beds with rails"
    assert "raised bed rails and fall" in alert.hazard
    assert "reply form" not in alert.hazard
    for_the_manager = browser(cast.manager).text(f"/safety-alerts/{alert.pk}/")
    assert "1 event is like it" in for_the_manager
    assert "No report names “Sleepwell”" in for_the_manager
    assert "No event is much like it" in browser(cast.south_officer).text(f"/safety-alerts/{alert.pk}/")


@pytest.mark.parametrize(
    "heading",
    [
        "Date of issue: 16 June 2021 Reference no: NatPSA/2021/003\nAir flowmeters",
        "Acme Medical Ltd\n12 Harbour Road, Leeds LS1 4AB\n3 March 2026\nDear customer,\nAir flowmeters",
        "Head office, Leeds\nRe: Air flowmeters",
    ],
)
def test_a_letterhead_is_not_taken_for_the_title(heading):
    assert title_in(f"{heading}\nTubing can be connected to air.") == "Air flowmeters"


def test_the_same_notice_is_added_again_only_on_purpose(cast, alert, browser, api):
    assert api(cast.officer).post("/api/v1/safety-alerts/", {"text": alert.text}).status_code == 400
    go_ahead(browser(cast.officer), "/safety-alerts/new/", {"text": alert.text})
    assert SafetyAlert.objects.count() == 2


def test_later_events_are_flagged_by_likeness_or_by_name_and_the_officers_told(
    cast, alert, file, browser, api
):
    file("ST13", narrative=FALL, filed_on=today() - timedelta(days=1))
    alike = file("ST13", narrative=FALL)
    named = file("ST68", narrative="The motor of a SLEEPWELL 9 smoked")
    file("ST19", narrative="Insulin missed at 9 on a Sleepwell 90")
    assert flagged_by(alert) == flagged_by(alert) == {alike, named}

    assert cast.officer.notices.filter(text="An event is like a safety alert.").count() == 2
    assert not cast.south_officer.notices.exists()
    for address in (f"/events/{alike.pk}/", f"/inbox/{alike.pk}/", "/events/"):
        assert "Like a safety alert" in browser(cast.manager).text(address)
    address = f"/api/v1/safety-alerts/{alert.pk}/"
    assert api(cast.officer).get(address).json()["flagged_events"] == [alike.pk, named.pk]
    assert api(cast.south_officer).get(address).json()["flagged_events"] == []


def test_flags_follow_the_event_and_the_alert_but_a_dismissed_one_stays_off(cast, term, alert, file, browser):
    event = file("ST19", narrative="Found on the floor")
    assert not flagged_by(alert)
    retag_event(user=cast.officer, event=event, add=[term("ST13")], remove=[term("ST19")])
    assert flagged_by(alert) == {event}
    edit_alert(officer=cast.officer, alert=alert, terms=[term("ST19")])
    assert not flagged_by(alert)

    edit_alert(officer=cast.officer, alert=alert, terms=[term("ST13")])
    assert flagged_by(alert) == {event}
    officer = browser(cast.officer)
    officer.post(f"/safety-alerts/flags/{alert.flags.get().pk}/", {"dismiss": 1})
    edit_alert(officer=cast.officer, alert=alert, terms=[term("ST13")])
    assert not flagged_by(alert)
    assert "Like a safety alert" not in officer.text(f"/events/{event.pk}/")


def test_an_alert_that_is_not_watched_flags_nothing(cast, alert, file):
    alert.is_watched = False
    edit_alert(officer=cast.officer, alert=alert, terms=alert.terms.all())
    file("ST13", narrative=FALL)
    assert not flagged_by(alert)


def test_a_stale_edit_does_not_undo_another(cast, alert, browser):
    officer = browser(cast.officer)
    address = f"/safety-alerts/{alert.pk}/edit/"
    first_tab, second_tab = officer.get(address), officer.get(address)
    press(officer, "Save", first_tab, issuer="The regulator")
    assert "Someone else changed this" in press(officer, "Save", second_tab, title="Rails").text
    assert SafetyAlert.objects.get().issuer == "The regulator"


def test_an_action_aims_at_the_alerts_subject_and_keeps_it_from_deletion(cast, term, alert, browser):
    officer = browser(cast.officer)
    form = officer.get(f"/safety-alerts/{alert.pk}/actions/new/")
    press(
        officer, "Add the action", form, title="Buy low beds", owner=cast.nurse.pk, due_on=today(), strength=3
    )
    action = Action.objects.get()
    assert (action.safety_alert, list(action.terms.all())) == (alert, [term("ST13")])
    assert "Buy low beds" in officer.text(f"/safety-alerts/{alert.pk}/")
    assert "Buy low beds" not in browser(cast.manager).text(f"/safety-alerts/{alert.pk}/")
    assert "must be kept" in officer.post(f"/safety-alerts/{alert.pk}/step/", {"step": "delete"}).text


@pytest.mark.parametrize("names", ["ab", "\n".join(f"Model {number}" for number in range(21))])
def test_names_that_would_find_everything_are_refused(cast, browser, names):
    assert (
        "There is a problem"
        in browser(cast.officer).post("/safety-alerts/new/", {"text": NOTICE, "names": names}).text
    )
    assert not SafetyAlert.objects.exists()


def test_redaction_reaches_an_alerts_words(cast, alert, file):
    SafetyAlert.objects.update(text="As with Zebedee Okafor.")
    remove_name(cast.officer, file(narrative="Zebedee Okafor fell"), "Zebedee Okafor")
    assert SafetyAlert.objects.get().text == "As with [removed]."
