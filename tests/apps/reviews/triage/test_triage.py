import re
from datetime import date, time, timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.accounts.models import Installation, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.search.similar import Options, similar_to
from pse_reporting.reviews.duties.deadlines import due_date
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.likely_duplicates import likely_duplicates
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.restricting import exclude_people
from pse_reporting.reviews.triage.updating import set_aside, update_event
from pse_reporting.taxonomy.follow_up_questions import add_starter_questions


def change(user, event, reason="", **changes):
    update_event(user=user, event=event, changes=changes, reason=reason)


def test_the_inbox_puts_the_worst_and_oldest_first_and_words_flag_without_grading(cast, file):
    none, mild, ungraded = file(harm="none"), file(harm="mild"), file()
    older, flagged = (
        file(filed_on=today() - timedelta(days=3)),
        file(harm="none", narrative="X-ray: hip FRACTURED"),
    )
    moderate, death = file(harm="moderate"), file(harm="death")
    assert list(inbox_of(cast.manager)) == [death, moderate, flagged, older, ungraded, mild, none]
    assert (flagged.harm, flagged.flagged_words) == ("none", ["fractured"])


def test_with_no_manager_who_may_see_it_an_event_goes_to_the_officers(cast, units, file):
    routine, serious, unmanaged = file(), file(harm="severe"), file(unit=units.birch)
    kept_back, involved = file(officers_only=True), file()
    change(cast.officer, involved, assignee=cast.manager)
    exclude_people(officer=cast.officer, event=involved, add=[cast.manager])
    assert set(inbox_of(cast.manager)) == {routine, serious}
    assert set(inbox_of(cast.officer)) == {serious, unmanaged, kept_back, involved}
    route_events()
    assert cast.officer.notices.filter(key=f"new {unmanaged.pk}").exists()


def test_an_excluded_person_finds_the_event_by_no_route(cast, file, browser, api):
    other, event = file("ST13"), file("ST13", narrative="About the manager")
    exclude_people(officer=cast.officer, event=event, add=[cast.manager])
    pages = "".join(
        map(browser(cast.manager).text, ["/inbox/?all=1", "/events/export/", f"/events/{other.pk}/"])
    )
    assert "About the manager" not in pages
    assert api(cast.manager).get(f"/api/v1/events/{event.pk}/").status_code == 404
    with pytest.raises(ValidationError, match="one safety officer"):
        exclude_people(officer=cast.officer, event=event, add=[cast.officer])


def test_one_screen_confirms_thanks_closes_and_moves_on(cast, file, term, browser):
    first, second, manager = file("ST13", user=cast.nurse), file(), browser(cast.manager)
    fields = manager.hidden_fields(f"/inbox/{first.pk}/") | {"terms": term("ST14").pk, "harm": "none"}
    response = manager.post(f"/inbox/{first.pk}/", fields | {"message": "Thank you", "then": "close"})
    first.refresh_from_db()
    assert (response.url, first.status, first.harm_graded_by) == (
        f"/inbox/{second.pk}/",
        "closed",
        "reviewer",
    )
    assert term("ST14").pk in first.term_ids()
    own = browser(cast.nurse).text(f"/my-reports/{first.report.pk}/")
    assert "Thank you" in own
    assert ">closed<" in own


def test_only_an_officer_closes_moderate_harm_even_after_a_downgrade(cast, file, browser):
    event = file(harm="moderate", user=cast.nurse)
    with pytest.raises(ValidationError, match="Say why"):
        change(cast.manager, event, harm="mild")
    change(cast.manager, event, "The X-ray was clear", harm="mild")
    with pytest.raises(ValidationError, match="Only a safety officer"):
        change(cast.manager, event, status="closed")
    change(cast.officer, event, status="closed")
    change(cast.manager, event, status="new")
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert "From “Moderate harm” to “Mild harm”. The X-ray was clear" in own
    assert event.report.harm == "moderate"
    history = browser(cast.officer).text(f"/events/{event.pk}/")
    assert re.findall("(?:Status|Harm): .*? → [\\w ]+", history) == [
        "Status: Closed → New",
        "Status: New → Closed",
        "Harm: Moderate harm → Mild harm",
    ]


@pytest.mark.parametrize(
    ("actual", "potential", "likelihood", "risk"),
    [
        ("minor", "major", "frequent", "High"),
        ("major", "minor", "remote", "Medium"),
        ("moderate", "", "uncommon", "Low"),
    ],
)
def test_risk_takes_the_worse_severity(actual, potential, likelihood, risk):
    assert Event(actual_severity=actual, potential_severity=potential, likelihood=likelihood).risk == risk


def test_two_editors_never_overwrite_each_other_silently(cast, file, browser, api):
    event, officer = file(), browser(cast.officer)
    fields = officer.hidden_fields(f"/events/{event.pk}/grade/") | {"harm": "none", "reason": "My words"}
    change(cast.manager, event, harm="mild")
    page = officer.post(f"/events/{event.pk}/grade/", fields).text
    assert all(words in page for words in ("Someone else changed", "none → Mild harm", "My words"))
    assert (
        api(cast.officer).patch(f"/api/v1/events/{event.pk}/", {"status": "closed", "version": 0}).status_code
        == 409
    )
    assert Event.objects.get().harm == "mild"


def test_bulk_actions_name_what_they_could_not_do_and_filters_can_be_kept(cast, file, browser):
    mild, serious, manager = file(harm="mild"), file(harm="severe"), browser(cast.manager)
    page = manager.post(
        "/inbox/", {"do": "close", "event": [f"{mild.pk}:0", f"{serious.pk}:0"]}, follow=True
    ).text
    assert f"{serious} is unchanged. Only a safety officer" in page
    assert list(inbox_of(cast.manager)) == [serious]
    manager.post("/inbox/?harm=severe", {"do": "save-filter", "name": "Worst"})
    assert '<a href="?harm=severe">Worst</a>' in manager.text("/inbox/")


def test_an_officer_takes_a_phone_call_and_corrects_the_unit(cast, units, browser):
    call = {"narrative": "Rang to say", "name": "Dr Caller", "unit": units.alder.pk}
    assert "receipt-code" in browser(cast.officer).post("/inbox/phoned-in/", call).text
    event = Event.objects.get()
    with pytest.raises(PermissionDenied):
        change(cast.manager, event, unit=units.birch)
    change(cast.officer, event, unit=units.birch, occurred_on=date(2024, 1, 2))
    assert (event.term_ids(), event.report.unit, event.report.reporter.user) == ([], units.alder, None)
    assert not visible_to(cast.manager)


def test_likely_duplicates_are_offered_and_count_once_until_unlinked(cast, file, browser):
    facts = {"occurred_on": today(), "occurred_at": time(9), "patient_reference": "H123"}
    first = file("ST13", narrative="Slid off the bed reaching for a drink", **facts)
    second = file("ST13", narrative="Patient slid off her bed", user=cast.nurse, **facts)
    for differing in (
        {"patient_reference": "H999"},
        {"occurred_at": time(22)},
        {"occurred_on": date(2020, 1, 1)},
    ):
        file("ST13", narrative=first.narrative, **facts | differing)
    (offered,) = likely_duplicates(cast.officer, second)
    assert (offered.event, offered.reasons[0]) == (first, "the same patient")

    link_duplicate(officer=cast.officer, duplicate=second, original=first)
    officer = browser(cast.officer)
    assert "4 events" in officer.text("/events/")
    assert "Patient slid off her bed" in officer.text(f"/events/{first.pk}/")
    assert second not in [case.event for case in similar_to(cast.officer, "slid", {}, Options()).ranked]
    change(cast.officer, first, status="closed")
    assert ">closed<" in browser(cast.nurse).text(f"/my-reports/{second.report.pk}/")
    link_duplicate(officer=cast.officer, duplicate=second, original=None)
    assert "5 events" in officer.text("/events/")


def test_linking_cannot_hide_the_worse_harm(cast, file):
    link_duplicate(officer=cast.officer, duplicate=file(harm="death"), original=file(harm="none"))
    assert visible_to(cast.officer).get().harm == "death"


def test_a_test_report_leaves_every_count(cast, file, browser):
    event, officer = file("ST13", narrative="Testing testing"), browser(cast.officer)
    set_aside(officer=cast.officer, event=event, reason="A test")
    assert "Testing testing" not in "".join(
        map(officer.text, ["/events/", "/events/export/", "/inbox/?all=1"])
    )
    assert not similar_to(cast.officer, "testing", {}, Options()).ranked
    assert "Testing testing" in officer.text("/events/", uncounted=1)


def test_working_days_skip_weekends_and_holidays(units):
    Installation.objects.update(holidays=["2025-12-25", "2025-12-26"])
    assert due_date(DeadlineRule(days=3, working_days=True), date(2025, 12, 23)) == date(2025, 12, 30)
    assert due_date(DeadlineRule(days=1, working_days=True), date(2025, 12, 21)) == date(2025, 12, 22)
    assert due_date(DeadlineRule(days=3), date(2025, 12, 23)) == date(2025, 12, 26)


def test_deadlines_follow_the_grade_and_disclosure_is_tracked(cast, file, browser, pse):
    add_starter_rules(OPERATOR)
    pse("import_reports", "id,narrative,harm\n1,Long ago,death\n")
    event = file("ST69", harm="mild")
    route_events()
    assert not Event.objects.get(reference="1").deadlines.exists()

    def owed():
        return {deadline.rule.kind for deadline in event.deadlines.filter(done_on=None)}

    assert owed() == {"triage"}
    change(cast.officer, event, "Worse than thought", harm="severe", status="in_review")
    assert (owed(), event.deadlines.count()) == ({"disclosure", "outside"}, 4)
    record = {
        "deadline": event.deadlines.get(rule__kind="disclosure").pk,
        "done_on": today(),
        "note": "Told her son",
    }
    assert (
        "Told her son"
        in browser(cast.manager).post(f"/events/{event.pk}/deadline/", record, follow=True).text
    )
    assert owed() == {"outside"}


def test_internal_notes_never_reach_the_reporter_and_a_reply_reopens(cast, file, browser, api):
    event, officer = file(user=cast.nurse), browser(cast.officer)
    officer.post(f"/events/{event.pk}/note/", {"text": "INTERNAL"})
    officer.post(f"/events/{event.pk}/message/", {"text": "Which bed?", "is_question": "on"})
    change(cast.officer, event, status="closed")
    seen = (
        browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
        + api(cast.nurse).get("/api/v1/reports/").text
    )
    assert seen.count("Which bed?") == 2
    assert "INTERNAL" not in seen
    assert "INTERNAL" in officer.text(f"/events/{event.pk}/")
    add_to_report(report=event.report, text="Bed 4")
    assert "The reporter has replied" in browser(cast.manager).text("/inbox/")


def test_follow_up_answers_are_asked_kept_filtered_and_exported(cast, term, browser):
    add_starter_questions(OPERATOR)
    head, visitor, officer = (
        term("ST12").questions.get(text__contains="head"),
        browser(),
        browser(cast.officer),
    )
    for answer in ("No", "Not known"):
        fields = {"narrative": "Fell", "terms": term("ST13").pk, f"answer-{head.pk}": answer}
        assert f'<option selected value="{answer}">' in visitor.post("/report/", fields | {"keep": "1"}).text
        visitor.post("/report/", fields)
    assert "1 event<" in officer.text("/events/", question=head.pk, answer="no")
    header, row = officer.text("/events/export/", question=head.pk, answer="no").splitlines()
    assert (header.rpartition(",")[2], row.rpartition(",")[2]) == (str(head), "No")
