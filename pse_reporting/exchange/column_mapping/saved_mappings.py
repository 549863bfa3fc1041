"""Remembering how a file was mapped, for the next one with the same headings."""

import hashlib
from dataclasses import replace

from django.db.models import Q

from ontology.text import squash
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.models import SERIOUS_HARMS
from pse_reporting.exchange.column_mapping.harm_grades import likely_grade
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.proposals import propose_mapping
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
    """The newest for these headings that is the person's own or everyone's, or else someone else's."""
    alike = SavedMapping.objects.filter(signature=_signature(sheet.headings)).order_by("pk")
    open_to_them = alike.filter(Q(user=actor) | Q(user=None)) if isinstance(actor, User) else alike
    own = open_to_them.last()
    if own:
        return Mapping(**own.mapping).fitted_to(sheet.headings)
    someone_elses = alike.last()
    if someone_elses:
        return _without_private_values(Mapping(**someone_elses.mapping), sheet).fitted_to(sheet.headings)
    return None


def remembered_headings() -> set[str]:
    """The headings of every saved mapping, squashed."""
    headings: set[str] = set()
    for saved in SavedMapping.objects.all():
        headings.update(squash(heading) for heading in saved.mapping["columns"])
    return headings


def forget_blanks_for_serious_harm(mapping: Mapping) -> list[str]:
    """Release 0.1.0 saved a blank for "Catastrophic", unasked. Returns the texts that lose their blank."""
    meanings = mapping.values.get("harm", {})
    texts = [text for text, meant in meanings.items() if not meant and likely_grade(text) in SERIOUS_HARMS]
    for text in texts:
        del meanings[text]
    return texts


def _without_private_values(mapping: Mapping, sheet: Sheet) -> Mapping:
    """Another person's values are words from their file, and units of their site."""
    usual_values = propose_mapping(sheet.headings, catalogue().graph).values
    return replace(mapping, values=usual_values)


def _signature(headings: list[str]) -> str:
    spellings = sorted(squash(heading) for heading in headings)
    return hashlib.sha256(" ".join(spellings).encode()).hexdigest()
