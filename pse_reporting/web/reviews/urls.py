"""The addresses of the pages and calls for reviews."""

from pse_reporting.web.reviews import (
    api,
    files,
    list_views,
    people_views,
    response,
    timeline_api,
    timeline_views,
    views,
)
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("reviews/<int:pk>/draft/", timeline_views.proposed_steps, shows.REVIEW, name="review-draft"),
    route("reviews/<int:pk>/draft/<int:entry>/", timeline_views.edit_step, shows.REVIEW, name="review-step"),
    route("reviews/", list_views.review_list, shows.MANY_EVENTS, name="reviews"),
    route("reviews/new/", views.new_review, shows.MANY_EVENTS, name="new-review"),
    route("reviews/<int:pk>/", views.review_page, shows.REVIEW, name="review"),
    route("reviews/<int:pk>/edit/", views.edit_review, shows.REVIEW, name="edit-review"),
    route("reviews/<int:pk>/sign-off/", views.sign_off_page, shows.REVIEW, name="sign-off"),
    route("reviews/<int:pk>/team/", people_views.edit_team, shows.REVIEW, name="review-team"),
    route("reviews/<int:pk>/family/", people_views.family_question, shows.REVIEW, name="review-family"),
    route(
        "reviews/<int:pk>/family/<int:asked>/",
        people_views.family_question,
        shows.REVIEW,
        name="review-asked",
    ),
    route("reviews/<int:pk>/attach/", files.attach, shows.REVIEW, name="review-attach"),
    route("reviews/files/<int:pk>/", files.file_page, shows.ATTACHMENT, name="review-file"),
    route("reviews/files/<int:pk>/remove/", files.remove, shows.NO_REPORTS, name="remove-review-file"),
]

calls = [
    route("review-files/<int:pk>/", files.OneFile.as_view(), shows.ATTACHMENT, name="review-file"),
    route("events/<int:pk>/response/", response.EventResponse.as_view(), shows.EVENT, name="event-response"),
    route("reviews/<int:pk>/draft/", timeline_api.ProposedSteps.as_view(), shows.REVIEW, name="review-draft"),
    *resource("reviews", api.ReviewViewSet, shows.MANY_EVENTS, name="review", item_shows=shows.REVIEW),
]
