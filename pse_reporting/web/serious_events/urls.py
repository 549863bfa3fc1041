"""The addresses of the pages and calls for serious events."""

from pse_reporting.web.serious_events import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("serious-events/", views.tracker_page, shows.MANY_EVENTS, name="serious-events"),
    route("serious-events/finished/", views.finished_page, shows.MANY_EVENTS, name="finished-serious-events"),
    route("serious-events/signed/", views.signed_list, shows.NO_REPORTS, name="signed-trackers"),
    route("serious-events/signed/<int:pk>/", views.signed_page, shows.MANY_EVENTS, name="signed-tracker"),
    route("events/<int:pk>/summary/", views.write_summary, shows.EVENT, name="event-summary"),
    route("events/<int:pk>/recurrence/", views.recurrence, shows.EVENT, name="event-recurrence"),
]

calls = [
    route("serious-events/", api.Tracker.as_view(), shows.MANY_EVENTS, name="serious-events"),
    *resource("signed-trackers", api.SignedTrackerViewSet, shows.MANY_EVENTS, name="signed-tracker"),
    route("events/<int:pk>/summary/", api.Summary.as_view(), shows.EVENT, name="event-summary"),
    route("events/<int:pk>/recurrence/", api.Recurrence.as_view(), shows.EVENT, name="event-recurrence"),
]
