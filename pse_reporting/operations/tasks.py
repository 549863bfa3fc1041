"""All background work. Celery and the embedded worker run the same sweep."""

import logging

from pse_reporting.celery import app
from pse_reporting.exchange.uploads import run_uploads
from pse_reporting.insights.detecting import update_clusters
from pse_reporting.insights.retagging import apply_waiting_retaggings
from pse_reporting.matching.readings import update_readings
from pse_reporting.matching.related import update_relatedness
from pse_reporting.matching.upkeep import update_matrices, update_weights
from pse_reporting.notices.mailing import send_owed_mail
from pse_reporting.reviews.upkeep import chase_and_judge, route_events

logger = logging.getLogger(__name__)


def sweep() -> None:
    """Do whatever the database says is owed. A job that fails stays owed, and holds up no other."""
    for job in (
        route_events,
        send_owed_mail,
        update_weights,
        run_uploads,
        update_readings,
        update_matrices,
        update_relatedness,
        chase_and_judge,
        apply_waiting_retaggings,
        update_clusters,
    ):
        try:
            job()
        except Exception:
            logger.exception("%s failed and will be tried again", job.__name__)


app.task(name="pse.sweep")(sweep)
