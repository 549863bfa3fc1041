"""The addresses for entering bed-days."""

from pse_reporting.web.insights.bed_days import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("bed-days/", views.bed_days, shows.NO_REPORTS, name="bed-days"),
]

calls = [
    *resource("bed-days", api.BedDaysViewSet, shows.NO_REPORTS, name="bed-days"),
]
