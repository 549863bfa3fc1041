"""The addresses of the downloads."""

from pse_reporting.web.exports import for_outside_use, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("events/export/", views.export, shows.MANY_EVENTS, name="export"),
    route(
        "events/export/outside/", for_outside_use.read_and_export, shows.MANY_EVENTS, name="outside-export"
    ),
    route("events/<int:pk>/fhir/", views.fhir, shows.EVENT, name="event-fhir"),
]
