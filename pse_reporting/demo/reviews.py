"""The demo hospital's reviews and corrective actions, among them a fix that held and one that did not."""

from dataclasses import dataclass
from datetime import date, timedelta

from pse_reporting.accounts.models import Unit, User
from pse_reporting.demo.people import Cast
from pse_reporting.demo.sources import days_ago
from pse_reporting.events.models import Event
from pse_reporting.reviews.corrective_actions.planning import plan_action, update_action
from pse_reporting.reviews.corrective_actions.verifying import accept_action, verifiers_of
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.investigations.timeline import save_timeline_entry
from pse_reporting.reviews.models import Action, Review, TimelineEntry
from pse_reporting.taxonomy.models import Term

Strength = Action.Strength

_EVENTS_A_REVIEW = 8
_EVENTS_ON_A_TIMELINE = 2
_DAYS_TO_SIGN_OFF = 14


@dataclass(frozen=True)
class Planned:
    """A corrective action."""

    title: str
    strength: Action.Strength
    owner: str  # a username
    due_days_ago: int  # below zero if it is still to come
    evidence: str = ""  # with none, it was never done


@dataclass(frozen=True)
class Story:
    """A review of the events that have one term, and what it decided."""

    title: str
    term_code: str
    started_days_ago: int
    factor_codes: tuple[str, ...]
    findings: str
    corrective_actions: tuple[Planned, ...]
    unit_names: tuple[str, ...] = ()  # with none, its corrective actions are for every unit
    lead: str = "officer"  # a username; it takes someone else to accept the officer's own actions

    @property
    def started_on(self) -> date:
        return days_ago(self.started_days_ago)

    @property
    def signed_off_on(self) -> date:
        return self.started_on + timedelta(days=_DAYS_TO_SIGN_OFF)


STORIES = (
    Story(
        title="Falls on the way to the toilet",
        term_code="ST14",
        unit_names=("Alder ward", "Larch ward", "Hazel ward"),
        started_days_ago=450,
        factor_codes=("CF30", "CF03"),
        findings="Most fell at night, walking alone to a toilet that is far from the bed and poorly lit.",
        corrective_actions=(
            Planned(
                title="Put up “Call, don't fall” posters and run a refresher",
                strength=Strength.WEAKER,
                owner="manager",
                due_days_ago=420,
                evidence="Posters are at every bed.",
            ),
            Planned(
                title="Add a night toileting round to the policy",
                strength=Strength.WEAKER,
                owner="nurse",
                due_days_ago=390,
            ),
        ),
    ),
    Story(
        title="Mislabelled specimens",
        term_code="ST41",
        lead="investigator",
        started_days_ago=440,
        factor_codes=("CF18", "CF26"),
        findings="Labels printed in batches at the desk, and were carried to several bedsides at once.",
        corrective_actions=(
            Planned(
                title="Print labels at the bedside, after a wristband scan",
                strength=Strength.STRONGER,
                owner="officer",
                due_days_ago=400,
                evidence="Every ward has its printers.",
            ),
        ),
    ),
    Story(
        title="Infusion pumps",
        term_code="ST69",
        lead="investigator",
        started_days_ago=70,
        factor_codes=("CF23",),
        findings="Three models are in use, and their keypads differ.",
        corrective_actions=(
            Planned(
                title="Start every pump in the drug library",
                strength=Strength.INTERMEDIATE,
                owner="officer",
                due_days_ago=30,
                evidence="Checked on a sample of 40 pumps.",
            ),
            Planned(
                title="Move the wards to one pump model",
                strength=Strength.STRONGER,
                owner="manager",
                due_days_ago=-90,
            ),
        ),
    ),
)


def hold_past_reviews(cast: Cast) -> None:
    for story in STORIES:
        review = _investigate(cast.officer, story)
        for planned in story.corrective_actions:
            _plan(cast.officer, review, story, planned)
        outcome = f"We decided: {story.corrective_actions[0].title}."
        sign_off(officer=cast.officer, review=review, version=None, outcome=outcome)
        Review.objects.filter(pk=review.pk).update(
            started_on=story.started_on, signed_off_on=story.signed_off_on
        )


def _investigate(officer: User, story: Story) -> Review:
    term = Term.objects.get(code=story.term_code)
    earlier_events = Event.objects.filter(annotations__term=term, day__lt=story.started_on).order_by("-day")
    events = list(earlier_events[:_EVENTS_A_REVIEW])
    review = start_review(
        user=officer,
        title=story.title,
        kind=Review.Kind.THEMATIC,
        events=events,
        lead=User.objects.get(username=story.lead),
        team="Ward sisters and the safety officer",
    )
    factors = list(Term.objects.filter(code__in=story.factor_codes))
    changes = {"findings": story.findings, "factors": factors}
    update_review(user=officer, review=review, changes=changes, version=None)
    for event in events[:_EVENTS_ON_A_TIMELINE]:
        source = review.accounts.get(event=event.counted_as)
        entry = TimelineEntry(review=review, source=source, day=event.day, text=event.narrative)
        save_timeline_entry(user=officer, entry=entry)
    return review


def _plan(officer: User, review: Review, story: Story, planned: Planned) -> None:
    term = Term.objects.get(code=story.term_code)
    units = list(Unit.objects.filter(name__in=story.unit_names))
    corrective_action = Action(
        review=review,
        title=planned.title,
        strength=planned.strength,
        owner=User.objects.get(username=planned.owner),
        due_on=days_ago(planned.due_days_ago),
        decided_on=story.signed_off_on,
        measure=f"Fewer reports of {term.label.lower()}.",
    )
    plan_action(user=officer, action=corrective_action, terms=[term], units=units)
    if planned.evidence:
        changes = {"done_on": corrective_action.due_on, "evidence": planned.evidence}
        update_action(user=corrective_action.owner, action=corrective_action, changes=changes, version=None)
        _accept_on_the_day(corrective_action)


def _accept_on_the_day(corrective_action: Action) -> None:
    verifier = User.objects.get(pk=min(verifiers_of(corrective_action)))
    accept_action(user=verifier, action=corrective_action, version=None, confirmed=True)
    day = corrective_action.done_on
    Action.objects.filter(pk=corrective_action.pk).update(recorded_on=day, accepted_on=day)
