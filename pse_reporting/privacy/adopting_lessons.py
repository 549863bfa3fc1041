"""Taking up another organisation's lesson as a draft of our own, which keeps its credit."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import Truncator

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.events.lessons import LESSONS, readable_lessons
from pse_reporting.events.models import Lesson
from pse_reporting.jobs import counters
from pse_reporting.limits import NAME_LENGTH, TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.matching.libraries.agreeing_terms import AgreeingTerms
from pse_reporting.matching.models import OutsideCase
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.reviews.corrective_actions.elsewhere import in_a_line
from pse_reporting.taxonomy.catalogue import catalogue


@transaction.atomic
def adopt_lesson(*, officer: User, case: OutsideCase) -> Lesson:
    """If someone has adopted it already, it returns that lesson."""
    require(officer, Permission.REVIEW)
    if not case.has_something_to_teach:
        raise ValidationError("This case does not say what was done, so there is no lesson to adopt.")
    counters.lock(LESSONS)
    adopted = lesson_adopted_from(officer, case)
    if adopted:
        return adopted
    lesson = Lesson(
        title=Truncator(str(case)).chars(NAME_LENGTH),
        what_happened=Truncator(case.what_happened or str(case)).chars(TEXT_LENGTH),
        what_helped=Truncator(_what_helped(case)).chars(TEXT_LENGTH),
        links=[{"title": case.library.name, "url": case.link}] if case.link else [],
        credit=_credit_for(case),
        adopted_from=_origin_of(case),
    )
    offered = catalogue().accepted
    term_ids = AgreeingTerms(offered).ids_for(case.categories)[:TERMS_AN_EVENT]
    terms = {offered.current(term_id) for term_id in term_ids}
    save_lesson(officer=officer, lesson=lesson, terms=terms, events=[], publish=False)
    return lesson


def lesson_adopted_from(reader: User, case: OutsideCase) -> Lesson | None:
    return readable_lessons(reader).filter(adopted_from=_origin_of(case)).first()


def _origin_of(case: OutsideCase) -> str:
    """It lasts when a load changes the case, which then has another row."""
    return f"{case.library_id} {case.reference}"


def _what_helped(case: OutsideCase) -> str:
    paragraphs = [case.what_helped, case.what_was_done]
    if case.actions:
        paragraphs.append("\n".join(["What they tried:", *map(in_a_line, case.actions_taken)]))
    return "\n\n".join(filter(None, paragraphs))


def _credit_for(case: OutsideCase) -> str:
    library = case.library
    sentences = [f"Adapted from {(library.source or library.name).rstrip('.')}."]
    if library.terms_of_use:
        sentences.append(f"Terms of use: {library.terms_of_use}")
    if case.credit:
        sentences.append(f"Their own credit: {case.credit}")
    return "\n".join(sentences)
