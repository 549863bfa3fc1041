"""The steps that the worker proposes for a review's timeline."""

from pse_reporting.reviews.investigations.proposing_steps import draft_timelines
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import DraftStep
from tests.apps.helpers import remove_name


def test_proposed_steps_are_accepted_edited_or_dropped(cast, file, browser):
    event = file(
        narrative="Okafor was found on the floor at 03:00. The doctor examined her. The bed rail was down."
    )
    review = start_review(user=cast.officer, title="A fall", kind="huddle", events=[event])
    officer = browser(cast.officer)
    path = f"/reviews/{review.pk}/draft/"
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
