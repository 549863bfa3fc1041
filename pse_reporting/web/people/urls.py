"""The addresses of the pages and calls for an event's people."""

from pse_reporting.web.people import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

_PEOPLE = "events/<int:pk>/people/"
_PERSON = _PEOPLE + "<int:person_pk>/"

pages = [
    route(_PEOPLE + "new/", views.new_person, shows.EVENT, name="event-new-person"),
    route(_PERSON, views.edit_person, shows.EVENT, name="event-person"),
    route(_PERSON + "remove/", views.remove, shows.EVENT, name="event-remove-person"),
    route(_PERSON + "events/", views.patients_events, shows.MANY_EVENTS, name="patients-events"),
]

calls = [
    route(_PEOPLE, api.People.as_view(), shows.EVENT, name="event-people"),
    route(_PERSON, api.OnePerson.as_view(), shows.EVENT, name="event-person"),
    route(_PERSON + "remove/", api.Removal.as_view(), shows.EVENT, name="event-remove-person"),
    route(_PERSON + "events/", api.PatientsEvents.as_view(), shows.MANY_EVENTS, name="patients-events"),
]
