"""The addresses of the status page and the metrics."""

from pse_reporting.web.setup.status import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("metrics", views.metrics, shows.NO_REPORTS, name="metrics"),
    route("status/", views.status_page, shows.NO_REPORTS, name="status"),
]
