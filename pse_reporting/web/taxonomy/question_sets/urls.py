"""The addresses of sets of questions."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.taxonomy.question_sets import api, preview, views

_SET = "question-sets/<int:pk>/"

pages = [
    route("question-sets/", views.question_sets, shows.NO_REPORTS, name="question-sets"),
    route("question-sets/new/", views.new_set, shows.NO_REPORTS, name="new-question-set"),
    route(_SET, views.question_set, shows.NO_REPORTS, name="question-set"),
    route(f"{_SET}edit/", views.edit_set, shows.NO_REPORTS, name="edit-question-set"),
    route(f"{_SET}preview/", preview.preview, shows.NO_REPORTS, name="preview-question-set"),
    route(f"{_SET}groups/new/", views.edit_group, shows.NO_REPORTS, name="new-set-group"),
    route(f"{_SET}groups/<int:group>/", views.edit_group, shows.NO_REPORTS, name="set-group"),
    route(f"{_SET}questions/new/", views.edit_question, shows.NO_REPORTS, name="new-set-question"),
    route(f"{_SET}questions/<int:question>/", views.edit_question, shows.NO_REPORTS, name="set-question"),
]

calls = [
    *resource("question-sets", api.QuestionSetViewSet, shows.NO_REPORTS, name="question-set"),
]
