"""The demo hospital's reviews and actions, among them a fix that held and one that did not."""

from dataclasses import dataclass
from datetime import date, timedelta

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.events.models import Event, Status
from pse_reporting.reviews.corrective_actions.planning import plan_action, update_action
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.investigations.timeline import save_timeline_entry
from pse_reporting.reviews.models import Action, Review, TimelineEntry
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.taxonomy.models import Term

Strength = Action.Strength


@dataclass(frozen=True)
class Planned:
    title: str
    strength: Action.Strength
    owner: str
    due: int  # days ago
    evidence: str = ""  # with none, it was never done


@dataclass(frozen=True)
class Story:
    title: str
    code: str
    units: tuple[str, ...]
    started: int
    factors: tuple[str, ...]
    findings: str
    actions: tuple[Planned, ...]


STORIES = (
    Story(
        "Falls on the way to the toilet",
        "ST14",
        ("Alder ward", "Larch ward", "Hazel ward"),
        450,
        ("CF30", "CF03"),
        "Most fell at night, walking alone to a toilet that is far from the bed and poorly lit.",
        (
            Planned(
                "Put up “Call, don't fall” posters and run a refresher",
                Strength.WEAKER,
                "manager",
                420,
                "Posters are at every bed.",
            ),
            Planned("Add a night toileting round to the policy", Strength.WEAKER, "nurse", 390),
        ),
    ),
    Story(
        "Mislabelled specimens",
        "ST41",
        (),
        440,
        ("CF18", "CF26"),
        "Labels printed in batches at the desk, and were carried to several bedsides at once.",
        (
            Planned(
                "Print labels at the bedside, after a wristband scan",
                Strength.STRONGER,
                "officer",
                400,
                "Every ward has its printers.",
            ),
        ),
    ),
    Story(
        "Infusion pumps",
        "ST69",
        (),
        70,
        ("CF23",),
        "Three models are in use, and their keypads differ.",
        (
            Planned(
                "Start every pump in the drug library",
                Strength.INTERMEDIATE,
                "officer",
                30,
                "Checked on a sample of 40 pumps.",
            ),
            Planned("Move the wards to one pump model", Strength.STRONGER, "manager", -90),
        ),
    ),
)


def _ago(days: int) -> date:
    return today() - timedelta(days=days)


def tell_stories(users: dict[str, User]) -> None:
    officer = users["officer"]
    for story in STORIES:
        term, units = Term.objects.get(code=story.code), list(Unit.objects.filter(name__in=story.units))
        events = list(
            Event.objects.filter(annotations__term=term, day__lt=_ago(story.started)).order_by("-day")[:8]
        )
        review = start_review(
            user=officer,
            title=story.title,
            kind=Review.Kind.THEMATIC,
            events=events,
            team="Ward sisters and the safety officer",
        )
        changes = {"findings": story.findings, "factors": list(Term.objects.filter(code__in=story.factors))}
        update_review(user=officer, review=review, changes=changes, version=None)
        for event in events[:2]:
            save_timeline_entry(
                user=officer, entry=TimelineEntry(review=review, day=event.day, text=event.narrative)
            )
        for planned in story.actions:
            action = Action(
                review=review,
                title=planned.title,
                strength=planned.strength,
                owner=users[planned.owner],
                due_on=_ago(planned.due),
                decided_on=_ago(story.started - 14),
            )
            action.measure = f"Fewer reports of {term.label.lower()}."
            plan_action(user=officer, action=action, terms=[term], units=units)
            if planned.evidence:
                update_action(
                    user=officer,
                    action=action,
                    changes={"done_on": action.due_on, "evidence": planned.evidence},
                    version=None,
                )
        sign_off(
            officer=officer, review=review, version=None, outcome=f"We decided: {story.actions[0].title}."
        )
        Review.objects.filter(pk=review.pk).update(
            started_on=_ago(story.started), signed_off_on=_ago(story.started - 14)
        )

    event = Event.objects.filter(
        status=Status.NEW, annotations__term__code="ST19", reports__identity="anonymous"
    ).earliest("pk")
    write_to_reporter(
        author=officer,
        event=event,
        text="Was the dose showing on the chart at handover?",
        is_question=True,
    )
    add_to_report(report=event.report, text="Only if you scrolled down. It is on a second page now.")
    add_note(author=officer, event=event, text="Ask pharmacy when the chart's layout changed.")
