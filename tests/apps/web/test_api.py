"""The API's main calls, as a program would make them."""

import io
import uuid

import pytest
from django.core.management import call_command

from pse_reporting.accounts.models import Token
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Report


@pytest.fixture
def officer(api, cast):
    return api(cast.officer)


@pytest.fixture
def admin(api, cast):
    return api(cast.admin)


def test_the_schema_is_valid_and_complete():
    schema = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=schema)
    for resource in ("reports", "events", "terms", "votes", "weights"):
        assert f"/api/v1/{resource}/:" in schema.getvalue()


def test_a_report_sent_twice_with_one_key_is_filed_once(api, term):
    client = api()
    report = {"narrative": "Fell", "terms": [term("ST12").pk], "key": str(uuid.uuid4())}
    receipt = client.post("/api/v1/reports/", report).json()
    assert client.post("/api/v1/reports/", report).json()["code"] == receipt["code"]
    assert Report.objects.count() == 1


def test_a_reporter_votes_on_a_lesson_with_their_receipt(api, term, publish):
    lesson = publish("ST12")
    client = api()
    receipt = client.post("/api/v1/reports/", {"narrative": "Fell", "terms": [term("ST12").pk]}).json()
    vote = {
        "code": receipt["code"],
        "lesson": lesson.pk,
        "agrees": False,
        "ballot": receipt["lessons"][0]["ballot"],
    }
    assert client.post("/api/v1/receipt/votes/", vote).json()["lessons"][0]["agrees"] is False


def test_a_wrong_receipt_code_finds_nothing(api, file):
    file()
    assert api().post("/api/v1/receipt/", {"code": "nonsense"}).status_code == 404


@pytest.mark.parametrize(
    "fault",
    [
        {"narrative": ""},
        {"terms": [10**30]},
        {"unit": 10**30},
        {"harm": "bad"},
        {"date": "2020-01-01"},
        {"key": str(uuid.UUID(int=1))},
    ],
)
def test_a_bad_report_names_its_field(api, fault):
    response = api().post("/api/v1/reports/", {"narrative": "Fell"} | fault)
    assert response.status_code == 400
    assert list(response.json()) == list(fault)


def test_deep_json_is_refused(api):
    assert api().generic("POST", "/api/v1/reports/", "[" * 100_000, "application/json").status_code == 400


def test_a_term_that_an_officer_adds_is_compared_by_the_chosen_measure(officer, file, term):
    event = file()
    match = file("ST13")
    officer.post(f"/api/v1/events/{event.pk}/terms/", {"add": [term("ST14").pk]})

    similar = officer.get(f"/api/v1/events/{event.pk}/similar/", {"measure": "nto", "axis": "Safety target"})

    (case,) = similar.json()["ranked"]
    assert case["event"]["id"] == match.pk
    assert case["score"] == 0.5
    assert case["reasons"][0]["shared_ancestors"] == ["Patient falls"]


def test_a_match_is_ruled_out_until_the_vote_against_it_is_withdrawn(officer, file):
    event = file("ST14")
    match = file("ST13")
    similar = f"/api/v1/events/{event.pk}/similar/"

    vote = officer.post("/api/v1/votes/", {"event": event.pk, "match": match.pk, "agrees": False}).json()
    assert officer.get(similar).json()["ranked"] == []

    officer.delete(f"/api/v1/votes/{vote['id']}/")
    assert len(officer.get(similar).json()["ranked"]) == 1


def test_events_are_filtered_by_term(officer, file, term):
    file("ST14")
    file("ST13")
    assert officer.get("/api/v1/events/", {"terms": term("ST13").pk}).json()["count"] == 1


def test_an_officer_freezes_the_weights(officer):
    assert officer.post("/api/v1/weights/freeze/").json()["frozen"]


@pytest.fixture
def new_term_path(admin):
    new_term = {"axis": "Safety target", "label": "Trolley fall", "parents": ["ST12"]}
    term_id = admin.post("/api/v1/terms/", new_term).json()["id"]
    return f"/api/v1/terms/{term_id}/"


def test_changing_a_terms_synonyms_keeps_its_parents(admin, new_term_path):
    assert admin.patch(new_term_path, {"synonyms": ["gurney"]}).json()["parents"] == ["ST12"]


def test_anyone_finds_a_term_by_its_new_synonym(api, admin, new_term_path):
    admin.patch(new_term_path, {"synonyms": ["gurney"]})
    assert api().get("/api/v1/terms/", {"q": "gurn"}).json()["results"][0]["label"] == "Trolley fall"


def test_an_unknown_parent_is_refused(admin, new_term_path):
    assert admin.patch(new_term_path, {"parents": ["nowhere"]}).status_code == 400


def test_a_retired_term_names_its_replacement(admin, new_term_path, term):
    retired = admin.post(f"{new_term_path}retire/", {"replaced_by": term("ST13").pk}).json()
    assert retired["replaced_by"] == "ST13"


def test_a_token_is_stored_hashed(cast):
    secret = issue_token(user=cast.nurse, name="mine")
    assert secret not in str(list(Token.objects.values()))


def test_a_token_works_until_it_is_revoked(api, cast, browser):
    secret = issue_token(user=cast.nurse, name="mine")
    client = api()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert client.get("/api/v1/reports/").status_code == 200

    browser(cast.nurse).post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert client.get("/api/v1/reports/").status_code == 401
