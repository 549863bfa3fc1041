"""Choosing one person among many."""

import pytest

from pse_reporting.accounts.models import User, today
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Action
from pse_reporting.web.shared.choosing_people import MOST_PEOPLE_LISTED

PLAN = {"title": "Low beds", "strength": 3}


@pytest.fixture
def crowd(cast):
    people = [User(username=f"u{number}", name=f"Porter {number}") for number in range(MOST_PEOPLE_LISTED)]
    people += [
        User(username="ali1", name="Sam Ali"),
        User(username="ali2", name="Sam Ali"),
        User(username="jo", name="Jo Okafor"),
        User(username="sob", name="Siobhán O\u2019Brien"),
        User(username="gone", name="Pat Gone", is_active=False),
    ]
    User.objects.bulk_create(people)


@pytest.fixture
def plan(cast, crowd, browser):
    officer = browser(cast.officer)
    return lambda answers: officer.post("/actions/new/", {**PLAN, "due_on": today(), **answers})


def test_no_form_lists_a_crowd(cast, crowd, file, browser):
    review = start_review(user=cast.officer, title="Falls", kind="huddle", events=[file()])
    officer = browser(cast.officer)
    for address in ("/actions/new/", "/reviews/new/", f"/reviews/{review.pk}/team/"):
        page = officer.text(address)
        assert 'placeholder="Type a name"' in page
        assert "Porter" not in page


@pytest.mark.parametrize(
    ("typed", "username"),
    [("jo  okafor", "jo"), ("JO", "jo"), ("Sam Ali (ali2)", "ali2"), ("siobhan o'brien", "sob")],
)
def test_a_whole_name_or_a_username_chooses_someone(plan, typed, username):
    plan({"owner-name": typed})
    assert Action.objects.get().owner.username == username


def test_a_name_that_is_typed_over_a_tick_is_the_one_chosen(plan):
    assert 'name="owner-offered-for" value="Sam Ali"' in plan({"owner-name": "Sam Ali"}).text
    ticked = {"owner": User.objects.get(username="ali1").pk, "owner-offered-for": "Sam Ali"}
    plan({**ticked, "owner-name": "Jo Okafor"})
    plan({**ticked, "owner-name": "Sam Ali"})
    assert [action.owner.username for action in Action.objects.order_by("pk")] == ["jo", "ali1"]


def test_a_shared_name_asks_which(plan):
    page = plan({"owner-name": "Sam Ali"}).text
    assert "Sam Ali (ali1)" in page
    assert "Sam Ali (ali2)" in page
    second = User.objects.get(username="ali2")
    plan({"owner-name": "Sam Ali", "owner": second.pk})
    assert Action.objects.get().owner == second


def test_nobody_is_guessed_from_part_of_a_name_or_a_number(cast, plan):
    assert "Jo Okafor (jo)" in plan({"owner-name": "okaf"}).text
    assert "Nobody who can be chosen" in plan({"owner-name": "Pat Gone"}).text
    plan({"owner-name": "Sam Ali (jo)"})
    plan({"owner-name": str(cast.nurse.pk)})
    assert not Action.objects.exists()


def test_the_lead_is_shown_by_name_and_stays_when_someone_is_added(cast, crowd, file, browser):
    review = start_review(user=cast.officer, title="Falls", kind="huddle", events=[file()])
    officer = browser(cast.officer)
    address = f"/reviews/{review.pk}/team/"
    lead = f"{cast.officer.name} ({cast.officer.username})"
    assert lead in officer.text(address)
    officer.post(address, {"lead-name": lead, "add-name": "Jo Okafor"})
    review.refresh_from_db()
    assert review.lead == cast.officer
    assert [member.username for member in review.members.all()] == ["jo"]


def test_names_are_suggested_only_to_those_who_choose_people(cast, crowd, browser):
    address = "/people/suggestions/?owner-name=oka"
    assert "Jo Okafor (jo)" in browser(cast.manager).text(address)
    assert browser(cast.nurse).get(address).status_code == 403
