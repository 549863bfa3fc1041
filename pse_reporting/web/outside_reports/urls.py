"""The addresses of the pages and calls for outside reports."""

from pse_reporting.web.outside_reports import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

_SHEET = "events/<int:pk>/outside/<int:deadline_id>/"

pages = [
    route("inbox/outside-reports/", views.outside_reports, shows.MANY_EVENTS, name="outside-reports"),
    route("events/<int:pk>/outside/new/", views.owe, shows.EVENT, name="owe-outside"),
    route(_SHEET, views.sheet, shows.EVENT, name="outside-sheet"),
    route(f"{_SHEET}withdraw/", views.withdraw, shows.EVENT, name="withdraw-outside"),
    route(f"{_SHEET}<slug:part>/", views.change, shows.EVENT, name="change-outside"),
]

calls = [
    *resource("outside-reports", api.OutsideReportViewSet, shows.MANY_EVENTS, name="outside"),
]
