"""What someone may do with an event at triage, and which of those steps fits it best."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.events.harm import URGENT_HARMS, harm_to_act_on, is_graded, is_serious
from pse_reporting.events.models import Event, Status
from pse_reporting.events.routes.marks import marked_among
from pse_reporting.reviews.duties.owed import any_owes_a_duty
from pse_reporting.reviews.models import ChosenResponse
from pse_reporting.reviews.triage.life_cycle import check_manager_may_close, is_in_review
from pse_reporting.reviews.triage.marked_terms import marked_terms_of
from pse_reporting.reviews.triage.routing import Team, needs_officer
from pse_reporting.reviews.triage.updating import Then
from pse_reporting.taxonomy.models import Term


@dataclass(frozen=True)
class NextSteps:
    main: Then
    others: list[Then]
    why_not_close: str = ""


def next_steps(user: User, event: Event, *, harm: str = "", added_terms: Collection[Term] = ()) -> NextSteps:
    """`harm` and `added_terms` are what the person has chosen, and not yet saved."""
    if not event.is_open:
        return NextSteps(Then.SAVE, [Then.KEEP])
    team = Team.around(event)
    foreseen = _as_it_would_be(event, harm, added_terms)
    if user.pk in team.officers_of(event):
        steps = (
            [Then.CLOSE, Then.KEEP, Then.HAND_OVER] if team.managers_of(event) else [Then.CLOSE, Then.KEEP]
        )
        main = _best_for_an_officer(user, foreseen)
        return NextSteps(main, [step for step in steps if step != main])
    return _for_a_manager(foreseen, has_an_officer=bool(team.officers_of(event)))


def _as_it_would_be(event: Event, harm: str, added_terms: Collection[Term]) -> Event:
    """Serious harm still counts until a lower grade has been saved and accepted."""
    foreseen = copy(event)
    foreseen.harm = harm or event.harm
    if is_serious(event):
        foreseen.unaccepted_harm = harm_to_act_on(event)
    _mark(foreseen, marked_among(list(added_terms)))
    return foreseen


def _mark(foreseen: Event, marked: list[Term]) -> None:
    if marked and not foreseen.marked_term_id:
        foreseen.marked_term = marked[0]


def _best_for_an_officer(officer: User, event: Event) -> Then:
    if is_in_review(event):
        return Then.SAVE
    if harm_to_act_on(event) in URGENT_HARMS:
        has_a_response = ChosenResponse.objects.filter(event=event).exists() or event.reviews.exists()
        return Then.KEEP if has_a_response or not event.is_counted else Then.RESPOND
    if not is_graded(event.harm) and not event.is_good_care:
        return Then.KEEP  # It could be severe.
    is_a_concern = is_serious(event) or event.safeguarding_concern or event.marked_term_id
    was_passed_up = event.status == Status.WITH_OFFICER and not event.assignee_id
    is_unread = event.status == Status.NEW or event.awaits_officer or was_passed_up
    if (is_a_concern and is_unread) or any_owes_a_duty(officer, [event]):
        return Then.KEEP
    return Then.CLOSE


def _for_a_manager(event: Event, *, has_an_officer: bool) -> NextSteps:
    _mark(event, marked_terms_of(event, read_afresh=True))  # Closing would read it afresh too.
    passing_on = [Then.PASS_UP] if has_an_officer else []
    try:
        check_manager_may_close(event)
    except ValidationError as refusal:
        why = " ".join(refusal.messages)
        if is_in_review(event):
            return NextSteps(Then.SAVE, [Then.KEEP], why)
        if passing_on and needs_officer(event):
            return NextSteps(Then.PASS_UP, [Then.KEEP], why)
        return NextSteps(Then.KEEP, passing_on, why)
    return NextSteps(Then.CLOSE, [Then.KEEP, *passing_on])
