"""The addresses of the pages about people."""

from pse_reporting.web.setup.people import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("people/group/", views.edit_group, shows.NO_REPORTS, name="group"),
    route(
        "first-administrator/<str:token>/",
        views.first_administrator,
        shows.NO_REPORTS,
        name="first-administrator",
    ),
    route("people/", views.user_list, shows.NO_REPORTS, name="users"),
    route("people/new/", views.edit_user, shows.NO_REPORTS, name="new-user"),
    route("people/<int:pk>/", views.edit_user, shows.NO_REPORTS, name="user"),
]
