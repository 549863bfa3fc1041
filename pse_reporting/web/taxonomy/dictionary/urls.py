"""The addresses of the dictionary."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.taxonomy.dictionary import views

pages = [
    route("terms/dictionary/", views.dictionary_page, shows.NO_REPORTS, name="dictionary"),
]
