import io
import uuid

import pytest
from django.core.management import call_command

from pse_reporting.accounts.models import Token
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Report


def test_the_schema_is_valid_and_complete():
    out = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=out)
    assert all(
        f"/api/v1/{path}/:" in out.getvalue() for path in ("reports", "events", "terms", "votes", "weights")
    )


def test_file_then_read_and_vote_by_receipt(api, term, publish):
    lesson, client = publish("ST12"), api()
    report = {"narrative": "Fell", "terms": [term("ST12").pk], "key": str(uuid.uuid4())}
    receipt = client.post("/api/v1/reports/", report).json()
    assert client.post("/api/v1/reports/", report).json()["code"] == receipt["code"]
    assert Report.objects.count() == 1
    vote = {
        "code": receipt["code"],
        "lesson": lesson.pk,
        "agrees": False,
        "ballot": receipt["lessons"][0]["ballot"],
    }
    assert client.post("/api/v1/receipt/votes/", vote).json()["lessons"][0]["agrees"] is False
    assert client.post("/api/v1/receipt/", {"code": "nonsense"}).status_code == 404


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
    assert (response.status_code, list(response.json())) == (400, list(fault))


def test_deep_json_is_refused(api):
    assert api().generic("POST", "/api/v1/reports/", "[" * 100_000, "application/json").status_code == 400


def test_an_officer_retags_compares_and_votes(api, cast, file, term):
    officer, event, other = api(cast.officer), file(), file("ST13")
    officer.post(f"/api/v1/events/{event.pk}/terms/", {"add": [term("ST14").pk]})
    similar = f"/api/v1/events/{event.pk}/similar/"
    (case,) = officer.get(similar, {"measure": "nto", "axis": "Safety target"}).json()["ranked"]
    assert (case["event"]["id"], case["score"]) == (other.pk, 0.5)
    assert case["reasons"][0]["shared_ancestors"] == ["Patient falls"]
    vote = officer.post("/api/v1/votes/", {"event": event.pk, "match": other.pk, "agrees": False}).json()
    assert officer.get(similar).json()["ranked"] == []
    officer.delete(f"/api/v1/votes/{vote['id']}/")
    assert len(officer.get(similar).json()["ranked"]) == 1
    assert officer.get("/api/v1/events/", {"terms": term("ST13").pk}).json()["count"] == 1
    assert officer.post("/api/v1/weights/freeze/").json()["frozen"]


def test_an_administrator_curates(api, cast, term):
    admin = api(cast.admin)
    new = {"axis": "Safety target", "label": "Trolley fall", "parents": ["ST12"]}
    path = f"/api/v1/terms/{admin.post('/api/v1/terms/', new).json()['id']}/"
    assert admin.patch(path, {"synonyms": ["gurney"]}).json()["parents"] == ["ST12"]
    assert api().get("/api/v1/terms/", {"q": "gurn"}).json()["results"][0]["label"] == "Trolley fall"
    assert admin.patch(path, {"parents": ["nowhere"]}).status_code == 400
    assert admin.post(f"{path}retire/", {"replaced_by": term("ST13").pk}).json()["replaced_by"] == "ST13"


def test_tokens_are_stored_hashed_and_can_be_revoked(api, cast, browser):
    secret, client = issue_token(user=cast.nurse, name="mine"), api()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert client.get("/api/v1/reports/").status_code == 200
    assert secret not in str(list(Token.objects.values()))
    browser(cast.nurse).post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert client.get("/api/v1/reports/").status_code == 401
