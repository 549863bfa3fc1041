"""Badges for harm, status and what is due. Each has words, so that colour never tells anything alone."""

from datetime import date
from functools import cache

from django import template
from django.template import Context
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join

from patterns.fixes import Verdict
from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event, Harm, Status
from pse_reporting.reviews.models import VERDICT_TONES, VERDICTS_IN_WORDS
from pse_reporting.web.templatetags import components

register = template.Library()

# How many of the four steps each harm lights, and its tone.
_HARM_LOOKS: dict[str, tuple[int, str]] = {
    Harm.NONE: (0, "plain"),
    Harm.MILD: (1, "info"),
    Harm.MODERATE: (2, "warning"),
    Harm.SEVERE: (3, "bad"),
    Harm.DEATH: (4, "worst"),
}
_HARM_STEPS = 4
_STATUS_TONES: dict[str, str] = {Status.NEW: "info", Status.CLOSED: "good"}
_VERDICT_ICONS: dict[str, str] = {
    Verdict.FEWER: "arrow-trending-down",
    Verdict.MORE: "arrow-trending-up",
    Verdict.NO_CLEAR_CHANGE: "minus",
    Verdict.TOO_EARLY: "clock",
}
_DAYS_THAT_ARE_SOON = 2


@register.simple_tag
def badge(words: str, tone: str = "plain", *, icon: str = "") -> str:
    """The tones are plain, info, good, warning and bad."""
    return _badge(words, tone, components.icon(icon) if icon else "")


@register.simple_tag
def harm_badge(harm: str) -> str:
    if not harm:
        return badge("Ungraded")
    if harm not in _HARM_LOOKS:
        return badge(Harm(harm).label)
    lit, tone = _HARM_LOOKS[harm]
    return _badge(Harm(harm).label, tone, _harm_steps(lit))


@register.simple_tag
def named_harm_badge(name: str) -> str:
    """For a kept copy, which has the name that the harm had then."""
    grade = next((harm for harm in Harm if harm.label == name), None)
    return harm_badge(grade) if grade else badge(name)


@register.simple_tag
def status_badge(event: Event) -> str:
    if event.duplicate_of_id:
        return badge("Linked", icon="link")
    if event.set_aside:
        return badge("Set aside")
    return badge(event.get_status_display(), _STATUS_TONES.get(event.status, "plain"))


@register.simple_tag
def verdict_badge(verdict: str) -> str:
    """Whether a fix held."""
    return badge(VERDICTS_IN_WORDS[Verdict(verdict)], VERDICT_TONES[verdict], icon=_VERDICT_ICONS[verdict])


@register.simple_tag(takes_context=True)
def due_badge(context: Context, due_on: date) -> str:
    """A page that has many gives `today`, to save working it out for each."""
    day = context.get("today") or today()
    days_left = (due_on - day).days
    if days_left < 0:
        lateness = "1 day" if days_left == -1 else f"{-days_left:,} days"
        return badge(f"{lateness} overdue", "bad", icon="exclamation-circle")
    if days_left == 0:
        return badge("Due today", "warning", icon="clock")
    words = "Due " + date_format(due_on, "j M" if due_on.year == day.year else "j M Y")
    return badge(words, "warning", icon="clock") if days_left <= _DAYS_THAT_ARE_SOON else badge(words)


def _badge(words: object, tone: str, picture: str) -> str:
    return format_html('<span class="badge tone-{}">{}{}</span>', tone, picture, words)


@cache
def _harm_steps(lit: int) -> str:
    """Rising bars, like a phone's signal."""
    bars = []
    for step in range(_HARM_STEPS):
        height = 4 + 2 * step
        bars.append((3 * step, 10 - height, height, "is-lit" if step < lit else "is-unlit"))
    drawn = format_html_join("", '<rect x="{}" y="{}" width="2" height="{}" class="{}"/>', bars)
    return format_html('<svg class="harm-steps" width="11" height="10" aria-hidden="true">{}</svg>', drawn)
