"""The addresses of the pages and calls for libraries."""

from pse_reporting.web.libraries import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("libraries/", views.library_list, shows.NO_REPORTS, name="libraries"),
    route("libraries/new/", views.new_library, shows.NO_REPORTS, name="new-library"),
    route("libraries/<int:pk>/", views.library_page, shows.NO_REPORTS, name="library"),
    route("libraries/<int:pk>/load/", views.load_again, shows.NO_REPORTS, name="load-library"),
    route("libraries/<int:pk>/edit/", views.edit_library, shows.NO_REPORTS, name="edit-library"),
    route("libraries/<int:pk>/remove/", views.remove, shows.NO_REPORTS, name="remove-library"),
    route("libraries/cases/<int:pk>/", views.case_page, shows.NO_REPORTS, name="outside-case"),
    route("libraries/cases/<int:pk>/adopt/", views.adopt, shows.NO_REPORTS, name="adopt-outside-case"),
]

calls = [
    *resource("libraries", api.LibraryViewSet, shows.NO_REPORTS, name="library"),
    route("elsewhere/", api.ElsewhereLikeText.as_view(), shows.NO_REPORTS, name="elsewhere"),
    route(
        "events/<int:pk>/elsewhere/", api.ElsewhereLikeEvent.as_view(), shows.EVENT, name="event-elsewhere"
    ),
]
