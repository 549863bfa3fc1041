"""Answering the headings of a review's template."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.reviews.investigations.templates import Heading, sections_of
from pse_reporting.reviews.models import Review, Section


def write_sections(user: User, review: Review, answers: Mapping[str, str]) -> bool:
    """By the key of the heading. The caller has locked the review. Returns whether any was different."""
    stored = sections_of(review)
    unknown = sorted(set(answers) - {heading.key for heading in stored})
    if unknown:
        raise ValidationError({"sections": f"This review has no heading “{unknown[0]}”."})
    lines = []
    for heading, before in stored.items():
        text = answers.get(heading.key, before).strip()
        if text != before:
            _store(review, heading, text)
            lines.append(f"{heading.title}: {before or 'none'} → {text or 'none'}")
    if lines:
        review.version += 1
        review.save(update_fields=["version"])
        audit.record(user, "review.changed", review, ["sections"], "\n".join(lines))
    return bool(lines)


def _store(review: Review, heading: Heading, text: str) -> None:
    review.sections.filter(heading=heading.key).delete()
    if text:
        section = Section(review=review, heading=heading.key, text=text)
        section.full_clean()
        section.save()
