"""Any event can owe a report to a named body, laid out on a sheet."""

import csv
import io
from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from python_calamine import CalamineWorkbook

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.deadlines import owed_duties, refresh_deadlines
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.outside_reports import actions
from pse_reporting.reviews.outside_reports.queries import Sheet, report_of
from pse_reporting.reviews.outside_reports.standard_forms import element_of, question_set
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.life_cycle import catch_up
from tests.support import reference_data

TEXT = "Mrs Adeyemi was given ten times her insulin dose."


@pytest.fixture
def event(file):
    return file("ST05", narrative=TEXT, kind="incident", affected="patient", harm="mild")


@pytest.fixture
def owe(cast, event):
    def add(form="general", body="MHRA", officer=cast.officer):
        due_on = today() + timedelta(days=5)
        return actions.owe_outside_report(officer=officer, event=event, body=body, form=form, due_on=due_on)

    return add


def lines_of(deadline):
    sheet = Sheet(report_of(Deadline.objects.get(pk=deadline.pk)))
    return {line.question.link_id: line for line in sheet.lines}


def test_a_report_that_no_rule_asks_for_stays_owed(cast, event, owe):
    deadline = owe()
    refresh_deadlines(event)
    assert list(owed_duties(cast.officer)) == [deadline]


def test_naming_a_body_makes_no_other_event_owe_it_a_report(file, owe):
    owe()
    other = file("ST05", harm="severe")
    refresh_deadlines(other)
    assert not other.deadlines.exists()


def test_a_body_is_owed_one_report_however_it_is_typed(owe):
    owe(body="MHRA")
    with pytest.raises(ValidationError, match="already"):
        owe(body=" mhra ")


@pytest.mark.parametrize("role", ["manager", "south_officer"])
def test_only_the_events_own_officers_add_one(cast, owe, role):
    with pytest.raises(PermissionDenied):
        owe(officer=getattr(cast, role))


def test_the_lfpse_sheet_is_prefilled_with_its_codes(owe):
    lines = lines_of(owe("lfpse"))
    assert lines["InvolvedAgents"].codes == ["4"]
    assert lines["PhysicalHarm#1"].codes == ["4"]
    assert lines["DrugsInvolved"].is_missing
    assert "DeviceTypeOther" not in lines


def test_an_answer_brings_up_the_questions_that_follow_it(cast, owe):
    deadline = owe("ahrq")
    answers = {"DE21": ["Medication or other substance"], "DE288": ["Incorrect action"]}
    actions.fill_in_sheet(officer=cast.officer, deadline=deadline, answers=answers)
    lines = lines_of(deadline)
    assert lines["DE3"].codes == ["A3"]
    assert lines["DE291"].codes == ["A1275"]
    assert "DE294" in lines


@pytest.mark.parametrize("answers", [{"DE3": ["Mishap"]}, {"DE30": ["soon"]}, {"DE999": ["x"]}])
def test_a_bad_answer_changes_nothing(cast, owe, answers):
    deadline = owe("ahrq")
    with pytest.raises(ValidationError):
        actions.fill_in_sheet(officer=cast.officer, deadline=deadline, answers={"DE18": ["Bay 2"], **answers})
    assert report_of(Deadline.objects.get()).answers == {}


def test_a_name_is_replaced_until_it_is_approved(cast, owe):
    deadline = owe()
    line = lines_of(deadline)["description"]
    assert "Adeyemi" not in line.shown
    actions.approve_identifiers(officer=cast.officer, deadline=deadline, words=line.flagged)
    assert lines_of(deadline)["description"].shown == TEXT


def test_a_record_number_is_replaced_whatever_it_looks_like(cast, owe):
    deadline = owe("ahrq")
    actions.fill_in_sheet(officer=cast.officer, deadline=deadline, answers={"DE49#1": ["seven"]})
    assert "seven" not in lines_of(deadline)["DE49#1"].shown


def test_a_sheet_follows_its_event_until_it_has_gone(cast, event, owe):
    deadline = owe()
    type(event).objects.update(occurred_on=date(2024, 3, 1))
    assert lines_of(deadline)["happened"].values == ["2024-03-01"]

    actions.record_outside_report(officer=cast.officer, deadline=deadline, sent_on=today(), reference="Y-17")
    type(event).objects.update(occurred_on=date(2024, 3, 2))

    assert lines_of(deadline)["happened"].values == ["2024-03-01"]
    assert not owed_duties(cast.officer).exists()
    with pytest.raises(ValidationError, match="has gone"):
        actions.fill_in_sheet(officer=cast.officer, deadline=deadline, answers={"place": ["Elsewhere"]})


def test_the_pages_take_a_report_from_owed_to_sent(cast, event, browser):
    client = browser(cast.officer)
    owed = {"body": "MHRA", "form": "lfpse", "due_on": today()}
    sheet = client.post(f"/events/{event.pk}/outside/new/", owed)["Location"]
    assert "Missing" in client.get(sheet).text

    shown = client.get(sheet + "answers/").context["form"].initial
    assert client.post(sheet + "answers/", {**shown, "DrugsInvolved": "Insulin"}).status_code == 302
    assert report_of(Deadline.objects.get()).answers == {"DrugsInvolved": ["Insulin"]}
    assert client.post(sheet + "answers/", {**shown, "DrugsInvolved": "Stale"}).status_code == 200

    client.post(sheet + "sent/", {"sent_on": today(), "reference": "Y-17"})
    assert 'data-label="Their reference">Y-17<' in client.get("/inbox/outside-reports/").text


def test_the_sheets_of_a_period_download_together(cast, owe, browser):
    owe("lfpse", body="NHS England")
    owe("general", body="MHRA")
    data = browser(cast.officer).get("/inbox/outside-reports/?download=1").getvalue()
    headings, *rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(data))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[headings.index("To")] for row in rows] == ["NHS England", "MHRA"]
    assert "MISSING" in rows[0]
    assert "Adeyemi" not in str(rows)


def test_the_api_owes_fills_in_and_withdraws_one(cast, event, api):
    client = api(cast.officer)
    owed = client.post("/api/v1/outside-reports/", {"event": event.pk, "body": "HSE", "due_on": today()})
    address = f"/api/v1/outside-reports/{owed.json()['id']}/"
    lines = client.post(address + "answers/", {"answers": {"place": ["Car park"]}}, format="json").json()
    assert [line["answer"] for line in lines if line["link_id"] == "place"] == ["Car park"]
    assert client.delete(address).status_code == 204
    assert not Deadline.objects.exists()


def standard(name):
    with reference_data(f"standards/{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_ahrq_elements_and_codes_are_the_standards():
    elements = {row["link_id"].partition("/")[2] for row in standard("common_formats_v1.2_elements")}
    codes = {(row["data_element"], row["code"]) for row in standard("common_formats_v1.2_answers")}
    for question in question_set("ahrq", patients=1).questions():
        assert element_of(question) in elements
        assert {(element_of(question), choice.code) for choice in question.choices} <= codes


def test_the_lfpse_elements_and_codes_are_the_standards():
    value_sets = {row["element"]: row["value_set"] for row in standard("lfpse_v5_elements")}
    codes = {(row["id"], row["code"]) for row in standard("lfpse_v5_codes")}
    fhirs_own = {"date", "description"}
    for question in question_set("lfpse", patients=1).questions():
        if question.link_id not in fhirs_own:
            value_set = value_sets[element_of(question)]
            assert {(value_set, choice.code) for choice in question.choices} <= codes


def test_a_report_stays_owed_when_its_event_is_linked_to_another(cast, event, file, owe):
    owe()
    counted = file("ST05", narrative="The same dose, seen by the pharmacist.")
    link_duplicate(officer=cast.officer, duplicate=event, original=counted, confirmed=True)
    inherited = owed_duties(cast.officer).get()
    assert (inherited.event, report_of(inherited).body) == (counted, "MHRA")

    actions.withdraw_outside_report(officer=cast.officer, deadline=inherited)
    assert not owed_duties(cast.officer).exists()


def send(officer, deadline, day):
    actions.record_outside_report(officer=officer, deadline=deadline, sent_on=day, reference="")


def test_a_manager_can_neither_send_nor_unsend_an_officers_report(cast, owe):
    deadline = owe()
    with pytest.raises(ValidationError, match="safety officer"):
        record_deadline(user=cast.manager, deadline=deadline, done_on=today(), note="")
    send(cast.officer, deadline, today())
    with pytest.raises(ValidationError, match="safety officer"):
        record_deadline(user=cast.manager, deadline=deadline, done_on=None, note="")
    assert record_deadline(user=cast.manager, deadline=deadline, done_on=today(), note="They rang the ward.")


def test_a_sheet_that_is_recorded_on_the_events_page_stays_as_it_went(cast, event, owe):
    deadline = owe()
    went = {link_id: line.shown for link_id, line in lines_of(deadline).items()}
    record_deadline(user=cast.officer, deadline=deadline, done_on=today(), note="")
    event.people.all().delete()
    type(event).objects.update(occurred_on=date(2024, 3, 2))
    assert {link_id: line.shown for link_id, line in lines_of(deadline).items()} == went
    assert "physical_harm#1" in went
    assert "Adeyemi" not in str(report_of(Deadline.objects.get()).as_sent)


def test_a_sheet_that_is_owed_again_follows_its_event_again(cast, event, owe):
    deadline = owe()
    send(cast.officer, deadline, today())
    send(cast.officer, deadline, None)
    type(event).objects.update(occurred_on=date(2024, 3, 2))
    assert lines_of(deadline)["happened"].values == ["2024-03-02"]


def test_a_report_cannot_have_gone_before_its_event(cast, event, owe):
    deadline = owe()
    type(event).objects.update(occurred_on=today())
    with pytest.raises(ValidationError, match="before the day of the event"):
        send(cast.officer, deadline, today() - timedelta(days=1))


def test_a_name_that_was_typed_as_the_other_organisation_is_checked(event, owe):
    deadline = owe("lfpse")
    type(event).objects.update(arose_outside=True, organisation="At home with Mrs Adeyemi")
    assert "Adeyemi" not in lines_of(deadline)["Organisation"].shown


def test_linking_a_report_that_has_gone_loses_neither_sheet(cast, event, file, owe):
    owed = owe()
    other = file("ST05", narrative="Another dose, on another day.")
    sent = actions.owe_outside_report(
        officer=cast.officer, event=other, body="MHRA", form="ahrq", due_on=today()
    )
    actions.record_outside_report(officer=cast.officer, deadline=sent, sent_on=today(), reference="Y-17")

    link_duplicate(officer=cast.officer, duplicate=other, original=event, confirmed=True)
    link_duplicate(officer=cast.officer, duplicate=other, original=None)
    assert list(owed_duties(cast.officer)) == [owed]

    link_duplicate(officer=cast.officer, duplicate=other, original=event, confirmed=True)
    actions.withdraw_outside_report(officer=cast.officer, deadline=owed)
    assert report_of(Deadline.objects.get()).reference == "Y-17"


def test_an_inherited_report_keeps_its_questions(cast, event, file, owe):
    owe("lfpse")
    counted = file("ST05", narrative="The same dose, seen by the pharmacist.")
    link_duplicate(officer=cast.officer, duplicate=event, original=counted, confirmed=True)
    assert report_of(owed_duties(cast.officer).get()).form == "lfpse"


def test_candour_applies_though_a_linked_report_has_met_it(cast, event, file, owe):
    add_starter_rules(OPERATOR)
    other = file("ST05", kind="incident", affected="patient", harm="moderate")
    catch_up(other)
    disclosure = other.deadlines.get(rule__kind="disclosure")
    record_deadline(user=cast.manager, deadline=disclosure, done_on=today(), note="")
    link_duplicate(officer=cast.officer, duplicate=other, original=event, confirmed=True)
    assert lines_of(owe("lfpse"))["DutyOfCandour"].values == ["Yes"]
