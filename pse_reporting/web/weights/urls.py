"""The addresses of the weights page and its calls."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.weights import api, views

pages = [
    route("weights/", views.weights_page, shows.NO_REPORTS, name="weights"),
]

calls = [
    *resource("weights", api.WeightViewSet, shows.NO_REPORTS, name="weights"),
]
