"""A name that is removed leaves the database, the index and the suggester, and does not come back."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from narrative.words import hashes
from pse_reporting.events.models import Event
from pse_reporting.matching.search.index import current_index, tidy_index
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.loaded_models import suggester
from pse_reporting.privacy.holds import hold_event
from pse_reporting.reviews.investigations.reviewing import update_review
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from tests.apps.helpers import planned, remove_name
from tests.apps.privacy.stored_rows import everything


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
    (word_hash,) = hashes("Keefe")
    assert word_hash in suggester().examples.vocabulary
    assert word_hash in current_index().snapshot.arrays["words"]

    remove_name(cast.officer, second, "O'Keefe")
    remove_name(cast.officer, event, "ann", "O'Keefe", reason="It named O'Keefe")
    finish_readings()
    assert Event.objects.get(pk=event.pk).narrative == "[removed] [removed] fell; her cannula came out."
    assert "keefe" not in everything().lower()
    assert word_hash not in suggester().examples.vocabulary
    index = tidy_index()
    assert word_hash not in index.snapshot.arrays["words"]
    assert len(index.rows_of([event.pk, second.pk])) == 2
    assert len(list((settings.DATA_DIR / "index").glob("*.words.bin"))) == 1


def test_a_manager_cannot_remove_a_name(cast, file):
    with pytest.raises(PermissionDenied):
        remove_name(cast.manager, file(narrative="Ann fell."), "Ann")


def test_a_name_cannot_be_removed_from_a_held_event(cast, file):
    held = file(narrative="Ancient")
    hold_event(officer=cast.officer, event=held, reason="Inquest")
    with pytest.raises(ValidationError, match="legal hold"):
        remove_name(cast.officer, held, "Ancient")


def test_a_name_goes_in_each_of_its_spellings(cast, file):
    event = file(narrative="José Müllerton fell. Mullerton's MRN7788991, bed 77889910, josé rang.")
    remove_name(cast.officer, event, "Jose Müllerton", "7788991")
    narrative = Event.objects.get().narrative
    assert narrative == "[removed] fell. [removed]'s MRN[removed], bed 77889910, [removed] rang."


@pytest.fixture
def redacted_import(cast, pse):
    text = "id,occurred_on,narrative\n1,2020-01-05,Okafor fell\n"
    pse("import_reports", text)
    remove_name(cast.officer, Event.objects.get(), "Okafor")
    return text


def test_importing_the_file_again_brings_nothing_back(pse, redacted_import):
    pse("import_reports", redacted_import)
    assert Event.objects.get().narrative == "[removed] fell"


def test_undoing_the_import_and_importing_again_brings_nothing_back(pse, redacted_import):
    pse("undo_import", None, Event.objects.get().batch_id)
    pse("import_reports", redacted_import)
    assert "Okafor" not in everything()
