"""The addresses of the pages and calls for the inbox."""

from pse_reporting.web.inbox import api, phoned_in, triage, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("inbox/", views.inbox, shows.MANY_EVENTS, name="inbox"),
    route("inbox/phoned-in/", phoned_in.phoned_in, shows.MANY_EVENTS, name="phoned-in"),
    route("inbox/<int:pk>/", triage.triage, shows.EVENT, name="triage"),
]

calls = [
    *resource("inbox", api.InboxViewSet, shows.MANY_EVENTS, name="inbox"),
    *resource("filters", api.SavedFilterViewSet, shows.NO_REPORTS, name="filter"),
]
