"""The addresses of similar cases, the search for cases and votes."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.similar_cases import api, views

pages = [
    route("events/<int:pk>/similar/", views.similar_list, shows.EVENT, name="similar"),
    route("events/<int:pk>/similar/<int:match_pk>/", views.vote, shows.EVENT, name="vote"),
    route("search/", views.term_search, shows.MANY_EVENTS, name="term-search"),
    route("weights/status/", views.weights_status_line, shows.NO_REPORTS, name="weights-status"),
]

calls = [
    route("similar/", api.SimilarToTerms.as_view(), shows.MANY_EVENTS, name="similar"),
    route("events/<int:pk>/similar/", api.SimilarToEvent.as_view(), shows.EVENT, name="event-similar"),
    *resource("votes", api.VoteViewSet, shows.MANY_EVENTS, name="vote"),
]
