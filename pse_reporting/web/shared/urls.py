"""The addresses that belong to no one feature."""

from pse_reporting.web.shared import attachments, choosing_people, navigation, picker, sessions, shows
from pse_reporting.web.shared.routes import route

pages = [
    route("", navigation.home, shows.NO_REPORTS, name="home"),
    route("session/", sessions.session, shows.NO_REPORTS, name="session"),
    route("picker/", picker.picker, shows.OWN_REPORT, name="picker"),
    route("people/suggestions/", choosing_people.suggest_people, shows.NO_REPORTS, name="suggest-people"),
    route("files/<int:pk>/", attachments.attachment, shows.ATTACHMENT, name="attachment"),
]
