"""The addresses of the pages and calls for events."""

from pse_reporting.web.events import (
    api,
    attachments_api,
    mentions,
    mentions_api,
    page,
    places_api,
    suggested_tags,
    views,
)
from pse_reporting.web.events.steps import views as step_views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("events/<int:pk>/mentions/", mentions.correct, shows.EVENT, name="event-mentions"),
    route("events/", views.event_list, shows.MANY_EVENTS, name="events"),
    route("events/suggested/", suggested_tags.suggested, shows.MANY_EVENTS, name="suggested"),
    route("events/<int:pk>/", page.overview, shows.EVENT, name="event"),
    route("events/<int:pk>/handling/", page.handling, shows.EVENT, name="event-handling"),
    route("events/<int:pk>/messages/", page.conversation, shows.EVENT, name="event-messages"),
    route("events/<int:pk>/history/", page.history, shows.EVENT, name="event-history"),
    route("events/<int:pk>/tags/", views.edit_tags, shows.EVENT, name="event-tags"),
    route("events/<int:pk>/<slug:step>/", step_views.event_step, shows.EVENT, name="event-step"),
]

calls = [
    route(
        "attachments/<int:pk>/", attachments_api.AttachmentFile.as_view(), shows.ATTACHMENT, name="attachment"
    ),
    route("events/<int:pk>/mentions/", mentions_api.Mentions.as_view(), shows.EVENT, name="event-mentions"),
    route("events/<int:pk>/origin/", places_api.EventOrigin.as_view(), shows.EVENT, name="event-origin"),
    route(
        "events/<int:pk>/references/",
        places_api.CrossReferences.as_view(),
        shows.EVENT,
        name="event-references",
    ),
    route(
        "events/<int:pk>/references/<int:reference_id>/",
        places_api.OneCrossReference.as_view(),
        shows.EVENT,
        name="event-reference",
    ),
    *resource("events", api.EventViewSet, shows.MANY_EVENTS, name="event", item_shows=shows.EVENT),
]
