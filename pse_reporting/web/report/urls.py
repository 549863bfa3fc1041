"""The addresses for filing a report, and for the posters that lead to the form."""

from pse_reporting.web.report import api, hints, posters, suggestions_api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("report/", views.report, shows.OWN_REPORT, name="report"),
    route("report/hints/", hints.hints, shows.OWN_REPORT, name="hints"),
    route("units/posters/", posters.posters, shows.NO_REPORTS, name="posters"),
    route("units/posters/<int:pk>/", posters.unit_poster, shows.NO_REPORTS, name="unit-poster"),
    route("units/posters/sites/<int:pk>/", posters.site_posters, shows.NO_REPORTS, name="site-posters"),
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
