"""Keeping an open event's referrals true to the rules, and telling the specialists of new ones."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from pse_reporting.accounts.models import today
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event
from pse_reporting.events.routes.models import Referral
from pse_reporting.matching.text.cases import case_of_event, stored_case
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.reviews.notifying import tell, tell_of_inbox
from pse_reporting.reviews.routes.rules import Rules, terms_covering
from pse_reporting.reviews.routes.suggested_terms import LIKELY
from pse_reporting.reviews.triage.routing import Team
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term


@dataclass(frozen=True)
class _Difference:
    new_team_ids: set[int]
    lapsed_ids: list[int]  # These are referrals that no rule supports any longer.


def to_change(event: Event, rules: Rules) -> _Difference | None:
    """What an officer sent or a specialist has handed back is left as it is."""
    likely_terms, possible_terms = _terms_of(event) if rules.ask_for_terms else (set(), set())
    referrals = list(Referral.objects.filter(event=event))
    new_team_ids = rules.team_ids_for(event, likely_terms) - {referral.team_id for referral in referrals}
    if new_team_ids and counted_together(event).filter(officers_only=True).exists():
        new_team_ids = set()

    # A suggestion that only wavers, as the suggester learns, does not take an event from a specialist.
    supported_team_ids = rules.team_ids_for(event, possible_terms)
    lapsed_ids = []
    for referral in referrals:
        is_by_rule_alone = not (referral.sent_by_id or referral.handed_back_on or referral.withdrawn)
        if event.is_open and is_by_rule_alone and referral.team_id not in supported_team_ids:
            lapsed_ids.append(referral.pk)
    return _Difference(new_team_ids, lapsed_ids) if new_team_ids or lapsed_ids else None


def _terms_of(event: Event) -> tuple[set[Term], set[Term]]:
    """The likely and the possible ones. An event that is being closed cannot wait for the worker."""
    taxonomy = catalogue()
    case = stored_case(event, taxonomy) if event.is_open else case_of_event(event)
    return terms_covering(case, taxonomy, LIKELY), terms_covering(case, taxonomy, WORTH_OFFERING)


def follow_rules(event: Event, rules: Rules) -> list[Referral]:
    """For use within `changing`. Returns the new referrals."""
    difference = to_change(event, rules)
    if difference is None:
        return []
    Referral.objects.filter(pk__in=difference.lapsed_ids).delete()
    return [
        Referral.objects.create(event=event, team_id=team_id, sent_on=today())
        for team_id in sorted(difference.new_team_ids)
    ]


def tell_specialists(event: Event, referrals: Collection[Referral]) -> None:
    """An import sends no mail, so its events only appear in their inboxes."""
    is_as_imported = event.batch_id and not event.version
    if referrals and not is_as_imported:
        key = f"sent {event.pk} {event.version}"
        tell(_readers_among(event, referrals), event, key, "An event has been sent to you as a specialist.")


def tell_of_backlog(event: Event, referrals: Collection[Referral], *, key: str) -> None:
    if referrals:
        text = "The routes have changed, and open events have been sent to you as a specialist."
        tell_of_inbox(_readers_among(event, referrals), key, text)


def _readers_among(event: Event, referrals: Collection[Referral]) -> set[int]:
    members = Q(specialist_teams__in=[referral.team_id for referral in referrals])
    return Team(members).readers_of(event)
