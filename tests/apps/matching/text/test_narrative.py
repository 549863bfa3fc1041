import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from narrative.dictionary import starter_entries
from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Annotation, Event, Report
from pse_reporting.matching.search.similar import Options, similar_to, similar_to_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.loaded_models import stored_suggester
from pse_reporting.taxonomy.dictionary import save_entries


@pytest.fixture
def ward(cast):
    save_entries(curator=OPERATOR, entries=starter_entries())
    return cast


def offered(client, text):
    return re.findall(
        r'class="offer".*?<strong>(.*?)<', client.post("/report/hints/", {"narrative": text}).text, re.S
    )


def test_on_the_first_day_ward_writing_gets_tags_and_the_examples_stay_unseen(ward, with_model, browser):
    finish_readings()
    assert "Anticoagulants" in offered(browser(), "CLEXANE GIVEN TWICE TO PT")
    assert "Insulin" in offered(browser(), "novorapd missed at teatime")
    assert offered(browser(), "lovely weather") == []
    assert not Event.objects.exists()
    assert not similar_to(ward.officer, "insulin missed", {}, Options()).ranked


def test_typing_a_name_tells_a_visitor_nothing(ward, with_model, file, publish, api, browser, term):
    for n in range(30):
        file("ST78", narrative=f"Zebedee Quillfeather on day {n}, seen by Mr White and John Bell", unit=None)
    publish("ST78", title="Safer rooms")
    finish_readings()

    def answers(client, name):
        return [
            client.post("/api/v1/suggestions/", {"narrative": f"{name} {rest}"}).json()
            for rest in ("", "fell")
        ]

    for user in (None, ward.nurse, ward.manager, ward.officer):
        assert answers(api(user), "Zebedee Quillfeather") == answers(api(user), "Hortense Mugglewort")
        assert answers(api(user), "White Bell") == answers(api(user), "Hortense Mugglewort")
    known, unknown = (
        browser().post("/report/hints/", {"narrative": name}).text.replace(name, "")
        for name in ("Zebedee Quillfeather", "Hortense Mugglewort")
    )
    assert known == unknown
    receipt = api().post("/api/v1/reports/", {"narrative": "Zebedee Quillfeather"}).json()
    assert (receipt["lessons"], receipt["general_advice"]) == ([], [])
    probe = file(narrative="Zebedee Quillfeather")
    finish_readings()
    assert api(ward.officer).get(f"/api/v1/events/{probe.pk}/suggestions/").json() == []

    # The model does know the name, and tells whoever may read every report.
    save_user(administrator=OPERATOR, user=ward.officer, grants=[Grant(role=Role.OFFICER)])
    assert answers(api(ward.officer), "Zebedee Quillfeather")[0][0]["term"]["code"] == "ST78"


def test_untagged_events_match_and_the_reason_says_what_was_only_suggested(ward, with_model, file, browser):
    past = file(narrative="Lady slipped on her way to the toilet during the night")
    file(narrative="Wrong strength of morphine dispensed by pharmacy")
    query = file("ST14", narrative="Pt found on the bathroom floor at 2am")
    finish_readings()
    assert [case.event for case in similar_to_event(ward.officer, query, Options()).precedents] == [past]
    page = browser(ward.officer).text(f"/events/{query.pk}/")
    assert "Both involve “Fall going to the toilet” (only suggested for that one)" in page
    assert not similar_to_event(ward.officer, query, Options(terms_only=True)).ranked
    assert "1 event<" in browser(ward.officer).text("/events/", q="falls"), "a suggestion is not counted"


def test_a_report_is_found_by_its_words_with_no_worker_and_no_model(ward, file, browser):
    wanted, _ = file(narrative="The Alaris pump froze, Clexane late"), file(narrative="A door jammed")
    for words in ("alaris", "enoxaparin"):
        assert [case.event for case in similar_to(ward.officer, words, {}, Options()).ranked] == [wanted]
    assert "Both mention “alaris”" in browser(ward.officer).text("/search/", q="alaris")
    assert "matched on their words alone" in browser(ward.admin).text("/setup/")


def test_events_get_embeddings_when_the_model_arrives(ward, file, request):
    event = file(narrative="He bled heavily")
    finish_readings()
    request.getfixturevalue("with_model")
    finish_readings()
    found = similar_to(ward.officer, "major haemorrhage", {}, Options(axes=["Narrative"])).ranked
    assert [case.event for case in found] == [event]


def test_officers_confirm_suggestions_and_only_then_are_they_learned(ward, file, browser, term):
    events = [file(narrative=f"Insulin dose {n} was missed") for n in range(2)]
    finish_readings()
    officer, insulin = browser(ward.officer), term("ST19")
    assert stored_suggester().examples == 0
    assert not Annotation.objects.filter(term=insulin).exists()
    accepted = [f"{event.pk}:{insulin.pk}" for event in events]
    assert all(value in officer.text("/events/suggested/") for value in accepted)
    assert accepted[0] in officer.text(f"/events/{events[0].pk}/")
    assert browser(ward.south_officer).post("/events/suggested/", {"accept": accepted}).status_code == 404
    officer.post("/events/suggested/", {"accept": accepted})
    finish_readings()
    assert stored_suggester().examples == 2
    assert "Every event has tags" in officer.text("/events/suggested/")


def test_a_formulary_reaches_old_reports_and_an_entry_can_be_removed(ward, file, browser):
    event, admin = file(narrative="Zorbex was late"), browser(ward.admin)
    finish_readings()
    upload = SimpleUploadedFile("f.csv", b"Generic name,Brand\nZorbamycin,Zorbex\n")
    admin.post("/terms/dictionary/", {"upload": "1", "file": upload})
    finish_readings()
    assert [case.event for case in similar_to(ward.officer, "zorbamycin", {}, Options()).ranked] == [event]
    entry = re.search(r'name="remove" value="(\d+)', admin.text("/terms/dictionary/", q="zorbex"))[1]
    admin.post("/terms/dictionary/", {"remove": entry})
    assert "0 entries" in admin.text("/terms/dictionary/", q="zorbex")


def test_empty_long_and_foreign_reports_get_sensible_answers(ward, with_model, pse, browser):
    long_text = ("The oxygen cylinder ran empty in the lift. " * 1200)[:50_000]
    pse("import_reports", f"id,narrative\n1,患者从床上摔下来\n2,药房发错了药\n3,{long_text}\n")
    queries = f"id,narrative\nempty,\nchinese,从床上摔下来\nlong,{long_text}\n"
    found = {line["id"]: line["matches"] for line in map(json.loads, pse("similar", queries).splitlines())}
    assert {key: [match["id"] for match in matches] for key, matches in found.items()} == {
        "empty": [],
        "chinese": ["1"],
        "long": ["3"],
    }
    empty, chinese, long = (json.loads(line)["suggestions"] for line in pse("suggest", queries).splitlines())
    assert (empty, chinese, long["Safety target"][0]["code"]) == ({}, {}, "ST74")
    refused = browser().post("/report/", {"narrative": long_text + "and more"}).text
    assert "Shorten this to 50,000" in refused
    assert long_text in refused
    assert Report.objects.count() == 3
