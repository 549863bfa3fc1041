from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError

from narrative.words import hashes
from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event, Lesson
from pse_reporting.jobs.models import Job
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.loaded_models import suggester
from pse_reporting.privacy.holds import hold_event
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention_rules import apply_retention, save_retention
from pse_reporting.reviews.investigations.reviewing import update_review
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from tests.apps.helpers import planned, remove_name


def everything():
    return str([list(model.objects.values()) for model in apps.get_models() if hasattr(model, "objects")])


def test_a_name_leaves_every_row_the_index_and_the_suggester(cast, file, term, publish, browser, settings):
    event = file(
        "ST13", narrative="Ann O\u2019Keefe fell; her cannula came out.", patient_reference="o'keefe"
    )
    second = file("ST13", narrative="O'Keefe fell again")
    add_note(author=cast.officer, event=event, text="Rang O'KEEFE's son")
    write_to_reporter(author=cast.officer, event=event, text="Was it Ann\nO'Keefe?")
    action = planned(cast, event, term, title="Move O'Keefe")
    update_review(user=cast.officer, review=action.review, changes={"findings": "O'Keefe slid"}, version=None)
    publish("ST13", events=[event], title="O'Keefe")
    browser(cast.officer).get("/events/", {"q": "O'Keefe"})
    finish_readings()
    (number,) = hashes("Keefe")
    assert number in suggester().examples.vocabulary and number in current_index().snapshot.arrays["words"]

    with pytest.raises(PermissionDenied):
        remove_name(cast.manager, event, "Ann")
    remove_name(cast.officer, second, "O'Keefe")
    remove_name(cast.officer, event, "ann", "O'Keefe", reason="It named O'Keefe")
    finish_readings()
    assert Event.objects.get(pk=event.pk).narrative == "[removed] [removed] fell; her cannula came out."
    assert "keefe" not in everything().lower()
    assert number not in suggester().examples.vocabulary
    index = current_index()
    assert number not in index.snapshot.arrays["words"] and len(index.rows_of([event.pk, second.pk])) == 2
    assert len(list((settings.DATA_DIR / "index").glob("*.words.bin"))) == 1


def test_a_name_goes_in_each_of_its_spellings(cast, file):
    event = file(narrative="José Müllerton fell. Mullerton's MRN7788991, bed 77889910, josé rang.")
    remove_name(cast.officer, event, "Jose Müllerton", "7788991")
    assert (
        Event.objects.get().narrative
        == "[removed] fell. [removed]'s MRN[removed], bed 77889910, [removed] rang."
    )


def test_retention_can_be_called_off_and_officers_see_what_is_due(cast, file, browser):
    Event.objects.filter(pk=file().pk).update(status="closed", closed_on=today() - timedelta(days=400))
    for years, due in (("1", "1 event<"), ("", "0 events")):
        browser(cast.admin).post("/retention/", {"years": years})
        assert due in browser(cast.officer).text(cast.officer.notices.get().path.split("?")[0], expiring=1)


def test_importing_the_file_again_brings_nothing_back(cast, pse):
    text = "id,occurred_on,narrative\n1,2020-01-05,Okafor fell\n"
    pse("import_reports", text)
    remove_name(cast.officer, Event.objects.get(), "Okafor")
    pse("import_reports", text)
    assert Event.objects.get().narrative == "[removed] fell"
    pse("undo_import", None, Event.objects.get().batch_id)
    pse("import_reports", text)
    assert "Okafor" not in everything()


def test_retention_is_off_until_set_and_spares_what_is_held_open_or_serious(cast, file, term, publish, pse):
    def after_a_night():
        Job.objects.filter(name="retention").delete()
        apply_retention()
        return set(Event.objects.all())

    history = "id,occurred_on,narrative\n1,2001-01-05,Long ago\n"
    pse("import_reports", history)
    old, twin, held, reviewed, still_open = (file(narrative="Ancient") for _ in range(5))
    serious, action = file(harm="severe"), planned(cast, reviewed, term)
    publish("ST13", events=[old])
    Event.objects.filter(batch=None).exclude(pk=still_open.pk).update(
        status="closed", closed_on=today() - timedelta(days=1200)
    )
    Event.objects.filter(pk=twin.pk).update(duplicate_of=old)
    hold_event(officer=cast.officer, event=held, reason="Inquest")
    with pytest.raises(ValidationError, match="legal hold"):
        remove_name(cast.officer, held, "Ancient")
    assert len(after_a_night()) == 7
    save_retention(
        administrator=cast.admin, rules=Retention(pk=1, years=3, serious_years=10), hold_everything=False
    )
    assert len(after_a_night()) == 7 and cast.officer.notices.filter(urgent=True).exists()
    Retention.objects.update(starts_on=today())
    assert after_a_night() == {held, reviewed, still_open, serious}
    Review.objects.update(signed_off_on=today())
    action.dropped = True
    action.save()
    assert after_a_night() == {held, still_open, serious}
    assert (Review.objects.count(), Lesson.objects.count()) == (0, 1)
    pse("import_reports", history)
    assert "Long ago" not in everything() and current_index().cases.size == 3
