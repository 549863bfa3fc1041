"""The addresses for the factor maps."""

from pse_reporting.web.insights.factors import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("factors/", views.factor_map, shows.MANY_EVENTS, name="factors"),
    route("factors/<int:pk>/", views.neighbourhood, shows.MANY_EVENTS, name="factor-term"),
]

calls = [
    route("edges/", api.Edges.as_view(), shows.MANY_EVENTS, name="edges"),
]
