"""An administrator tries, saves and removes the rules that send events to specialists."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import SpecialistTeam, User, today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.accounts.teams import note_reading_administrators, own_team_of
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Harm, Kind
from pse_reporting.events.routes.models import RoutingRule
from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import events_in, kept_from_managers, scope_of
from pse_reporting.jobs import counters
from pse_reporting.matching.text.cases import stored_case
from pse_reporting.reviews.routes.rules import ROUTES, Conditions, terms_covering
from pse_reporting.reviews.routes.suggested_terms import LIKELY
from pse_reporting.taxonomy.catalogue import catalogue
from similarity import Case

LEAST_HARMS = (Harm.MILD, Harm.MODERATE, Harm.SEVERE, Harm.DEATH)

_EVENTS_A_READ = 500


@dataclass(frozen=True)
class Trial:
    """It has only counts, since an administrator reads no reports by that role."""

    since: date
    until: date
    events: int
    sent: int
    sent_on_a_suggestion: int


@transaction.atomic
def save_routing_rule(
    *, administrator: Actor, rule: RoutingRule, to: SpecialistTeam | User, conditions: Conditions
) -> None:
    """The worker then applies it to the events that are open."""
    require(administrator, Permission.ADMINISTER)
    _check(conditions)
    rule.team = own_team_of(administrator, to) if isinstance(to, User) else to
    rule.kinds = list(dict.fromkeys(conditions.kinds))
    rule.least_harm = conditions.least_harm
    rule.full_clean()
    rule.save()
    rule.terms.set(conditions.terms)
    rule.sites.set(conditions.sites)
    rule.divisions.set(conditions.divisions)
    rule.units.set(conditions.units)
    audit.record(administrator, "routing_rule.saved", rule, detail=f"{rule}, to {rule.team}")
    note_reading_administrators(administrator, rule.team.members.all())
    counters.advance(ROUTES)


@transaction.atomic
def remove_routing_rule(*, administrator: Actor, rule: RoutingRule) -> None:
    require(administrator, Permission.ADMINISTER)
    audit.record(administrator, "routing_rule.removed", rule, detail=str(rule))
    rule.delete()
    counters.advance(ROUTES)


def try_routing_rule(*, administrator: Actor, conditions: Conditions) -> Trial:
    """What it would have sent of the events that were reported since the start of last month."""
    require(administrator, Permission.ADMINISTER)
    _check(conditions)
    until = today()
    since = (until.replace(day=1) - timedelta(days=1)).replace(day=1)
    scope = Scope(everything=True, kept_ids=scope_of(administrator).kept_ids)
    all_not_kept = events_in(scope, good_care=Kind.GOOD_CARE in conditions.kinds)
    recent = Selection(dated_by=DatedBy.REPORTED, since=since, until=until).apply(all_not_kept, administrator)
    events = recent.exclude(pk__in=kept_from_managers()).select_related("unit", "reading")

    taxonomy = catalogue()
    tried = 0
    sent = 0
    sent_on_tags = 0
    for event in events.prefetch_related("annotations").iterator(_EVENTS_A_READ):
        case = stored_case(event, taxonomy)
        tried += 1
        sent += conditions.are_met_by(event, terms_covering(case, taxonomy, LIKELY))
        sent_on_tags += conditions.are_met_by(event, terms_covering(Case(case.tags), taxonomy, LIKELY))
    return Trial(since, until, events=tried, sent=sent, sent_on_a_suggestion=sent - sent_on_tags)


def _check(conditions: Conditions) -> None:
    if conditions.is_empty:
        raise ValidationError(
            "Choose a term, a kind, a harm or a place. Otherwise it would send every event."
        )
    if not set(conditions.kinds) <= set(Kind.values):
        raise ValidationError({"kinds": f"Choose from: {', '.join(Kind.values)}."})
    if conditions.least_harm and conditions.least_harm not in LEAST_HARMS:
        raise ValidationError({"least_harm": f"Choose from: {', '.join(LEAST_HARMS)}."})
