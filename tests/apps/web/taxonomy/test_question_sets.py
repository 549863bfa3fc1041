"""Building sets of questions, on the pages and through the API."""

import pytest

from ontology.questionnaires import AnswerType, Applies, AskedOf, Choice, Condition, Question, TermCode
from pse_reporting.reviews.answers.actions import answer_questions
from pse_reporting.taxonomy.queries import stored_sets
from tests.apps.pages import press
from tests.apps.question_sets import asked, follow_up, saved_set

HEAD = Question("head", "A blow to the head?", AnswerType.YES_NO, asked_of=AskedOf.REPORTER)
SCAN = Question("scan", "Scanned?", applies=Applies(conditions=(Condition("head", value="Yes"),)))
NOTE = Question("note", "Anything else?")


@pytest.fixture
def admin(browser, cast):
    return browser(cast.admin)


def stored(key="own"):
    return stored_sets().values[key]


def link_ids():
    return [question.link_id for question in stored().questions()]


def save(admin, address, **answers):
    return press(admin, "Save", admin.get(address), **answers)


def test_an_administrator_builds_a_set_with_a_group_and_a_question_that_follows_another(admin, term):
    address = save(admin, "/question-sets/new/", name="After a fall", terms=term("ST12").pk, harms="mild").url
    save(admin, f"{address}questions/new/", text="Hit their head?", type="yes_no", asked_of="reporter")
    save(admin, f"{address}groups/new/", title="Care given")
    condition = {"tested-0": "after-a-fall question-1", "value-0": "Yes"}
    save(
        admin,
        f"{address}questions/new/",
        text="Scan",
        type="choice",
        choices="CT\nNone",
        required="on",
        **condition,
    )

    built = stored("after-a-fall")
    assert built.applies == Applies(terms=(TermCode("Safety target", "ST12"),), harms=("mild",))
    assert [(group.title, len(group.questions)) for group in built.groups] == [("", 1), ("Care given", 1)]
    assert built.groups[1].questions[0] == Question(
        "question-2",
        "Scan",
        AnswerType.CHOICE,
        choices=(Choice("CT"), Choice("None")),
        required=True,
        applies=Applies(conditions=(Condition("question-1", value="Yes"),)),
    )
    assert "Asked when the answer to “Hit their head?” is “Yes”." in admin.text(address)


def test_an_administrator_chooses_the_fact_that_fills_a_question_in(admin):
    row = saved_set(NOTE)
    save(admin, f"/question-sets/{row.pk}/questions/{asked('note').pk}/", prefill="device.lot")
    assert asked("note").prefill == "device.lot"


def test_saving_a_question_untouched_keeps_its_codes_and_its_prefill(admin):
    coded = Question(
        "route", "Route", AnswerType.CHOICE, (Choice("Oral", "PO", "urn:routes"),), prefill="route"
    )
    row = saved_set(coded)
    save(admin, f"/question-sets/{row.pk}/questions/{asked('route').pk}/")
    assert stored_sets().rows["own"].version == 1


@pytest.mark.parametrize(
    ("answers", "error"),
    [
        ({"type": "choice"}, "needs at least one choice"),
        ({"tested-0": "own head", "value-0": "Maybe"}, "cannot be an answer to"),
        ({"tested-0": "own head", "operator-0": ">", "value-0": "3"}, "neither a number nor a date"),
    ],
)
def test_a_question_that_cannot_work_is_refused(admin, answers, error):
    row = saved_set(HEAD)
    assert error in save(admin, f"/question-sets/{row.pk}/questions/new/", text="Why?", **answers).text
    assert link_ids() == ["head"]


def test_questions_are_moved_removed_and_brought_back(admin):
    address = f"/question-sets/{saved_set(HEAD, NOTE).pk}/"
    note_id = asked("note").pk
    press(admin, f"Move up {NOTE.text}", admin.get(address))
    assert link_ids() == ["note", "head"]
    press(admin, f"Remove {NOTE.text}", admin.get(address))
    assert link_ids() == ["head"]
    save(admin, f"{address}questions/{note_id}/")
    assert asked("note").pk == note_id


@pytest.mark.parametrize("button", ["Remove", "Move down"])
def test_a_question_stays_before_one_that_depends_on_it(admin, button):
    address = f"/question-sets/{saved_set(HEAD, SCAN).pk}/"
    press(admin, f"{button} {HEAD.text}", admin.get(address))
    assert "must be a question that comes before it" in admin.text(address)
    assert link_ids() == ["head", "scan"]


def test_a_stale_form_does_not_undo_another_change(admin):
    row = saved_set(HEAD)
    stale = admin.get(f"/question-sets/{row.pk}/edit/")
    saved_set(HEAD, name="Renamed")
    refused = press(admin, "Save", stale, description="For falls")
    assert "Someone else changed this" in refused.text
    press(admin, "Save", refused)
    assert (stored().name, stored().description) == ("Renamed", "For falls")


def test_the_preview_follows_the_answers_and_who_is_looking(admin):
    address = f"/question-sets/{saved_set(HEAD, SCAN, applies=Applies(harms=('mild',))).pk}/preview/"
    yes = {f"answer-{asked('head').pk}": "Yes", "harm": "mild"}
    assert HEAD.text in admin.text(address)
    assert SCAN.text not in admin.text(address)
    assert SCAN.text in admin.text(address, **yes)
    assert SCAN.text not in admin.text(address, seen_by="reporter", **yes)
    assert "Nothing in this set would be asked" in admin.text(address, harm="none")


def test_a_set_that_is_read_from_the_api_can_be_changed_and_sent_back(cast, file, api):
    row = saved_set(HEAD, SCAN, applies=Applies(terms=(TermCode("Safety target", "ST12"),)))
    answer_questions(user=cast.officer, event=file(), answers={asked("head"): "No"})
    admin = api(cast.admin)
    address = f"/api/v1/question-sets/{row.pk}/"
    read = admin.get(address).json()
    assert admin.put(address, read).json() == read

    read["groups"][0]["questions"][0]["text"] = "Head injury?"
    saved = admin.put(address, read).json()
    assert saved["version"] == 2
    assert saved["question_ids"]["head"] != read["question_ids"]["head"]
    assert admin.put(address, read).status_code == 409


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"key": "own"}, "already has the key"),
        ({"key": "two words"}, "letters, digits"),
        ({"applies": {"terms": [{"axis": "Safety target", "code": "ZZ"}]}}, "has no term"),
        ({"groups": [{"link_id": "a", "questions": [{"link_id": "a", "text": "Why?"}]}]}, "used 2 times"),
    ],
)
def test_the_api_refuses_a_bad_set_and_stores_nothing(cast, api, sent, error):
    saved_set(HEAD)
    response = api(cast.admin).post("/api/v1/question-sets/", {"key": "new", "name": "New", **sent})
    assert error in response.text
    assert list(stored_sets().rows) == ["own"]


def test_a_follow_up_question_joins_its_terms_set_and_the_list_has_no_others(cast, term, api):
    saved_set(HEAD, NOTE)
    first = follow_up(term("ST12"), "Was it dark?", ["Yes", "No"])
    second = api(cast.admin).post("/api/v1/questions/", {"term": term("ST12").pk, "text": "Where?"}).json()
    assert second["question_set"] == first.question_set_id
    assert [one["text"] for one in api().get("/api/v1/questions/").json()["results"]] == [
        "Was it dark?",
        "Where?",
    ]
