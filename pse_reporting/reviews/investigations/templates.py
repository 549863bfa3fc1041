"""What each kind of review sets out to answer, and how long it usually has."""

from dataclasses import dataclass
from datetime import date, timedelta

from pse_reporting.reviews.models import Review


@dataclass(frozen=True)
class Heading:
    key: str  # It is stored with the answer, so it never changes.
    title: str
    prompt: str


@dataclass(frozen=True)
class Template:
    days: int
    headings: tuple[Heading, ...]


_HAPPENED = Heading("happened", "What happened", "The events in order, as those who were there saw them.")
_AT_ONCE = Heading("at_once", "What was made safe at once", "What has changed already, and what cannot wait.")
_SUPPORT = Heading("support", "Who needs support", "The patient, their family and the staff.")
_EXPECTED = Heading("expected", "What was meant to happen", "What each person expected at the start.")
_DIFFERENCE = Heading("difference", "Why the two differed", "What made sense at the time, and why.")
_WENT_WELL = Heading("went_well", "What went well", "What limited the harm, and should be kept.")
_LEARNING = Heading("learning", "What we will do differently", "Plan each change as an action.")
_SCOPE = Heading(
    "scope", "What this review covers", "The questions that it must answer, and what it leaves out."
)
_USUAL_WORK = Heading(
    "usual_work", "How the work is usually done", "On an ordinary day, whatever the policy says."
)
_VIEWS = Heading("views", "What each profession saw", "Where their accounts agree, and where they do not.")
_SYSTEM = Heading(
    "system",
    "What in the system played a part",
    "People, tasks, tools, the setting, the organisation and pressures from outside it.",
)
_INVOLVEMENT = Heading(
    "involvement", "How the patient, family and staff took part", "Who was asked, and what mattered to them."
)
_SOURCES = Heading("sources", "What evidence was used", "Records, conversations, visits and equipment.")
_SHARING = Heading("sharing", "Who will hear what was found", "Inside the organisation and outside it.")

_TEMPLATES: dict[str, Template] = {
    Review.Kind.HUDDLE: Template(7, (_HAPPENED, _AT_ONCE, _SUPPORT, _LEARNING)),
    Review.Kind.AFTER_ACTION: Template(21, (_EXPECTED, _HAPPENED, _DIFFERENCE, _WENT_WELL, _LEARNING)),
    Review.Kind.MULTIDISCIPLINARY: Template(42, (_SCOPE, _USUAL_WORK, _VIEWS, _SYSTEM, _LEARNING)),
    Review.Kind.INVESTIGATION: Template(
        90, (_SCOPE, _INVOLVEMENT, _SOURCES, _HAPPENED, _USUAL_WORK, _SYSTEM, _WENT_WELL, _LEARNING, _SHARING)
    ),
}
_HEADINGS = {heading.key: heading for template in _TEMPLATES.values() for heading in template.headings}


def usual_due_day(kind: str, started_on: date) -> date | None:
    """None for a kind that has no template."""
    template = _TEMPLATES.get(kind)
    return started_on + timedelta(days=template.days) if template else None


def sections_of(review: Review) -> dict[Heading, str]:
    """Its template's headings with their answers, and then any that it answered as another kind of review."""
    template = _TEMPLATES.get(review.kind)
    sections = dict.fromkeys(template.headings if template else (), "")
    for section in review.sections.all():
        sections[_HEADINGS[section.heading]] = section.text
    return sections
