"""The four people who can sign in to the demo."""

from dataclasses import dataclass

from django.contrib.auth.hashers import make_password

from pse_reporting.accounts.models import Grant, Role, Unit, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR

PASSWORD = "demo"


@dataclass(frozen=True)
class Person:
    name: str
    description: str
    role: Role | None = None
    units: tuple[str, ...] = ()


PEOPLE = {
    "nurse": Person("Demo Nurse", "a member of staff"),
    "manager": Person(
        "Demo Manager", "manager of Alder and Birch wards", Role.MANAGER, ("Alder ward", "Birch ward")
    ),
    "officer": Person("Demo Officer", "safety officer for both sites", Role.OFFICER),
    "admin": Person("Demo Administrator", "administrator", Role.ADMINISTRATOR),
}


def _create_people(units: dict[str, Unit]) -> dict[str, User]:
    users, hashed = {}, make_password(PASSWORD)
    for username, person in PEOPLE.items():
        users[username] = User(username=username, name=person.name, password=hashed)
        scopes: list[Unit | None] = [units[name] for name in person.units] or [None]
        grants = [Grant(role=person.role, unit=unit) for unit in scopes] if person.role else []
        save_user(administrator=OPERATOR, user=users[username], grants=grants)
    return users
