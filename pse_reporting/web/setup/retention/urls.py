"""The addresses of the retention page."""

from pse_reporting.web.setup.retention import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("retention/", views.retention, shows.NO_REPORTS, name="retention"),
]
