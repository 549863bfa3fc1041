"""What a precedent's card says was done about it."""

from dataclasses import dataclass

from django import template

from patterns.fixes import Verdict
from pse_reporting.events.models import Event, Harm
from pse_reporting.matching.search.queries import SimilarCase
from pse_reporting.reviews.corrective_actions.queries import FollowUp
from pse_reporting.reviews.models import VERDICT_TONES, Action
from pse_reporting.web.templatetags.badges import badge

register = template.Library()

# Whoever reads a precedent may copy its fix, so one that changed nothing is a warning too.
PRECEDENTS_TONES = {**VERDICT_TONES, Verdict.NO_CLEAR_CHANGE: "warning"}


@dataclass(frozen=True)
class WhatWasDone:
    label: str
    words: str
    action: Action | None = None


@register.filter
def of_event(follow_ups: dict[int, FollowUp], event: Event) -> FollowUp:
    return follow_ups[event.pk]


@register.filter
def main_response(event: Event, follow_ups: dict[int, FollowUp]) -> WhatWasDone | None:
    """The weightiest thing that followed an event."""
    reviews = list(follow_ups[event.pk].reviews)
    actions = [action for action in follow_ups[event.pk].actions if not action.dropped]
    if actions:
        done_first = min(actions, key=lambda action: action.done_on is None)
        return WhatWasDone("Action", done_first.title, done_first)
    lessons = event.lessons.all()
    if lessons:
        return WhatWasDone("Lesson", lessons[0].title)
    if reviews:
        return WhatWasDone("Review", str(reviews[0]))
    told = event.report.later_actions or event.report.immediate_action
    return WhatWasDone("Done", told) if told else None


@register.filter
def gravest_harm(cases: list[SimilarCase]) -> str:
    """A death or severe harm among the precedents, which folding them must not hide."""
    harms = {case.event.harm for case in cases if case.is_precedent}
    return next((harm for harm in (Harm.DEATH, Harm.SEVERE) if harm in harms), "")


@register.filter
def by_question(scores: dict[str, float], questions: dict[str, str]) -> list[tuple[str, float]]:
    """The page looks the questions up once, since that costs a query."""
    return [(questions.get(axis, axis), score) for axis, score in scores.items()]


@register.simple_tag
def held_badge(action: Action) -> str:
    """Whether the action was done, and whether it held."""
    if action.dropped:
        return badge("Dropped, never done")
    if action.done_on:
        return badge(action.verdict_in_words, PRECEDENTS_TONES[action.verdict])
    if action.said_done_on:
        return badge("Said to be done")
    return badge("Not done yet")
