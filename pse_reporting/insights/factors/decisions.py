"""What an officer decides: which axes get a factor map, and whether an edge is real."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.insights.factors.map_training import MAPS_ASKED_FOR
from pse_reporting.insights.factors.seen_edges import seen_edges
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.models import Axis

_VERB_BY_VERDICT = {
    True: "edge.confirmed",
    False: "edge.rejected",
    None: "edge.reopened",
}


@transaction.atomic
def ask_for_map(*, officer: User, source: Axis, target: Axis) -> FactorMap:
    """Have the worker learn the map of these axes, unless it does already."""
    require(officer, Permission.REVIEW)
    if source == target:
        raise ValidationError("Choose two different questions.")
    factor_map, is_new = FactorMap.objects.get_or_create(source=source, target=target)
    if is_new:
        audit.record(officer, "map.added", factor_map)
        counters.advance(MAPS_ASKED_FOR)
    return factor_map


@transaction.atomic
def judge_edge(*, officer: User, edge: Edge, verdict: bool | None) -> None:
    """True confirms the edge, False rejects it, and None leaves it to the checks again."""
    require(officer, Permission.REVIEW)
    _require_sight_of(officer, edge)
    Edge.objects.filter(pk=edge.pk).update(verdict=verdict)
    audit.record(officer, _VERB_BY_VERDICT[verdict], edge)


def _require_sight_of(officer: User, edge: Edge) -> None:
    if not seen_edges(officer, Edge.objects.filter(pk=edge.pk), with_hidden=True):
        raise PermissionDenied
