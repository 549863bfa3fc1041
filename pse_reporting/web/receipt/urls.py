"""The addresses of receipts and of “My reports”."""

from pse_reporting.web.receipt import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("report/receipt/", views.receipt, shows.OWN_REPORT, name="receipt"),
    route("report/receipt/lock/", views.receipt_lock, shows.OWN_REPORT, name="receipt-lock"),
    route(
        "report/receipt/files/<int:pk>/",
        views.receipt_attachment,
        shows.OWN_REPORT,
        name="receipt-attachment",
    ),
    route("report/find/", views.find, shows.OWN_REPORT, name="find-receipt"),
    route("my-reports/", views.my_reports, shows.OWN_REPORT, name="my-reports"),
    route("my-reports/<int:pk>/", views.my_report, shows.OWN_REPORT, name="my-report"),
]

calls = [
    *resource("receipt", api.ReceiptViewSet, shows.OWN_REPORT, name="receipt"),
]
