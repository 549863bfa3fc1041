"""The addresses of the pages and calls for safety alerts."""

from pse_reporting.web.safety_alerts import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("safety-alerts/", views.alert_list, shows.NO_REPORTS, name="safety-alerts"),
    route("safety-alerts/new/", views.new_alert, shows.NO_REPORTS, name="new-safety-alert"),
    route("safety-alerts/<int:pk>/", views.alert_page, shows.SAFETY_ALERT, name="safety-alert"),
    route("safety-alerts/<int:pk>/edit/", views.edit, shows.NO_REPORTS, name="edit-safety-alert"),
    route("safety-alerts/<int:pk>/step/", views.take_step, shows.NO_REPORTS, name="safety-alert-step"),
    route("safety-alerts/flags/<int:pk>/", views.judge_flag, shows.NO_REPORTS, name="alert-flag"),
]

calls = [
    *resource(
        "safety-alerts",
        api.SafetyAlertViewSet,
        shows.NO_REPORTS,
        name="safety-alert",
        item_shows=shows.SAFETY_ALERT,
    ),
]
