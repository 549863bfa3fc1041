"""A person's details in words, for pages and for an event's history."""

from pse_reporting.events.models import PersonDetails

_FIELDS = {field.name: field for field in PersonDetails._meta.fields}
_NOT_GIVEN = "not given"  # "None" would read as a grade of harm.


def details_in_words(person: PersonDetails) -> list[str]:
    """All that is known of them but their role, such as "Physical harm: Mild harm"."""
    stated = [name for name in _FIELDS if name != "role" and _value(person, name)]
    return [f"{_label(name)}: {_value(person, name)}" for name in stated]


def person_in_words(person: PersonDetails) -> str:
    return ". ".join([_value(person, "role") or "Role not given", *details_in_words(person)])


def changes_in_words(before: PersonDetails, after: PersonDetails) -> str:
    lines = [f"They were: {person_in_words(before)}."]
    for name in _FIELDS:
        if _value(before, name) != _value(after, name):
            old = _value(before, name) or _NOT_GIVEN
            new = _value(after, name) or _NOT_GIVEN
            lines.append(f"{_label(name)}: {old} → {new}")
    return "\n".join(lines)


def _label(name: str) -> str:
    return str(_FIELDS[name].verbose_name).capitalize()


def _value(person: PersonDetails, name: str) -> str:
    value = person.details()[name]
    if value is None:
        return ""
    return str(dict(_FIELDS[name].flatchoices).get(value, value))
