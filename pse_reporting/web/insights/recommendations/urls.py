"""The addresses for recommendations."""

from pse_reporting.web.insights.recommendations import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("actions/adopt/", views.take_up, shows.MANY_EVENTS, name="adopt"),
]

calls = [
    route(
        "events/<int:pk>/recommendations/", api.ForEvent.as_view(), shows.EVENT, name="event-recommendations"
    ),
    route(
        "reviews/<int:pk>/recommendations/",
        api.ForReview.as_view(),
        shows.REVIEW,
        name="review-recommendations",
    ),
]
