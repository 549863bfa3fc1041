"""The addresses of the pages and calls for duties."""

from pse_reporting.web.duties import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("inbox/duties/", views.duties, shows.MANY_EVENTS, name="duties"),
]

calls = [
    *resource("duties", api.DutyViewSet, shows.MANY_EVENTS, name="duty"),
]
