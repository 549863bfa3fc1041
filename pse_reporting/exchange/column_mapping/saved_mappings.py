"""Remembering how a file was mapped, for the next one with the same headings."""

import hashlib
from dataclasses import replace

from django.db.models import Q

from ontology.text import squash
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.exchange.column_mapping.mapping import Mapping, propose_mapping
from pse_reporting.exchange.models import SavedMapping, Upload
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.taxonomy.catalogue import catalogue


def remember_mapping(upload: Upload) -> None:
    SavedMapping.objects.filter(user=upload.user, name=upload.name).delete()
    SavedMapping.objects.create(
        user=upload.user,
        name=upload.name,
        signature=_signature(list(upload.mapping["columns"])),
        mapping=upload.mapping,
    )


def remembered_mapping(actor: Actor, sheet: Sheet) -> Mapping | None:
    """Of someone else's, only the columns: its values are words from their file, and units of their site."""
    alike = SavedMapping.objects.filter(signature=_signature(sheet.headings)).order_by("pk")
    open_to_them = alike.filter(Q(user=actor) | Q(user=None)) if isinstance(actor, User) else alike
    saved = open_to_them.last()
    if saved:
        return Mapping(**saved.mapping).fitted_to(sheet.headings)
    saved = alike.last()
    if saved is None:
        return None
    usual_values = propose_mapping(sheet.headings, catalogue().graph).values
    return replace(Mapping(**saved.mapping), values=usual_values).fitted_to(sheet.headings)


def _signature(headings: list[str]) -> str:
    return hashlib.sha256(" ".join(sorted(map(squash, headings))).encode()).hexdigest()
