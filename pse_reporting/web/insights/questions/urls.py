"""The addresses for answering a question."""

from pse_reporting.web.insights.questions import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("search/answer/", views.answer, shows.MANY_EVENTS, name="answer"),
]

calls = [
    route("answer/", api.Answers.as_view(), shows.MANY_EVENTS, name="answer"),
]
