"""A hospital's own names for harm, and its own risk matrix."""

from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.audit.editing import ConfirmationNeededError
from pse_reporting.events.models import Event
from pse_reporting.events.scales.editing import save_harm_levels, save_risk_matrix
from pse_reporting.events.scales.harm_levels import HarmLevel
from pse_reporting.events.scales.in_use import STANDARD_SCALES, stored_scales
from tests.apps.pages import forms_on


def rename(cast, **names):
    levels = []
    for grade, level in STANDARD_SCALES.harm.items():
        levels.append(HarmLevel(grade, names[grade], f"Means {grade}.") if grade in names else level)
    save_harm_levels(administrator=cast.admin, levels=levels)


def stop_offering(cast, severity, **options):
    matrix = stored_scales().matrix
    severities = dict(matrix.severities)
    severities[severity] = replace(severities[severity], offered=False)
    save_risk_matrix(
        administrator=cast.admin,
        severities=severities.values(),
        likelihoods=matrix.likelihoods.values(),
        risks=matrix.risks,
        **options,
    )


def main_form(client, address):
    return next(form for form in forms_on(client.get(address)) if form.element.get("id") == "main-form")


@pytest.fixture
def graded(file):
    event = file(harm="mild")
    Event.objects.update(actual_severity="major", likelihood="remote")
    return event


def test_pages_use_the_name_that_an_administrator_gives(cast, file, browser):
    event = file(harm="mild")
    admin = browser(cast.admin)
    main_form(admin, "/scales/").send(admin, "Save", **{"mild-name": "Low harm"})
    page = browser(cast.officer).text(f"/events/{event.pk}/")
    assert "Low harm" in page
    assert "mild harm" not in page.lower()


@pytest.mark.parametrize(
    ("name", "words"), [("Significant harm", "significant harm"), ("Level 3", "“Level 3” harm")]
)
def test_a_sentence_uses_the_name(cast, api, name, words):
    rename(cast, moderate=name)
    listed = api(cast.officer).get("/api/v1/events/?least_harm=moderate").json()
    assert listed["selection"] == f"Events with {words} or worse."


def test_the_api_keeps_its_values_and_its_schema(cast, file, api):
    event = file(harm="mild")
    rename(cast, mild="Level 2")
    assert api(cast.officer).get(f"/api/v1/events/{event.pk}/").json()["harm"] == "mild"
    assert b"Level 2" not in api().get("/api/v1/schema/").content


@pytest.mark.parametrize("name", ["Moderate harm", "moderate", "Ungraded", "--", "x" * 61])
def test_a_name_that_would_confuse_a_file_is_refused(cast, name):
    with pytest.raises(ValidationError):
        rename(cast, severe=name)
    assert stored_scales() == STANDARD_SCALES


def test_two_levels_cannot_share_a_name(cast):
    with pytest.raises(ValidationError, match="already stands for another level"):
        rename(cast, severe="Bad", death="bad")


def test_the_standard_matrix_is_saved_back_unchanged(cast, browser):
    admin = browser(cast.admin)
    assert b"Nothing was changed" in main_form(admin, "/scales/risk/").send(admin, "Save").content


def test_a_five_by_five_matrix_gives_its_own_risks(cast, file, api):
    admin = api(cast.admin)
    matrix = admin.get("/api/v1/risk-matrix/").json()
    for step in [*matrix["severities"], *matrix["likelihoods"]]:
        step["offered"] = True
    matrix["risks"]["almost_certain"]["catastrophic"] = "extreme"
    assert admin.put("/api/v1/risk-matrix/", matrix).json() == matrix

    grades = {
        "actual_severity": "negligible",
        "potential_severity": "catastrophic",
        "likelihood": "almost_certain",
    }
    assert api(cast.officer).patch(f"/api/v1/events/{file().pk}/", grades).json()["risk"] == "Extreme"


def test_a_matrix_with_a_cell_missing_changes_nothing(cast, api):
    admin = api(cast.admin)
    matrix = admin.get("/api/v1/risk-matrix/").json()
    del matrix["risks"]["remote"]["minor"]
    assert admin.put("/api/v1/risk-matrix/", matrix).status_code == 400
    assert stored_scales() == STANDARD_SCALES


def test_shrinking_past_a_stored_grade_asks_first(cast, graded):
    with pytest.raises(ConfirmationNeededError, match="“Major” will keep that grade"):
        stop_offering(cast, "major")


def test_changing_the_risk_of_a_graded_event_asks_first(cast, graded, browser):
    admin = browser(cast.admin)
    response = main_form(admin, "/scales/risk/").send(admin, "Save", **{"risk-remote-major": "low"})
    assert b"will show a different risk" in response.content
    assert stored_scales() == STANDARD_SCALES


def test_the_api_takes_a_grade_that_is_no_longer_offered(cast, file, api):
    stop_offering(cast, "major")
    grades = {"actual_severity": "major", "likelihood": "remote"}
    assert api(cast.officer).patch(f"/api/v1/events/{file().pk}/", grades).json()["risk"] == "Medium"


def test_the_report_form_shows_the_definitions_as_text(cast, browser):
    levels = dict(STANDARD_SCALES.harm, mild=HarmLevel("mild", "Low harm", "Needs <b>first aid</b>."))
    save_harm_levels(administrator=cast.admin, levels=levels.values())
    assert "Needs &lt;b&gt;first aid&lt;/b&gt;." in browser().text("/report/")


def test_grading_offers_only_the_matrix(cast, file, browser):
    stop_offering(cast, "major")
    page = browser(cast.officer).text(f"/events/{file().pk}/grade/")
    assert 'value="catastrophic"' in page
    assert 'value="major"' not in page
    assert 'value="negligible"' not in page


def test_a_grade_survives_shrinking_and_a_later_save(cast, graded, browser):
    stop_offering(cast, "major", confirmed=True)
    officer = browser(cast.officer)
    main_form(officer, f"/events/{graded.pk}/grade/").send(officer, "Save", likelihood="frequent")
    graded.refresh_from_db()
    assert (graded.actual_severity, graded.likelihood) == ("major", "frequent")


@pytest.mark.parametrize(
    ("name", "question", "count"),
    [
        ("Level 3", "How many level 3 events?", 1),
        ("Level 3", "How many events were level 3 or worse this year?", 2),
        ("Level 3", "How many events with moderate harm?", 1),
        ("Significant harm", "How many events with significant harm?", 1),
        ("{Bad}", "How many serious events?", 2),
    ],
)
def test_a_question_understands_the_name(cast, file, api, name, question, count):
    for harm in ("mild", "moderate", "severe"):
        file(harm=harm)
    rename(cast, moderate=name)
    answer = api(cast.officer).get("/api/v1/answer/", {"q": question}).json()
    assert answer["count"] == count


def test_the_tracker_uses_the_name(cast, browser):
    rename(cast, moderate="Significant harm")
    assert "with significant harm or worse" in browser(cast.officer).text("/serious-events/")


def test_a_refusal_uses_the_name(cast, file, api):
    rename(cast, moderate="Significant harm")
    event = file(harm="moderate")
    refusal = api(cast.manager).patch(f"/api/v1/events/{event.pk}/", {"status": "closed"})
    assert "with significant harm or worse" in refusal.text
