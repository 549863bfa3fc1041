"""The addresses of the import pages."""

from pse_reporting.web.imports import additions, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("imports/", views.import_list, shows.NO_REPORTS, name="imports"),
    route("imports/additions/", additions.additions, shows.NO_REPORTS, name="import-additions"),
    route("imports/<int:pk>/", views.import_page, shows.IMPORT, name="import"),
    route("imports/<int:pk>/columns/", views.columns, shows.IMPORT, name="import-columns"),
    route("imports/<int:pk>/values/", views.values, shows.IMPORT, name="import-values"),
    route("imports/<int:pk>/mapping.json", views.mapping_file, shows.IMPORT, name="import-mapping"),
]
