"""The addresses of the pages and calls for corrective actions."""

from pse_reporting.web.corrective_actions import api, list_views, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route(
        "safety-alerts/<int:pk>/actions/new/",
        views.new_action_for_alert,
        shows.NO_REPORTS,
        name="plan-for-safety-alert",
    ),
    route("reviews/<int:pk>/new-action/", views.new_action, shows.REVIEW, name="new-action"),
    route("actions/", list_views.action_list, shows.MANY_EVENTS, name="actions"),
    route("events/<int:pk>/actions/new/", views.new_action_for_event, shows.EVENT, name="event-plan"),
    route("actions/new/", views.new_action_alone, shows.NO_REPORTS, name="lone-action"),
    route("actions/<int:pk>/verify/", views.verify_action, shows.ACTION, name="verify-action"),
    route("actions/<int:pk>/", views.action_page, shows.ACTION, name="action"),
    route("actions/<int:pk>/edit/", views.edit_action, shows.ACTION, name="edit-action"),
    route("actions/<int:pk>/aim/", views.accept_proposed_terms, shows.ACTION, name="aim-action"),
]

calls = [
    *resource("actions", api.ActionViewSet, shows.MANY_EVENTS, name="action", item_shows=shows.ACTION),
]
