"""The addresses of follow-up questions."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.taxonomy.follow_up_questions import api, views

pages = [
    route("terms/<int:pk>/questions/new/", views.new_question, shows.NO_REPORTS, name="new-question"),
]

calls = [
    *resource("questions", api.QuestionViewSet, shows.NO_REPORTS, name="question"),
]
