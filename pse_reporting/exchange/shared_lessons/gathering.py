"""What a shared lesson takes along: its terms, and its actions with what became of them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from ontology import AxisKind
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.models import Lesson
from pse_reporting.events.visibility import scope_of
from pse_reporting.exchange.shared_lessons.reading import FORMAT, VERSION
from pse_reporting.matching.libraries.models import OutsideAction
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcomes_of
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import implied_classes_by_term

_DECIMALS = 2
_MOST_OTHER_NAMES = 20


@dataclass(frozen=True)
class SharedTerm:
    """With other names, by which an installation that lacks the term can find the nearest that it has."""

    axis: str
    code: str
    label: str
    classes: list[str]
    broader: list[str]


@dataclass(frozen=True)
class SharedLesson:
    """The file has these fields and no others. None is a count, a day, a person or a unit."""

    id: str
    year: int
    title: str
    what_happened: str
    what_helped: str
    credit: str
    terms: list[SharedTerm]
    actions: list[OutsideAction]


def as_shared(officer: Actor, published: Sequence[Lesson]) -> list[SharedLesson]:
    """Their words are as they stand here, and have yet to pass the identifier check."""
    actions = _actions_by_lesson(officer, published)
    terms = _shared_terms({term_id for lesson in published for term_id in lesson.term_ids()})
    shared = []
    for lesson in published:
        assert lesson.published_on
        its_terms = [terms[term_id] for term_id in sorted(lesson.term_ids()) if term_id in terms]
        shared.append(
            SharedLesson(
                id=str(lesson.pk),
                year=lesson.published_on.year,
                title=lesson.title,
                what_happened=lesson.what_happened,
                what_helped=lesson.what_helped,
                credit=lesson.credit,
                terms=its_terms,
                actions=actions[lesson.pk],
            )
        )
    return shared


def as_document(lessons: Sequence[SharedLesson], *, source: str, terms_of_use: str) -> dict[str, object]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "source": source,
        "terms_of_use": terms_of_use,
        "lessons": [asdict(lesson, dict_factory=_without_empty_values) for lesson in lessons],
    }


def _without_empty_values(fields: list[tuple[str, object]]) -> dict[str, object]:
    return {name: value for name, value in fields if value is not None and value != ""}


def _shared_terms(term_ids: Collection[int]) -> dict[int, SharedTerm]:
    """The terms that say where it happened stay here, and so do those that no curator has accepted."""
    taxonomy = catalogue()
    classes = implied_classes_by_term()
    shared = {}
    for term_id in term_ids:
        term, *broader = taxonomy.ancestors(taxonomy.terms[term_id])
        if term.accepted and term.axis.kind != AxisKind.UNIT:
            shared[term_id] = SharedTerm(
                axis=term.axis.name,
                code=term.code,
                label=term.label,
                classes=[each.target for each in classes.get(term_id, [])][:_MOST_OTHER_NAMES],
                broader=[each.label for each in broader if each.accepted][:_MOST_OTHER_NAMES],
            )
    return shared


def _actions_by_lesson(officer: Actor, lessons: Sequence[Lesson]) -> dict[int, list[OutsideAction]]:
    """Every action that the officer may see and that followed a lesson's events. Nobody picks among them."""
    lesson_ids_by_action = defaultdict(set)
    for path in ("event__lessons", "review__events__lessons"):
        for action_id, lesson_id in Action.objects.filter(**{f"{path}__in": lessons}).values_list("pk", path):
            lesson_ids_by_action[action_id].add(lesson_id)
    actions = list(reviewed_actions(officer).filter(pk__in=lesson_ids_by_action))
    outcomes = outcomes_of(actions, scope_of(officer))
    by_lesson = defaultdict(list)
    for action in actions:
        for lesson_id in lesson_ids_by_action[action.pk]:
            by_lesson[lesson_id].append(_shared_action(action, outcomes.get(action.pk)))
    return by_lesson


def _shared_action(action: Action, outcome: Outcome | None) -> OutsideAction:
    strength = Action.Strength(action.strength).name.lower()
    if action.dropped:
        return OutsideAction(action.title, strength, OutsideAction.DROPPED)
    if not action.done_on:
        return OutsideAction(action.title, strength, OutsideAction.NOT_DONE)
    if outcome is None:
        return OutsideAction(action.title, strength, OutsideAction.DONE)
    effect = outcome.effect
    return OutsideAction(
        action.title,
        strength,
        OutsideAction.DONE,
        verdict=effect.verdict.value,
        ratio=_rounded(effect.ratio),
        low=_rounded(effect.low),
        high=_rounded(effect.high),
    )


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, _DECIMALS)
