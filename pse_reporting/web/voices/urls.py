"""The addresses for patients and families, and for good care."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.voices import api, public_form, views

pages = [
    route("report/public/", public_form.public_report, shows.OWN_REPORT, name="public-report"),
    route("inbox/answers/", views.owed_answers, shows.MANY_EVENTS, name="answers-owed"),
]

calls = [
    route("public-reports/", api.PublicReports.as_view(), shows.OWN_REPORT, name="public-reports"),
    *resource("answers-owed", api.AnswersOwed, shows.MANY_EVENTS, name="answer-owed"),
    route("events/<int:pk>/contact/", api.EventContact.as_view(), shows.EVENT, name="event-contact"),
    route("events/<int:pk>/pass-on/", api.PassingToTheWard.as_view(), shows.EVENT, name="event-pass-on"),
    route("events/<int:pk>/thanks/", api.EventThanks.as_view(), shows.EVENT, name="event-thanks"),
    route(
        "events/<int:pk>/not-good-care/", api.NotGoodCare.as_view(), shows.EVENT, name="event-not-good-care"
    ),
]
