"""The addresses for sending an alert or a lesson to units, and for their answers."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.unit_requests import views

pages = [
    route("safety-alerts/<int:pk>/send/", views.send_alert, shows.NO_REPORTS, name="send-safety-alert"),
    route("lessons/<int:pk>/send/", views.send_lesson, shows.NO_REPORTS, name="send-lesson"),
    route("safety-alerts/answers/<int:pk>/", views.request_page, shows.NO_REPORTS, name="unit-request"),
    route(
        "safety-alerts/answers/<int:pk>/withdraw/",
        views.withdraw,
        shows.NO_REPORTS,
        name="withdraw-unit-request",
    ),
]
