"""The addresses for answering a hospital's own questions."""

from pse_reporting.web.answers import api, charts, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("events/<int:pk>/answers/", views.edit_answers, shows.EVENT, name="event-answers"),
    route("trends/answers/", charts.charts_page, shows.MANY_EVENTS, name="answer-charts"),
]

calls = [
    route("trends/answers/", charts.AnswerCharts.as_view(), shows.MANY_EVENTS, name="answer-charts"),
    route("events/<int:pk>/answers/", api.EventAnswers.as_view(), shows.EVENT, name="event-answers"),
    route(
        "events/<int:pk>/answers/fhir/",
        api.EventAnswersAsFhir.as_view(),
        shows.EVENT,
        name="event-answers-fhir",
    ),
]
