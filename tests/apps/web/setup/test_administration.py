import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.accounts.models import Unit, User
from pse_reporting.accounts.people import setup_token
from pse_reporting.events.visibility import visible_to
from pse_reporting.taxonomy.drafting import publish_draft
from pse_reporting.taxonomy.models import Term
from tests.apps.helpers import PASSWORD
from tests.apps.pages import go_ahead


def test_the_first_administrator_link_works_once(browser):
    link, person = f"/first-administrator/{setup_token()}/", {"name": "A", "username": "a"}
    assert "too short" in browser().post(link, person | {"password": "short"}).text
    assert "Set the time zone" in browser().post(link, person | {"password": PASSWORD}, follow=True).text
    assert browser().post(link, person | {"username": "b", "password": PASSWORD}).status_code == 404


def test_roles_can_be_given_and_taken(cast, units, file, browser):
    event, admin = file(), browser(cast.admin)
    person = {"name": "New", "username": "New", "is_active": "on"}
    admin.post("/people/new/", person | {"password": PASSWORD, "manager": units.alder.pk})
    user = User.objects.get(username="new")
    assert list(visible_to(user)) == [event]
    admin.post(f"/people/{user.pk}/", person)
    assert not visible_to(user)
    assert User.objects.get(pk=user.pk).check_password(PASSWORD)
    assert (
        "already exists"
        in admin.post("/people/new/", person | {"username": "NEW", "password": PASSWORD}).text
    )


def test_the_last_administrator_stays(cast, browser):
    fields = {"name": "A", "username": "admin", "is_active": "on"}
    assert "only administrator" in browser(cast.admin).post(f"/people/{cast.admin.pk}/", fields).text
    assert cast.admin.grants.exists()


def test_a_disabled_account_loses_its_session_and_tokens(cast, browser, api):
    page, program = browser(cast.officer), api(cast.officer)
    person = {"name": "O", "username": "officer", "officer": "all"}
    go_ahead(browser(cast.admin), f"/people/{cast.officer.pk}/", person)
    assert page.get("/events/").status_code == 302
    assert program.get("/api/v1/events/").status_code == 401


def test_units_come_typed_or_from_a_file_and_never_twice(cast, browser):
    admin = browser(cast.admin)
    admin.post("/units/", {"site": "north", "units": "Cedar\n\nALDER\n"})
    upload = SimpleUploadedFile(
        "u.csv", b"Our wards\nHospital;Ward;clinical area\nEast;Elm;Cardiology\nNorth;cedar;\n"
    )
    admin.post("/units/", {"file": upload})
    assert [unit.name for unit in Unit.objects.all()] == ["Elm", "Alder", "Birch", "Cedar", "Larch"]
    assert [term.code for term in Unit.objects.get(name="Elm").terms.all()] == ["CA03"]
    assert "No safety officer covers East" in admin.text("/setup/")
    bad = SimpleUploadedFile("u.csv", b"site,unit,Clinical area\nEast,Oak,\nEast,Ash,Wizardry\n")
    assert "Row 3, column “Clinical area”" in admin.post("/units/", {"file": bad}).text
    assert Unit.objects.count() == 5


def test_the_server_answers_only_to_the_address_it_was_given(cast, browser):
    def status():
        return browser().get("/report/", HTTP_HOST="safety.example.org:8000").status_code

    assert status() == 400
    browser(cast.admin).post("/setup/address/", {"address": "Safety.example.org:8000/report/"})
    assert status() == 200


def test_a_term_is_added_edited_and_offered(cast, term, browser):
    admin, falls = browser(cast.admin), term("ST12")
    fields = {"label": "Fall from a trolley", "synonyms": "gurney", "hint": "Rails up?", "parents": falls.pk}
    admin.post(f"/terms/axes/{falls.axis_id}/add/", fields)
    added = Term.everything.get(draft__label="Fall from a trolley")
    admin.post(f"/terms/{added.pk}/", fields | {"hint": "Were the rails up?"})
    publish_draft(curator=cast.admin)
    added.refresh_from_db()
    picker = f"/picker/?name=terms&axis={falls.axis_id}&hints=1"
    assert "Fall from a trolley" in browser().post(picker, {"terms-find": "gurn"}).text
    assert "Were the rails up?" in browser().post(picker, {"terms-do": f"add:{added.pk}"}).text
    assert added.parents == ["ST12"]


def test_a_move_that_makes_a_loop_is_refused(cast, term, browser):
    page = (
        browser(cast.admin)
        .post(f"/terms/{term('ST12').pk}/", {"label": "Falls", "parents": term("ST13").pk})
        .text
    )
    assert "Falls → Fall from bed → Falls" in page
    assert term("ST12").parents == []


def test_a_move_changes_old_counts_only_with_a_notice(cast, term, file, browser):
    file("ST13")
    browser(cast.admin).post(
        f"/terms/{term('ST13').pk}/", {"label": "Fall from bed", "parents": term("ST88").pk}
    )
    publish_draft(curator=cast.admin)
    for code, count in [("ST12", "0 events"), ("ST88", "1 event")]:
        page = browser(cast.officer).text("/events/", terms=term(code).pk)
        assert count in page
        assert "“Fall from bed” moved under “Environment and facilities”" in page


def test_a_retired_term_stays_on_old_events_and_is_offered_no_more(cast, term, file, browser):
    event, admin, bed = file("ST13"), browser(cast.admin), term("ST13")
    assert "terms under this one first" in admin.post(f"/terms/{term('ST12').pk}/retire/").text
    admin.post(f"/terms/{bed.pk}/retire/")
    publish_draft(curator=cast.admin)
    assert "Fall from bed (retired)" in browser(cast.officer).text(f"/events/{event.pk}/")
    assert (
        "Fall from bed"
        not in browser().post(f"/picker/?name=terms&axis={bed.axis_id}", {"terms-find": "fall"}).text
    )
    admin.post(f"/terms/{bed.pk}/retire/", {"restore": "1"})
    publish_draft(curator=cast.admin)
    assert not term("ST13").retired


def test_guessing_locks_that_username_and_not_the_address(cast, browser):
    def sign_in(username, password):
        return browser().post("/sign-in/", {"username": username, "password": password}).status_code

    assert [sign_in("nurse", PASSWORD) for _ in range(15)] == [302] * 15
    assert [sign_in("nurse", "wrong") for _ in range(11)][-2:] == [200, 429]
    assert (sign_in("NURSE", PASSWORD), sign_in("officer", PASSWORD)) == (429, 302)


@pytest.mark.parametrize(("wanted", "reached"), [("/lessons/", "/lessons/"), ("//elsewhere.test/", "/")])
def test_sign_in_leads_only_to_our_own_pages(cast, browser, wanted, reached):
    assert (
        browser().post(f"/sign-in/?next={wanted}", {"username": "nurse", "password": PASSWORD}).url == reached
    )


def test_pages_carry_a_strict_content_security_policy(browser):
    policy = browser().get("/report/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
