"""The addresses of the pages and calls for candour."""

from pse_reporting.web.candour import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

_STAGE = "events/<int:pk>/candour/<int:stage_pk>/"

pages = [
    route("events/<int:pk>/candour/", views.candour, shows.EVENT, name="event-candour"),
    route(_STAGE, views.record, shows.EVENT, name="event-candour-stage"),
    route(f"{_STAGE}letter/", views.letter, shows.EVENT, name="event-letter"),
    route(f"{_STAGE}letter/write/", views.write_letter, shows.EVENT, name="event-write-letter"),
    route("inbox/duties/candour/", views.download, shows.MANY_EVENTS, name="download-candour"),
    route("rules/candour/", views.edit_policy, shows.NO_REPORTS, name="candour-policy"),
]

calls = [
    *resource("candour", api.OwedCandourViewSet, shows.MANY_EVENTS, name="candour"),
    route("events/<int:pk>/candour/", api.EventCandour.as_view(), shows.EVENT, name="event-candour"),
    route(_STAGE, api.Stage.as_view(), shows.EVENT, name="event-candour-stage"),
    route(f"{_STAGE}letter/", api.Letter.as_view(), shows.EVENT, name="event-letter"),
    route("candour-policy/", api.Policy.as_view(), shows.NO_REPORTS, name="candour-policy"),
]
