"""The addresses of the draft and the releases."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.taxonomy.releases import views

pages = [
    route("terms/releases/", views.releases, shows.NO_REPORTS, name="releases"),
    route("terms/releases/load/", views.load_file, shows.NO_REPORTS, name="load-terms"),
    route("terms/releases/starter/", views.starter_terms, shows.NO_REPORTS, name="starter-terms"),
    route("terms/releases/download/", views.download, shows.NO_REPORTS, name="download-terms"),
]
