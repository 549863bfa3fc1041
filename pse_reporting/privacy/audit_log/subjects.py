"""Naming what audit entries are about, as far as the viewer may know it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet
from django.utils.text import capfirst

from pse_reporting import declare
from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit.log import PAGE
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.queries import readable_lessons
from pse_reporting.exchange.models import Upload
from pse_reporting.privacy.belonging import WRITTEN
from pse_reporting.privacy.models import Retention
from pse_reporting.reviews.corrective_actions.queries import actions_visible_to
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import Action, CandourPolicy, Review, SafetyAlert
from pse_reporting.reviews.safety_alerts.queries import alerts_visible_to
from pse_reporting.studies.models import Study
from pse_reporting.studies.queries import studies_run_by
from pse_reporting.taxonomy.models import Axis

# A row with a person's words in it is named only to those who may open it, and otherwise by its number.
_NAMED_TO: dict[type[Model], Callable[[User], QuerySet[Any]]] = {
    Event: lambda user: Event.objects.all(),  # by its reference alone
    Review: reviews_visible_to,
    Action: actions_visible_to,
    Lesson: readable_lessons,
    SafetyAlert: alerts_visible_to,
    Study: studies_run_by,
    Upload: lambda user: user.uploads.defer("data"),
}
_ONE_OF_A_KIND = {
    Installation: "",
    Retention: "The retention rules",
    CandourPolicy: "Candour's letter and time limits",
}


def subject_names(user: User, entries: Iterable[Entry]) -> dict[tuple[str, str], str]:
    """By the type and the id of the subject."""
    keys_by_type = defaultdict(set)
    for entry in entries:
        keys_by_type[entry.subject_type].add(entry.subject_id)
    names = {(PAGE, path): f"Page: {path}" for path in keys_by_type.pop(PAGE, ())}
    for subject_type, keys in keys_by_type.items():
        for key, name in _names(user, apps.get_model(subject_type), keys):
            names[subject_type, key] = name
    return names


def _names(user: User, model: type[Model], keys: set[str]) -> Iterator[tuple[str, str]]:
    kind = capfirst(str(model._meta.verbose_name))
    ids = [int(key) for key in keys if key.isdigit()]
    stored = {str(pk) for pk in model._base_manager.filter(pk__in=ids).values_list("pk", flat=True)}
    named = {str(row.pk): row for row in _nameable(user, model).filter(pk__in=ids)}
    for key in keys:
        if model in _ONE_OF_A_KIND:
            yield key, _ONE_OF_A_KIND[model]
        elif key in named:
            yield key, f"{kind}: {_name_of(named[key])}"
        elif key in stored:
            yield key, f"{kind} {key}"
        else:
            yield key, f"{kind} {key}, since deleted"


def _name_of(row: Model) -> str:
    """Staff see an axis as its question, which can be edited. Its name never changes."""
    return row.name if isinstance(row, Axis) else str(row)


def _nameable(user: User, model: type[Model]) -> QuerySet[Any]:
    """The rows whose names this user may be told."""
    if model in _NAMED_TO:
        return _NAMED_TO[model](user)
    has_a_name = model.__str__ is not Model.__str__
    if has_a_name and not declare.fields_holding(model, *WRITTEN):
        return model._base_manager.all()
    return model._base_manager.none()
