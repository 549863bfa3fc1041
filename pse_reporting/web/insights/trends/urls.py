"""The addresses for trends and comparisons."""

from pse_reporting.web.insights.trends import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("trends/", views.trends, shows.MANY_EVENTS, name="trends"),
    route("compare/", views.compare, shows.MANY_EVENTS, name="compare"),
]

calls = [
    route("trends/", api.Trends.as_view(), shows.MANY_EVENTS, name="trends"),
    route("explanation/", api.Explanations.as_view(), shows.MANY_EVENTS, name="explanation"),
]
