import re

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.events.models import Lesson
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.entity_training import FEWEST_CORRECTED
from pse_reporting.matching.text.event_mentions import update_mentions
from pse_reporting.matching.text.mentions import add_mention
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.investigations.timeline_drafts import draft_timelines
from pse_reporting.reviews.models import DraftStep
from tests.apps.helpers import remove_name


def read(*events):
    Reading.objects.bulk_create([Reading(event=event) for event in events])
    while update_mentions():
        pass


def test_officers_correct_mentions_and_filter_and_chart_by_them(cast, file, browser):
    itchy, clear = (
        file(narrative="The pump alarmed and she had a rash."),
        file(narrative="The pump stopped. No rash."),
    )
    read(itchy, clear)
    officer = browser(cast.officer)
    assert "1 event<" in officer.text("/events/", mentions="Rashes")
    assert re.search(r"infusion pump</a></td><td>device</td><td>2<", officer.text("/trends/"))
    officer.post(f"/events/{clear.pk}/mentions/", {"reject": "infusion pump"})
    assert "1 event<" in officer.text("/events/", mentions="infusion pump")
    assert (
        "Nothing was added"
        in officer.post(
            f"/events/{clear.pk}/mentions/", {"words": "hoist", "kind": "device"}, follow=True
        ).text
    )
    with pytest.raises(PermissionDenied):
        add_mention(officer=cast.manager, event=itchy, words="pump", kind="device")


def test_the_worker_learns_from_corrections_to_find_what_no_list_has(cast, file):
    names = [
        f"{start}{end}zorin"
        for start in ("ba", "ke", "lu", "mo", "ti")
        for end in ("fla", "gre", "pli", "sto")
    ]
    events = [file(narrative=f"The dose of {name} was late. Bed {n} slept.") for n, name in enumerate(names)]
    for event, name in zip(events[:FEWEST_CORRECTED], names, strict=True):
        add_mention(officer=cast.officer, event=event, words=name, kind="drug")
    new = file(narrative="The dose of wuxizorin was missed, and baflazorin too.")
    read(*events, new)
    assert set(new.mentions.values_list("kind", "name")) == {("drug", "wuxizorin"), ("drug", "baflazorin")}


def test_draft_steps_are_accepted_edited_or_dropped(cast, file, browser):
    event = file(
        narrative="Okafor was found on the floor at 03:00. The doctor examined her. The bed rail was down."
    )
    review = start_review(user=cast.officer, title="A fall", kind="huddle", events=[event])
    officer, path = browser(cast.officer), f"/reviews/{review.pk}/draft/"
    officer.post(path, {"text": "The wound was closed at 9am."})
    assert "Being read" in officer.text(path)
    draft_timelines()
    remove_name(cast.officer, event, "Okafor")
    found, examined, rail, closed = DraftStep.objects.all()
    assert f'id="step-{examined.pk}">The doctor examined her<' in officer.text(path)
    assert "bed rail" in [name.lower() for name in rail.about]
    for _ in range(2):
        officer.post(path, {"accept": f"{examined.pk} {found.pk}"})
    officer.post(path, {"drop": rail.pk})
    officer.post(f"{path}{closed.pk}/", {"text": "Wound closed", "kind": "activity", "clock": "09:05"})
    assert [(entry.text, entry.kind) for entry in review.timeline.all()] == [
        ("[removed] was found on the floor at 03:00", "observation"),
        ("The doctor examined her", "activity"),
        ("Wound closed", "activity"),
    ]
    assert not DraftStep.objects.exists()


def test_a_lesson_with_identifiers_waits_for_a_person(cast, term, browser, api):
    officer = browser(cast.officer)
    form = {
        "title": "Low beds",
        "what_happened": "Mrs Okafor fell on 3 March.",
        "what_helped": "A low bed.",
        "terms": term("ST13").pk,
    }
    page = officer.post("/lessons/new/", form | {"publish": "1"}).text
    name, day, _ = re.findall(r'name="replace" value="([\w ]+)"', page)
    assert "[name] fell on 3 March." in officer.post("/lessons/new/", form | {"replace": name}).text
    officer.post("/lessons/new/", form | {"publish": day})
    refusal = api(cast.officer).post("/api/v1/lessons/", form | {"terms": [form["terms"]], "publish": True})
    assert "Mrs Okafor" in refusal.json()["approved"] and not Lesson.objects.exists()
    officer.post("/lessons/new/", form | {"publish": f"{name} {day}"})
    assert Lesson.objects.get().published_on


def test_an_outside_export_has_only_what_was_read_and_approved(cast, file, browser):
    event = file(
        "ST13", narrative="Mrs Okafor fell at Larch Lodge. Her son bobby came.", patient_reference="P77"
    )
    officer = browser(cast.officer)
    _, place = re.findall(r'name="keep" value="(\w+)"', officer.text("/events/export/outside/"))
    file(narrative="Filed since")
    rows = officer.post(
        "/events/export/outside/", {"event": event.pk, "keep": place, "more": "Bobby"}
    ).text.splitlines()
    assert [row.partition(",")[2] for row in rows[1:]] == [
        ",,Fall from bed,[name] fell at Larch Lodge. Her son [removed] came."
    ]


def test_only_an_anonymous_reporter_is_warned_of_their_own_words(cast, browser):
    def hints(identity):
        sent = {"narrative": "I was the only nurse on nights and gave Warfarin late.", "identity": identity}
        return browser(cast.nurse).post("/report/hints/", sent).text

    assert re.findall("<mark>(.*?)</mark>", hints("anonymous")) == ["I was the only nurse"]
    assert "<mark>" not in hints("named")
