"""The clusters of a pack, each told by its events' terms, since their words could name someone."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import F, FilteredRelation, Q, QuerySet

from ontology import AxisKind
from patterns.clusters import FEWEST_EVENTS
from pse_reporting.events.models import Event
from pse_reporting.insights.clusters.sight import ROLES_IN_THE_RISE, members_among
from pse_reporting.insights.models import Cluster, Member
from pse_reporting.insights.periods import Period
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_LEAST_SHARE_FOR_A_NAME = 0.5


@dataclass(frozen=True)
class Rise:
    cluster: Cluster
    events: int
    term: Term | None  # The most specific that covers half of its events.
    role: Member.Role  # What has been decided about it.


def rises_among(events: QuerySet[Event], period: Period) -> list[Rise]:
    """The clusters that grew in the period, where these events alone are enough to make one. One query."""
    members = members_among(events).filter(
        role__in=ROLES_IN_THE_RISE,
        cluster__found_on__lte=period.until,
        cluster__growing_on__gte=period.since,
    )
    tags = FilteredRelation("event__annotations", condition=Q(event__annotations__removed_at=None))
    with_each_tag = members.annotate(tags=tags, term_id=F("tags__term")).select_related("cluster")
    terms_by_event: dict[Cluster, dict[int, set[Term]]] = defaultdict(lambda: defaultdict(set))
    roles: dict[Cluster, dict[int, str]] = defaultdict(dict)
    for member in with_each_tag.order_by("-cluster__growing_on", "-cluster"):
        roles[member.cluster][member.event_id] = member.role
        terms_by_event[member.cluster][member.event_id].update(_subjects_covering(member.term_id))
    return [
        Rise(cluster, len(by_event), _shared_term(list(by_event.values())), _decision(roles[cluster]))
        for cluster, by_event in terms_by_event.items()
        if len(by_event) >= FEWEST_EVENTS
    ]


def _subjects_covering(term_id: int | None) -> list[Term]:
    taxonomy = catalogue()
    term = taxonomy.terms.get(term_id or 0)
    return taxonomy.ancestors(term) if term and term.axis.kind == AxisKind.SUBJECT else []


def _shared_term(terms_of_each: list[set[Term]]) -> Term | None:
    counts = Counter(term for terms in terms_of_each for term in terms)
    shared = [term for term in counts if counts[term] >= _LEAST_SHARE_FOR_A_NAME * len(terms_of_each)]
    return max(
        shared, key=lambda term: (len(catalogue().ancestors(term)), counts[term], term.pk), default=None
    )


def _decision(role_by_event: dict[int, str]) -> Member.Role:
    counts = Counter(role_by_event.values())
    if counts[Member.Role.NEW] >= FEWEST_EVENTS:
        return Member.Role.NEW
    return Member.Role.REVIEWED if counts[Member.Role.REVIEWED] else Member.Role.DISMISSED
