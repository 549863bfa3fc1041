"""The addresses of files of questions and of answers."""

from pse_reporting.web.question_files import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("question-sets/load/", views.load_file, shows.NO_REPORTS, name="load-questions"),
    route("question-sets/download/", views.download, shows.NO_REPORTS, name="download-questions"),
    route("question-sets/starter/", views.starter_sets, shows.NO_REPORTS, name="starter-sets"),
    route("events/<int:pk>/answers/fhir/", views.answers, shows.EVENT, name="event-answers-fhir"),
]
