"""What needs someone now, what is emerging, which fixes held, and this month beside the usual."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.events.queries import answers_owed
from pse_reporting.insights.clusters.queries import SeenCluster, alerts_for
from pse_reporting.insights.today.queries import commonest_of_late, judged_fixes, needs_of, this_month
from pse_reporting.reviews.unit_requests.queries import owed_by_own_units
from pse_reporting.web.shared.guards import needs

_CLUSTERS_SHOWN = 2


@needs(Permission.READ_EVENTS)
def today_page(request: HttpRequest, user: User) -> HttpResponse:
    is_officer = Permission.REVIEW in permissions_of(user)
    clusters = alerts_for(user).order_by("-growing_on", "-pk")[:_CLUSTERS_SHOWN] if is_officer else []
    context = {
        "today": today(),
        "needs": needs_of(user),
        "answers_owed": answers_owed(user).count() if is_officer else 0,
        "owed": owed_by_own_units(user),
        "clusters": SeenCluster.each_of(user, clusters),
        "recent_terms": commonest_of_late(user),
        "fixes": judged_fixes(user),
        "month": this_month(user),
    }
    return render(request, "today/today.html", context)
