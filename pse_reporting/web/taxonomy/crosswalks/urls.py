"""The addresses of the crosswalks."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.taxonomy.crosswalks import views

pages = [
    route("terms/crosswalks/", views.crosswalk_list, shows.NO_REPORTS, name="crosswalks"),
    route("terms/crosswalks/edit/", views.edit_crosswalk, shows.NO_REPORTS, name="edit-crosswalk"),
]
