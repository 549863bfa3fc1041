"""The demo's bed-days, and what the worker's own jobs make of its reports."""

from random import Random

from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.insights.clusters.detecting import update_clusters
from pse_reporting.insights.factors.map_training import update_factor_maps
from pse_reporting.insights.periods import months_on
from pse_reporting.insights.recommender.training import update_recommender
from pse_reporting.insights.trends.bed_days import save_bed_days


def show_insights(chance: Random) -> None:
    wards = Unit.objects.filter(name__endswith="ward")
    counts = {
        (ward, months_on(today(), -n)): chance.randrange(700, 860) for ward in wards for n in range(1, 37)
    }
    save_bed_days(actor=OPERATOR, counts=counts)
    update_clusters()
    update_factor_maps()
    update_recommender()
