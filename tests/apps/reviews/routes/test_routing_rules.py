"""Which events a rule sends, and trying it first."""

import pytest

from pse_reporting.accounts.models import Division
from pse_reporting.events.actions import retag_event
from pse_reporting.events.models import Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.models import Reading
from pse_reporting.reviews.routes.editing_rules import try_routing_rule
from pse_reporting.reviews.routes.queries import Conditions, Referral, RoutingRule
from pse_reporting.reviews.triage.actions import FirstLook, Then, triage_event, update_event
from pse_reporting.reviews.triage.jobs import flag_suggested_concerns, reroute_open_events, route_events
from pse_reporting.reviews.triage.queries import inbox_of


def suggest(event, term, confidence):
    Reading.objects.update_or_create(
        event=event, defaults={"edition": 1, "suggestions": [[term.pk, confidence]]}
    )


def test_a_rule_sends_the_events_under_its_term_with_one_notice(cast, file, add_rule, pharmacist):
    add_rule("ST01")
    insulin = file("ST19")
    file("ST13")
    route_events()
    assert list(visible_to(pharmacist)) == [insulin]
    assert list(inbox_of(pharmacist)) == [insulin]
    assert pharmacist.notices.count() == 1
    assert insulin in inbox_of(cast.manager)


def test_an_event_must_meet_every_condition(file, units, add_rule, pharmacist):
    surgery = Division.objects.create(name="Surgery")
    surgery.units.set([units.birch])
    add_rule("ST01", kinds=["incident"], least_harm="mild", divisions=[surgery], sites=[units.larch.site])
    meets = {"kind": "incident", "harm": "moderate", "unit": units.birch}
    sent = {file("ST19", **meets), file("ST19", **{**meets, "unit": units.larch})}
    file("ST13", **meets)
    for difference in ({"kind": "near_miss"}, {"harm": "none"}, {"unit": units.alder}, {"unit": None}):
        file("ST19", **{**meets, **difference})
    route_events()
    assert set(visible_to(pharmacist)) == sent


def test_a_rule_can_name_a_person_who_has_no_role(cast, file, add_rule, browser):
    add_rule("ST12", to=cast.nurse)
    file("ST13", narrative="He slid from the bed")
    route_events()
    assert "He slid from the bed" in browser(cast.nurse).text("/")


@pytest.mark.parametrize(("confidence", "sent"), [(0.7, 1), (0.3, 0)])
def test_a_likely_suggestion_counts_as_a_term(file, term, add_rule, pharmacist, confidence, sent):
    add_rule("ST01")
    suggest(file(), term("ST19"), confidence)
    flag_suggested_concerns()
    assert visible_to(pharmacist).count() == sent


def test_correcting_the_tag_takes_the_event_and_its_notice_back(cast, file, term, add_rule, pharmacist):
    add_rule("ST01")
    event = file("ST19")
    route_events()
    retag_event(user=cast.manager, event=event, remove=[term("ST19")], add=[term("ST13")])
    route_events()
    assert not visible_to(pharmacist).exists()
    assert not pharmacist.notices.exists()


def test_an_event_that_the_ward_tags_and_closes_at_once_still_waits_for_the_team(
    cast, file, term, add_rule, pharmacist
):
    add_rule("ST01")
    event = file(harm="none")
    triage_event(user=cast.manager, event=event, look=FirstLook(Then.CLOSE, add_terms=[term("ST19")]))
    assert list(inbox_of(pharmacist)) == [event]


def test_a_new_rule_sends_the_open_events_with_one_notice_for_them_all(cast, file, add_rule, pharmacist):
    still_open = {file("ST19"), file("ST20")}
    update_event(user=cast.officer, event=file("ST19"), changes={"status": Status.CLOSED})
    add_rule("ST01")
    reroute_open_events()
    assert set(visible_to(pharmacist)) == still_open
    assert pharmacist.notices.count() == 1


def test_an_import_sends_its_open_events_without_notices(add_rule, pharmacist, pse):
    add_rule("ST01")
    pse("import_reports", "id,narrative,status,Safety target\n1,Late,new,ST19\n2,Late,closed,ST19\n")
    route_events()
    assert [event.reference for event in visible_to(pharmacist)] == ["1"]
    assert not pharmacist.notices.exists()


def test_trying_a_rule_shows_counts_alone_and_changes_nothing(cast, file, term, browser):
    event = file("ST19", narrative="SECRET")
    suggest(file(), term("ST20"), 0.9)
    file("ST13")
    file("ST19", officers_only=True)
    page = browser(cast.admin).post("/routes/rules/new/", {"terms": [term("ST01").pk], "try": "1"}).text
    assert "It would have sent 2 of 3" in page
    assert "Of those, 1 would" in page
    assert "SECRET" not in page
    assert event.reference not in page
    assert not RoutingRule.objects.exists()
    assert not Referral.objects.exists()


def test_a_rule_is_made_and_shown_again_on_its_page(cast, term, units, pharmacy, browser):
    admin = browser(cast.admin)
    answers = {"name": "Medicines", "to_team": pharmacy.pk, "terms": [term("ST01").pk], "active": "on"}
    admin.post("/routes/rules/new/", {**answers, "units": [units.alder.pk]})
    assert 'data-label="Sent to">Pharmacy<' in admin.text("/routes/")
    address = f"/routes/rules/{RoutingRule.objects.get().pk}/"
    page = admin.text(address)
    assert "Medication safety" in page
    assert f'value="{pharmacy.pk}" selected>Pharmacy' in page

    to_both = admin.post(address, {**answers, "to_person-name": "nurse"})
    assert "but not both" in to_both.text
    admin.post(address, {**answers, "to_team": "", "to_person-name": "nurse"})
    assert RoutingRule.objects.get().team.person == cast.nurse
    assert f'value="{cast.nurse.pk}" selected>{cast.nurse.name} (nurse)' in admin.text(address)


@pytest.mark.parametrize(
    "bad",
    [
        {},
        {"kinds": ["accident"]},
        {"least_harm": "awful"},
        {"units": [999]},
        {"least_harm": "mild", "name": ""},
    ],
)
def test_a_bad_rule_is_refused_and_changes_nothing(cast, api, bad):
    response = api(cast.admin).post("/api/v1/routing-rules/", {"name": "Bad", "person": "nurse", **bad})
    assert response.status_code == 400
    assert not RoutingRule.objects.exists()
    assert not cast.nurse.specialist_teams.exists()


def test_the_api_makes_a_team_and_tries_and_changes_a_rule(cast, file, term, api):
    admin = api(cast.admin)
    file("ST19")
    team = admin.post("/api/v1/teams/", {"name": "Pharmacy", "members": ["nurse"]}).json()
    assert admin.post("/api/v1/routing-rules/trial/", {"terms": [term("ST01").pk]}).json()["sent"] == 1
    sent = {"name": "Medicines", "team": team["id"], "terms": [term("ST01").pk]}
    rule = admin.post("/api/v1/routing-rules/", sent).json()
    changed = admin.patch(f"/api/v1/routing-rules/{rule['id']}/", {"least_harm": "mild"}).json()
    assert changed == {**rule, "least_harm": "mild"}


@pytest.mark.parametrize(("kinds", "sent"), [([], 0), (["good_care"], 1)])
def test_good_care_is_sent_only_by_a_rule_that_names_it_as_its_trial_says(
    cast, file, term, add_rule, pharmacist, kinds, sent
):
    add_rule("ST01", kinds=kinds)
    file("ST19", kind="good_care")
    route_events()
    assert inbox_of(pharmacist).count() == sent
    conditions = Conditions(terms=[term("ST01")], kinds=kinds)
    assert try_routing_rule(administrator=cast.admin, conditions=conditions).sent == sent
