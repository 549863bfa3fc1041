"""The addresses for filing a report."""

from pse_reporting.web.report import api, hints, suggestions_api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("report/", views.report, shows.OWN_REPORT, name="report"),
    route("report/hints/", hints.hints, shows.OWN_REPORT, name="hints"),
]

calls = [
    route("suggestions/", suggestions_api.SuggestionsForText.as_view(), shows.OWN_REPORT, name="suggestions"),
    route(
        "events/<int:pk>/suggestions/",
        suggestions_api.SuggestionsForEvent.as_view(),
        shows.EVENT,
        name="event-suggestions",
    ),
    *resource("reports", api.ReportViewSet, shows.OWN_REPORT, name="report"),
]
