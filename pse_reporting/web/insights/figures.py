"""Who a page of figures counts as, since an executive counts events that she cannot open."""

from django.core.exceptions import ValidationError

from patterns.questions import Asks, By
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.events.queries import NOT_BY_WORDS, Selection, is_coded, reader_of_figures
from pse_reporting.insights.questions.queries import Question

_NOT_IN_NUMBERS = "An executive sees figures. Ask how many, which has most, or whether they are rising."


def reader_for(user: User, *selections: Selection) -> User:
    """Raises `ValidationError` where an executive would otherwise be shown a false count of none."""
    if not all(map(is_coded, selections)):
        _require_a_reader(user, NOT_BY_WORDS)
    return reader_of_figures(user, *selections)


def reader_for_question(user: User, question: Question) -> User:
    """The drugs come from the reports' words, and what was tried from their reviews."""
    if question.asks in (Asks.TRIED, Asks.GOES_WITH) or question.by == By.DRUG:
        _require_a_reader(user, _NOT_IN_NUMBERS)
        return user
    return reader_for(user, question.selection, question.other or question.selection)


def reader_of_the_pack(user: User) -> User:
    """An officer who is also an executive keeps her own pack, with its events and actions."""
    return user if Permission.REVIEW in permissions_of(user) else reader_of_figures(user)


def _require_a_reader(user: User, refusal: str) -> None:
    if Permission.READ_EVENTS not in permissions_of(user):
        raise ValidationError(refusal)
