"""What patients and their families tell us. It goes to the officers, and not to the ward."""

import re
from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.filing import KeyUsedError, file_report
from pse_reporting.events.models import Contact, Identity, Relationship, Report
from pse_reporting.events.reporters.receipts import Receipt
from pse_reporting.events.visibility import is_among, overseen_by

_FEWEST_DIGITS_OF_A_PHONE_NUMBER = 5
_WHAT_TO_GIVE: dict[str, str] = {
    Contact.Way.PHONE: "Give your phone number, like 020 7946 0123.",
    Contact.Way.EMAIL: "Give your email address, like name@example.org.",
    Contact.Way.POST: "Give the address that we should write to.",
}


def file_public_report(
    *,
    key: UUID,
    report: Report,
    way: str = "",
    details: str = "",
    name: str = "",
    uploads: Sequence[CleanFile] = (),
) -> Receipt:
    """File it once for each `key`. `way`, `details` and `name` say how its teller wants to be answered.

    Nobody who is signed in is recorded. It is confidential, so what passes between its teller and the
    officers later is for them alone, and no time of day is kept.
    """
    contact = _checked_contact(way, details, name)
    report.told_by = report.told_by or Relationship.OTHER
    report.identity = Identity.CONFIDENTIAL
    report.officers_only = True
    with transaction.atomic():
        receipt = file_report(user=None, key=key, report=report, uploads=uploads)
        if receipt.is_new and contact:
            contact.report = receipt.report
            contact.save()
    if _as_given(getattr(receipt.report, "contact", None)) != _as_given(contact):
        raise KeyUsedError(receipt)
    return receipt


def _checked_contact(way: str, details: str, name: str) -> Contact | None:
    if not (way or details or name):
        return None
    if way not in Contact.Way.values:
        raise ValidationError({"way": "Choose how we should answer you, or leave out your name and details."})
    if not _can_reach(way, details):
        raise ValidationError({"details": _WHAT_TO_GIVE[way]})
    contact = Contact(way=way, details=details, name=name)
    contact.clean_fields(exclude=["report"])
    return contact


def _can_reach(way: str, details: str) -> bool:
    if way == Contact.Way.PHONE:
        return len(re.findall(r"\d", details)) >= _FEWEST_DIGITS_OF_A_PHONE_NUMBER
    if way == Contact.Way.EMAIL:
        try:
            validate_email(details)
        except ValidationError:
            return False
    return bool(details.strip())


def _as_given(contact: Contact | None) -> tuple[str, ...]:
    return (contact.way, contact.details, contact.name) if contact else ()


def contacts_known_to(visitor: Visitor) -> QuerySet[Contact]:
    """Every read of contact details starts here. Passing an event on to the ward never shows them."""
    contacts = Contact.objects.filter(is_among(overseen_by(visitor, uncounted=True), "report__event"))
    return contacts.select_related("report__event__unit", "answered_by")


def answers_owed(visitor: Visitor) -> QuerySet[Contact]:
    """The longest waiting first. Neither closing an event nor linking it answers anyone."""
    owed = contacts_known_to(visitor).filter(answered_on=None, report__event__set_aside="")
    return owed.order_by("report__filed_on", "pk")
