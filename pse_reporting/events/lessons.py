"""What a lesson must be, and who may read or edit it. `privacy` saves it, after checking for identifiers."""

import re

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.models import Lesson
from pse_reporting.events.visibility import is_among, overseen_by, scope_of
from pse_reporting.limits import LINK_LENGTH, LINKS_A_LESSON

LESSONS = "lessons"  # The name of the counter of changes to them.


def check_lesson(lesson: Lesson) -> None:
    if len(lesson.links) > LINKS_A_LESSON:
        raise ValidationError({"links": f"Give at most {LINKS_A_LESSON} links."})
    for link in lesson.links:
        if max(len(link["title"]), len(link["url"])) > LINK_LENGTH:
            raise ValidationError({"links": f"Shorten each title and address to {LINK_LENGTH:,} characters."})
        if not is_web_address(link["url"]):
            raise ValidationError({"links": f"“{link['url']}” is not an http or https address."})
    lesson.full_clean()


def is_web_address(text: str) -> bool:
    """Looser than Django's check, which refuses intranet hosts such as http://policies/falls."""
    return bool(re.fullmatch(r"https?://[^\s/]\S*", text, re.IGNORECASE))


def published_lessons() -> QuerySet[Lesson]:
    return Lesson.objects.exclude(published_on=None)


def editable_lessons(visitor: Visitor) -> QuerySet[Lesson]:
    """An officer works on the lessons about their events, and on those about none."""
    if not scope_of(visitor).is_officer:
        return Lesson.objects.none()
    about = Lesson.events.through.objects
    theirs = about.filter(is_among(overseen_by(visitor, uncounted=True)))
    return Lesson.objects.filter(Q(pk__in=theirs.values("lesson")) | ~Q(pk__in=about.values("lesson")))


def readable_lessons(user: User) -> QuerySet[Lesson]:
    return published_lessons() | editable_lessons(user)
