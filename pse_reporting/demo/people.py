"""The people who can sign in to the demo."""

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
    "investigator": Person("Demo Investigator", "leads some reviews, and sees only their events"),
    "pharmacist": Person("Demo Pharmacist", "a specialist, who is sent the events about medicines"),
    "executive": Person("Demo Executive", "an executive, who sees figures and no reports", Role.EXECUTIVE),
    "admin": Person("Demo Administrator", "administrator", Role.ADMINISTRATOR),
}


@dataclass(frozen=True)
class Cast:
    """The users through whom the demo's work is done. The administrator does none of it."""

    nurse: User
    manager: User
    officer: User

    @property
    def raters(self) -> list[User]:
        return [self.officer, self.manager, self.nurse]


def create_people() -> Cast:
    hashed_password = make_password(PASSWORD)  # once, since hashing is slow
    users = {}
    for username, person in PEOPLE.items():
        user = User(username=username, name=person.name, password=hashed_password)
        save_user(administrator=OPERATOR, user=user, grants=_grants_of(person))
        users[username] = user
    return Cast(nurse=users["nurse"], manager=users["manager"], officer=users["officer"])


def _grants_of(person: Person) -> list[Grant]:
    if person.role is None:
        return []
    if not person.units:
        return [Grant(role=person.role)]
    return [Grant(role=person.role, unit=Unit.objects.get(name=name)) for name in person.units]
