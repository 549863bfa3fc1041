"""The people of a file's rows: one from a row's own columns, or any number from the cell that lists them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from ontology.tables import Row
from pse_reporting.events.models import MOST_DAYS_OFF_WORK, Affected, Harm, Person
from pse_reporting.events.people.first_people import affected_among, first_person
from pse_reporting.events.people.grades import HARM_FIELDS, harm_of_people, rank
from pse_reporting.events.people.references import known_reference
from pse_reporting.exchange.column_mapping.cells import Cells
from pse_reporting.exchange.spreadsheets.columns import PEOPLE, UNGRADED

_KEYS = (*Person().details(), "unaccepted_harm")
_GRADES = (*HARM_FIELDS, "unaccepted_harm")
_NOT_A_LIST = 'Give a JSON list of people, such as [{"role": "staff", "physical_harm": "mild"}].'


def people_in(row: Row, cells: Cells, fields: dict[str, Any], unaccepted_harm: str) -> tuple[Person, ...]:
    """Unsaved people. `fields` are the row's for its report, whose harm becomes the worst of theirs."""
    details = _further_details(row, cells)
    people = cells.parsed(row, PEOPLE, _parse_list)
    if people:
        _check_against_the_row(people, row, cells, fields, has_details=bool(details))
        fields["affected"] = fields["affected"] or affected_among(people)
    else:
        people = _one_person(fields, details, unaccepted_harm)
    fields["harm"] = max(fields["harm"], harm_of_people(people), key=rank)
    return tuple(people)


def _further_details(row: Row, cells: Cells) -> dict[str, Any]:
    details = {
        "age_band": cells.choice(row, "person_age_band"),
        "sex": cells.choice(row, "person_sex"),
        "psychological_harm": cells.choice(row, "psychological_harm"),
        "days_off_work": cells.parsed(row, "days_off_work", _parse_days),
    }
    return {name: value for name, value in details.items() if value not in ("", None)}


def _parse_days(text: str) -> int:
    days = text.removesuffix(".0")
    if not (days.isdecimal() and len(days) <= len(str(MOST_DAYS_OFF_WORK))) or int(days) > MOST_DAYS_OFF_WORK:
        raise ValueError(f"Give a whole number of days, from 0 to {MOST_DAYS_OFF_WORK:,}.")
    return int(days)


def _one_person(fields: dict[str, Any], details: dict[str, Any], unaccepted_harm: str) -> list[Person]:
    person = first_person(
        affected=fields["affected"], harm=fields["harm"], reference=fields["patient_reference"]
    )
    if person is None and not (details or unaccepted_harm):
        return []
    person = person or Person(physical_harm=fields["harm"])
    person.unaccepted_harm = unaccepted_harm
    for name, value in details.items():
        setattr(person, name, value)
    return [person]


def _parse_list(text: str) -> list[Person]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(_NOT_A_LIST) from None
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError(_NOT_A_LIST)
    return [_parse_person(item, number) for number, item in enumerate(items, start=1)]


def _parse_person(item: dict[str, Any], number: int) -> Person:
    for key, value in item.items():
        if key not in _KEYS:
            raise ValueError(f"Person {number} has a key that is not one of: {', '.join(_KEYS)}.")
        if key == "days_off_work" and type(value) is not int:
            raise ValueError(f"Person {number} needs a whole number for “{key}”.")
        if key != "days_off_work" and not (isinstance(value, str) and _is_storable(value)):
            raise ValueError(f"Person {number} needs ordinary text for “{key}”.")
    person = Person(**item)
    try:
        person.clean_fields(exclude=["event"])
    except ValidationError as error:
        key, messages = next(iter(error.message_dict.items()))
        raise ValueError(f"Person {number}, “{key}”: {messages[0]}") from None
    return person


def _is_storable(text: str) -> bool:
    """JSON can spell a null or half a surrogate pair, which a database refuses."""
    return "\0" not in text and text.encode(errors="ignore").decode() == text


def _check_against_the_row(
    people: list[Person], row: Row, cells: Cells, fields: dict[str, Any], *, has_details: bool
) -> None:
    """A cell that speaks of the whole event cannot say whose it is, so it must agree with the list."""
    if has_details:
        cells.note_problem(row, PEOPLE, "Give age, sex, psychological harm and days off work in this list.")
    theirs = harm_of_people(people)
    own_harm = cells.choice(row, "own_harm")
    stated = "" if own_harm == UNGRADED else own_harm or fields["harm"]
    is_nobodys = not theirs and stated in (Harm.NONE, Harm.UNKNOWN)
    if stated and stated != theirs and not is_nobodys:
        message = f"The worst harm in “{PEOPLE}” is “{theirs or UNGRADED}”. Change that person's harm there."
        cells.note_problem(row, "own_harm" if own_harm else "harm", message)
    affected = fields["affected"]
    if affected not in ("", Affected.NOBODY, *(person.role for person in people)):
        cells.note_problem(row, "affected", f"Nobody in “{PEOPLE}” has this role. Change their role there.")


def people_of_rows(
    people_by_row: Sequence[Sequence[Person]], references: Sequence[str]
) -> tuple[Person, ...]:
    """Each once, since a further row may repeat a person or only go on with the text.

    `references` has each row's `patient_reference`.
    """
    _give_others_their_references(people_by_row, references)
    people: list[Person] = []
    for people_of_row in people_by_row:
        earlier = list(people)
        for person in people_of_row:
            same = next((other for other in earlier if _is_told_again(other, person)), None)
            if same is None:
                people.append(person)
            else:
                _add_details(same, person)
                earlier = [other for other in earlier if other is not same]
    return tuple(people)


def _give_others_their_references(
    people_by_row: Sequence[Sequence[Person]], references: Sequence[str]
) -> None:
    """Where the rows have several references, one that is on no patient's row is that of its own person."""
    if len(set(filter(None, references))) < 2:
        return
    of_patients = {person.reference for people in people_by_row for person in people if person.is_patient}
    for people, reference in zip(people_by_row, references, strict=True):
        if len(people) == 1 and not people[0].reference and reference not in of_patients:
            people[0].reference = reference


def _is_told_again(earlier: Person, person: Person) -> bool:
    if person.role and person.is_patient != earlier.is_patient:
        return False
    if known_reference(earlier) and known_reference(person):
        return known_reference(earlier) == known_reference(person)
    if person.reference and not earlier.is_patient:
        return False
    known = _stated(earlier)
    return all(known.get(key, value) == value for key, value in _stated(person).items())


def _add_details(earlier: Person, person: Person) -> None:
    known = _stated(earlier)
    for key, value in _stated(person).items():
        if key in _GRADES:
            setattr(earlier, key, max(known.get(key, ""), value, key=rank))
        elif key not in known:
            setattr(earlier, key, value)


def _stated(person: Person) -> dict[str, Any]:
    values = {**person.details(), "unaccepted_harm": person.unaccepted_harm}
    return {key: value for key, value in values.items() if value not in ("", None)}


def as_listed(people: Iterable[Person]) -> list[dict[str, Any]]:
    """What the cell that lists these people holds, before it is written as JSON."""
    return [_stated(person) for person in people]
