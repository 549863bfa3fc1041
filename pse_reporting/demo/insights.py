"""The demo's bed-days, and what the worker's own jobs make of its reports."""

from random import Random

from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.insights.clusters.detecting import update_clusters
from pse_reporting.insights.factors.map_training import update_factor_maps
from pse_reporting.insights.periods import months_on
from pse_reporting.insights.recommender.training import update_recommender
from pse_reporting.insights.trends.bed_days import save_bed_days

_MONTHS = 36
_FEWEST_BED_DAYS = 700
_MOST_BED_DAYS = 860


def add_bed_days(chance: Random) -> None:
    counts = {}
    for ward in Unit.objects.filter(name__endswith="ward"):
        for months_ago in range(1, _MONTHS + 1):
            month = months_on(today(), -months_ago)
            counts[ward, month] = chance.randrange(_FEWEST_BED_DAYS, _MOST_BED_DAYS)
    save_bed_days(actor=OPERATOR, counts=counts)


def run_the_workers_analyses() -> None:
    update_clusters()
    update_factor_maps()
    update_recommender()
