"""Adding, updating and removing a library, by command and in the browser."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from ontology.crosswalks import AHRQ, Correspondence, MatchType
from ontology.tables import TableError
from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event, Lesson
from pse_reporting.matching.libraries import keeping
from pse_reporting.matching.libraries.reading import finish_reading_libraries, read_libraries
from pse_reporting.matching.models import Library, OutsideCase
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.privacy.redaction import look_for
from pse_reporting.taxonomy.crosswalks import save_correspondences
from pse_reporting.taxonomy.models import Term
from tests.apps.libraries.loading import CASES, LESSON, lessons_file, load
from tests.apps.pages import go_ahead
from tests.support import reference_data


def stored():
    return {case.reference: case for case in OutsideCase.objects.shown()}


def codes_of(case):
    return [term.code for term in Term.objects.filter(pk__in=case.term_ids)]


def test_a_library_keeps_the_words_and_the_year_but_no_person_or_unit(term):
    loaded = load()
    first = stored()["A1"]
    assert (first.year, first.harm, first.what_was_done) == (2024, "Level 3", "Low bed ordered")
    assert "ward, reporter" in loaded.remarks[0]
    everything = str(list(OutsideCase.objects.values()))
    assert "Ann Lee" not in everything
    assert "Their ward" not in everything
    assert not (Event.objects.exists() or Unit.objects.exists() or Lesson.objects.exists())


def test_terms_agree_by_code_by_label_or_by_a_crosswalk_that_is_added_later(term):
    terms_before = Term.objects.count()
    load()
    assert [codes_of(case) for case in stored().values()] == [["ST13"], ["ST19"], []]
    assert Term.objects.count() == terms_before

    pairing = Correspondence("Safety target", "ST65", MatchType.EXACT, AHRQ, "X1", "Embolism", "")
    save_correspondences(curator=OPERATOR, correspondences=[pairing])
    finish_reading_libraries()
    assert codes_of(stored()["A3"]) == ["ST65"]


def test_a_code_that_each_installation_makes_up_for_itself_agrees_with_nothing(pse, term):
    pse("import_taxonomy", "axis,code,label\nSafety target,ST-1,Zebra bite\n")
    theirs = {
        "axis": "Safety target",
        "code": "ST-1",
        "label": "Fall off a trolley",
        "broader": ["Patient falls"],
    }
    load(lessons_file({**LESSON, "terms": [theirs]}))
    assert codes_of(stored()["7"]) == ["ST12"]


def test_loading_again_updates_it_and_keeps_the_rows_that_did_not_change(term):
    load()
    before = stored()
    changed = CASES.replace("given twice", "missed").replace("A3,", "A4,")
    assert str(load(changed, name="LAKESIDE").difference) == "1 added, 1 changed, 1 unchanged and 1 removed"
    after = stored()
    assert sorted(after) == ["A1", "A2", "A4"]
    assert after["A1"].pk == before["A1"].pk
    assert "missed" in after["A2"].what_happened
    assert OutsideCase.objects.count() == Library.objects.get().case_count == 3


def test_an_unrelated_file_is_not_credited_to_the_source_in_silence():
    load(lessons_file())
    assert "Check that its source is still Lakeside Hospital." in load().remarks[-1]


@pytest.mark.parametrize("is_new", [True, False])
def test_a_file_that_is_refused_half_way_changes_nothing(term, monkeypatch, is_new):
    monkeypatch.setattr(keeping, "_CASES_A_TRANSACTION", 1)
    if not is_new:
        load()
    before = list(OutsideCase.objects.values()), list(Library.objects.values())
    with pytest.raises(TableError, match="Row 5"):
        load(CASES.replace("Climbed", "Rolled") + ",2024-01-01,Something,,,,,\n")
    assert (list(OutsideCase.objects.values()), list(Library.objects.values())) == before


def test_the_worker_clears_away_a_load_that_was_killed(term):
    Library.objects.create(name="Half").cases.create(added_in=1, reference="1")
    assert not stored()
    read_libraries()
    assert not (Library.objects.exists() or OutsideCase.objects.exists())


def test_rows_that_their_source_restricted_or_did_not_count_are_left_out(term):
    rows = "1,A fall,,,\n2,A fall,yes,,\n3,A fall,,Not an event,\n4,A fall,,,1\n5,,,,\n"
    loaded = load("id,narrative,officers_only,set_aside,duplicate_of\n" + rows)
    assert list(stored()) == ["1"]
    assert loaded.remarks == ["Left out as empty, restricted, set aside, duplicates or good care: 4."]


def test_a_sheet_of_published_lessons_needs_no_ids_and_keeps_only_web_links(term):
    load(
        "Title,What happened,What helped,URL\nRails,A fall,Low beds,https://example.org/1\nB,C,D,javascript:x\n"
    )
    first, second = stored().values()
    assert (first.title, first.what_helped, first.link) == ("Rails", "Low beds", "https://example.org/1")
    assert second.link == ""


def test_loose_dates_and_several_columns_of_lessons_are_read_and_good_care_is_not(term):
    load(
        "id,kind,date,Year,narrative,Lessons learned,Recommendations\n"
        "1,Their kind,Spring 2020,,A fall,Low beds,Night lights\n2,,03/04/21,,A burn,,\n"
        "3,,,2019,A cut,,\n4,,once,,A sore,,\n5,Good care,,,Thank you,,\n"
    )
    assert [case.year for case in stored().values()] == [2020, 2021, 2019, None]
    assert stored()["1"].what_helped == "Low beds\n\nNight lights"


def test_redaction_tells_of_a_library_that_has_the_name(cast, file):
    library = load("id,narrative\n1,Mrs Ngozi Okafor fell\n").library
    event = file("ST13")
    assert look_for(officer=cast.officer, event=event, phrases=["Ngozi Okafor"]).libraries == [library]
    assert not look_for(officer=cast.officer, event=event, phrases=["Ann Lee"]).libraries


def test_text_that_has_spilled_into_the_next_row_joins_its_case(term):
    load("id,date,narrative\n1,2024-01-01,He slid\n,,off the bed\n2,2024-01-02,A burn\n")
    assert [case.what_happened for case in stored().values()] == ["He slid\noff the bed", "A burn"]


@pytest.mark.parametrize("name", ["maude_export.xlsx", "asrs_two_header_rows.csv", "datix_export_masked.csv"])
def test_other_systems_exports_load_whole_with_their_categories(term, name):
    loaded = load((reference_data("spreadsheets") / name).read_bytes())
    assert not any(remark.startswith("Left out") for remark in loaded.remarks)
    assert any(case.categories and case.what_happened for case in stored().values())


def test_the_commands_load_rank_and_remove(pse, file):
    file("ST13", narrative="Climbed over the bed rails")
    pse("import_library", CASES, "--name", "Lakeside", "--source", "Lakeside Hospital")
    queries = "id,narrative\nq,He fell after climbing over the rails\n"
    best, *_ = json.loads(pse("similar", queries, "--library", "lakeside"))["matches"]
    assert (best["id"], best["close"]) == ("A1", True)

    pse("import_library", CASES, "--name", "Lakeside")
    assert Library.objects.get().source == "Lakeside Hospital"
    call_command("remove_library", "Lakeside")
    assert not OutsideCase.objects.exists()
    with pytest.raises(CommandError, match="There is no library “Lakeside”"):
        pse("similar", queries, "--library", "Lakeside")


def upload(text):
    return SimpleUploadedFile("cases.csv", text.encode())


def test_an_officer_adds_loads_and_removes_one_in_the_browser(cast, browser):
    officer = browser(cast.officer)
    story = "Ref,Story\n1,A <b>fall</b>\n"
    refused = officer.post("/libraries/new/", {"name": "Lakeside", "file": upload(story)})
    assert "Name the one that says what happened, out of: Ref, Story" in refused.text
    answers = {"name": "Lakeside", "narrative_heading": "story", "terms_of_use": "Credit us."}
    page = officer.post("/libraries/new/", {**answers, "file": upload(story)}, follow=True).text
    assert "Reading the cases: 0 of 1" in page
    assert "A &lt;b&gt;fall" in page

    again = officer.post("/libraries/new/", {"name": "lakeside", "file": upload(CASES)})
    assert "A library has this name" in again.text
    address = f"/libraries/{Library.objects.get().pk}/"
    officer.post(f"{address}load/", {"file": upload(CASES)})
    finish_readings()
    finish_reading_libraries()
    found = officer.text(address, q="INSULIN")
    assert "given twice" in found
    assert "Climbed" not in found
    assert "Credit us." in found
    assert "Reading the cases" not in found

    go_ahead(officer, f"{address}remove/", {})
    assert not Library.objects.exists()
