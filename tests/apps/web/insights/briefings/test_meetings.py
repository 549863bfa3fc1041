"""A pack is prepared for a meeting, frozen, and opened later as it was."""

from io import BytesIO

import docx
import pytest

from pse_reporting.accounts.models import Role
from pse_reporting.events.models import Event
from pse_reporting.insights.models import FrozenEntry, Meeting
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import delete_some_expired
from pse_reporting.reviews.models import Action, BoardSummary
from tests.apps.helpers import remove_name
from tests.apps.insights.archives import add_events
from tests.apps.reviews.steps import ago

WORDS = {"name": "Safety committee", "meets_on": "2030-01-15", "commentary": "Read the falls first."}


@pytest.fixture
def event(cast, units):
    [event] = add_events(units.alder, [3], "ST13", text="Okafor was found on the floor", harm="severe")
    add_events(units.alder, range(10, 200, 9), "ST13")
    BoardSummary.objects.create(event=event, text="A patient broke a hip.")
    Action.objects.create(
        event=event, title="Ring Okafor", owner=cast.manager, strength=1, due_on=ago(1), decided_on=ago(2)
    )
    return event


@pytest.fixture
def draft(cast, event, api):
    return (
        f"/board-pack/meetings/{api(cast.officer).post('/api/v1/board-pack/meetings/', WORDS).json()['id']}/"
    )


@pytest.fixture
def frozen(cast, draft, api):
    assert api(cast.officer).post(f"/api/v1{draft}freeze/").status_code == 200
    return draft


@pytest.fixture
def executive(cast):
    cast.nurse.grants.create(role=Role.EXECUTIVE)
    return cast.nurse


def test_an_officer_prepares_freezes_and_records_decisions(cast, units, event, browser):
    officer = browser(cast.officer)
    page = officer.post(f"/board-pack/meetings/new/?unit={units.alder.pk}", WORDS, follow=True)
    address = page.request["PATH_INFO"]
    assert units.alder.name in page.context["document"].facts
    assert "Freeze the pack first" in officer.post(f"{address}decisions/", {"decisions": "Agreed."}).text

    form = officer.post(f"{address}freeze/", {"version": 1}).context["form"]
    assert Meeting.objects.get().frozen_at is None
    officer.post(f"{address}freeze/", {"version": 1, "confirmed": form.answers_digest()})
    page = officer.post(f"{address}decisions/", {"decisions": "Buy low beds."}, follow=True)

    for words in ("Read the falls first.", "Buy low beds.", "A patient broke a hip.", "Frozen"):
        assert words in page.text
    assert "Decisions recorded" in officer.text("/board-pack/meetings/")


def test_a_frozen_pack_stays_as_it_was(cast, units, draft, api, browser):
    officer = browser(cast.officer)
    before = officer.get(draft).context["document"]
    api(cast.officer).post(f"/api/v1{draft}freeze/")
    add_events(units.alder, [0], harm="death")
    Event.objects.update(status="closed", harm="mild")
    BoardSummary.objects.update(text="Rewritten.")
    Action.objects.update(title="Renamed", dropped=True)
    assert officer.get(draft).context["document"] == before


def test_a_frozen_pack_cannot_be_changed_frozen_again_or_deleted(cast, frozen, api):
    officer = api(cast.officer)
    entries = FrozenEntry.objects.count()
    assert officer.put(f"/api/v1{frozen}", WORDS | {"commentary": "Other"}).status_code == 400
    assert officer.post(f"/api/v1{frozen}freeze/").status_code == 400
    assert officer.delete(f"/api/v1{frozen}").status_code == 400
    assert (Meeting.objects.get().commentary, FrozenEntry.objects.count()) == (WORDS["commentary"], entries)


def test_a_stale_tab_neither_freezes_nor_overwrites(cast, draft, api, browser):
    officer = browser(cast.officer)
    seen = officer.get(f"{draft}edit/").context["form"]["seen"].value()
    api(cast.officer).put(f"/api/v1{draft}", WORDS | {"commentary": "Theirs"})
    mine = WORDS | {"commentary": "Mine", "version": 1, "seen": seen}
    assert "They saved “Theirs”" in officer.post(f"{draft}edit/", mine).text
    assert "Someone else changed this" in officer.post(f"{draft}freeze/", {"version": 1}).text
    assert Meeting.objects.values_list("commentary", "frozen_at").get() == ("Theirs", None)


def test_a_draft_can_be_deleted(cast, draft, api):
    assert api(cast.officer).delete(f"/api/v1{draft}").status_code == 204
    assert not Meeting.objects.exists()


def test_commentary_is_checked_for_identifiers(cast, browser):
    officer = browser(cast.officer)
    typed = WORDS | {"commentary": "Ring the family on 07700 900123."}
    keys = officer.post("/board-pack/meetings/new/", typed).context["keys"]
    assert not Meeting.objects.exists()
    assert "900123" not in officer.post("/board-pack/meetings/new/", typed | {"replace": keys}).text
    officer.post("/board-pack/meetings/new/", typed | {"publish": keys})
    assert Meeting.objects.get().commentary == typed["commentary"]


def test_an_executive_opens_it_only_once_frozen_and_without_details(
    cast, units, draft, executive, api, browser
):
    reader = browser(executive)
    assert reader.get(draft).status_code == 404
    api(cast.officer).post(f"/api/v1{draft}freeze/")
    word = docx.Document(BytesIO(reader.get(draft, {"format": "docx"}).content))
    for shown in (reader.text(draft), word.element.xml, api(executive).get(f"/api/v1{draft}").text):
        assert "A patient broke a hip." in shown
        assert "Read the falls first." in shown
        assert "Okafor" not in shown
        assert units.alder.name not in shown
    assert api(executive).put(f"/api/v1{draft}decisions/", {"decisions": "Mine"}).status_code == 403


def test_only_those_who_cover_all_its_units_open_it(cast, units, frozen, executive, browser):
    executive.grants.update(site=units.larch.site)
    for reader in (browser(cast.south_officer), browser(executive)):
        assert reader.get(frozen).status_code == 404
        assert WORDS["name"] not in reader.text("/board-pack/meetings/")


def test_an_event_that_is_later_kept_from_the_reader_goes_with_its_action(cast, event, frozen, browser):
    officer = browser(cast.officer)
    assert "Ring Okafor" in officer.text(frozen)
    event.excluded.add(cast.officer)
    page = officer.text(frozen)
    assert event.reference not in page
    assert "Ring Okafor" not in page


def test_redaction_reaches_a_frozen_pack(cast, event, frozen, browser):
    Action.objects.update(title="Renamed")
    remove_name(cast.officer, event, "Okafor")
    assert "Ring [removed]" in browser(cast.officer).text(frozen)


def test_retention_takes_an_event_and_its_action_out(cast, event, frozen, browser):
    Action.objects.update(dropped=True)
    Event.objects.filter(pk=event.pk).update(status="closed", closed_on=ago(800))
    delete_some_expired(Retention(years=1, serious_years=1))
    page = browser(cast.officer).text(frozen)
    assert "Read the falls first." in page
    for gone in (event.reference, "broke a hip", "Ring Okafor"):
        assert gone not in page


def test_an_executive_cannot_learn_an_events_unit_from_the_live_pack(units, event, executive, api):
    [row] = api(executive).get("/api/v1/board-pack/", {"site": units.alder.site_id}).json()["tracker"]
    assert (row["summary"], row["event"], row["day"], row["unit"]) == (
        "A patient broke a hip.",
        None,
        None,
        "",
    )
    assert api(executive).get("/api/v1/board-pack/", {"unit": units.alder.pk}).status_code == 400


def test_an_officer_who_is_also_an_executive_freezes_only_her_own_events(cast, units, draft, api):
    cast.officer.grants.create(role=Role.EXECUTIVE)
    [elsewhere] = add_events(units.larch, [0], harm="severe")
    api(cast.officer).post(f"/api/v1{draft}freeze/")
    assert elsewhere.reference not in api(cast.officer).get(f"/api/v1{draft}").text


def test_a_sites_pack_is_not_taken_for_the_whole_organisations(cast, units, frozen, executive, browser):
    reach = f"Only the {units.alder.site.units.count()} units that {cast.officer.name} covers"
    assert reach in browser(executive).text(frozen)
    assert "Only the" not in browser(executive).text("/board-pack/")


def test_a_draft_keeps_to_its_units_when_an_officer_of_more_freezes_it(cast, units, event, draft, api):
    cast.south_officer.grants.create(role=Role.OFFICER)
    [elsewhere] = add_events(units.larch, [0], harm="severe")
    assert api(cast.south_officer).post(f"/api/v1{draft}freeze/").status_code == 200
    for officer in (cast.officer, cast.south_officer):
        shown = api(officer).get(f"/api/v1{draft}").text
        assert event.reference in shown
        assert elsewhere.reference not in shown


def test_freezing_a_units_pack_warns_that_executives_will_learn_the_unit(cast, units, draft, browser):
    officer = browser(cast.officer)
    page = officer.post(f"/board-pack/meetings/new/?unit={units.alder.pk}", WORDS, follow=True)
    assert "It names its units" in officer.post(f"{page.request['PATH_INFO']}freeze/").text
    assert "It names its units" not in officer.post(f"{draft}freeze/").text


def test_a_pack_that_she_could_not_save_is_refused_before_she_writes(cast, units, browser):
    cast.officer.grants.create(role=Role.MANAGER, unit=units.larch)
    assert browser(cast.officer).get("/board-pack/meetings/new/", {"unit": units.larch.pk}).status_code == 403


def test_the_word_file_says_whether_it_is_a_draft(cast, draft, api, browser):
    def word_file():
        return docx.Document(
            BytesIO(browser(cast.officer).get(draft, {"format": "docx"}).content)
        ).element.xml

    assert "Draft. The figures keep changing" in word_file()
    api(cast.officer).post(f"/api/v1{draft}freeze/")
    assert "Frozen on " in word_file()
