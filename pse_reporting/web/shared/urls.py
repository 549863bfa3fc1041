"""The addresses that belong to no one feature."""

from pse_reporting.web.shared import attachments, navigation, picker, sessions, shows
from pse_reporting.web.shared.routes import route

pages = [
    route("", navigation.home, shows.NO_REPORTS, name="home"),
    route("session/", sessions.session, shows.NO_REPORTS, name="session"),
    route("picker/", picker.picker, shows.OWN_REPORT, name="picker"),
    route("files/<int:pk>/", attachments.attachment, shows.ATTACHMENT, name="attachment"),
]
