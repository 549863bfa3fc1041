"""The three steps that a person takes with an uploaded file: its columns, its values, and importing it."""

from collections import abc

from django.db import transaction

from ontology.tables import TableFile
from pse_reporting.accounts.models import User
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.imports.previews import preview_values
from pse_reporting.exchange.imports.uploads import advance_upload, first_mapping, open_sheet
from pse_reporting.exchange.models import Upload
from pse_reporting.taxonomy.catalogue import catalogue


def choose_encoding(*, user: User, upload: Upload, encoding: str) -> None:
    """Read the file in another encoding. If that changes its headings, they are mapped afresh."""
    sheet = open_sheet(TableFile(bytes(upload.data), encoding))
    has_same_headings = set(sheet.headings) == set(upload.mapping["columns"])
    mapping = None if has_same_headings else first_mapping(user, sheet)
    with transaction.atomic():
        advance_upload(user=user, upload=upload, to=Upload.State.MAPPING, mapping=mapping)
        Upload.objects.filter(pk=upload.pk).update(encoding=encoding)


def choose_columns(*, user: User, upload: Upload, mapping: Mapping) -> None:
    mapping.check(catalogue().graph)
    advance_upload(user=user, upload=upload, to=Upload.State.MAPPING, mapping=mapping)


def choose_values(*, user: User, upload: Upload, meanings: abc.Mapping[int, str], seen: str | None) -> None:
    """Save what the values mean, by their numbers in the preview, and have the worker check the file.

    A value that is left out means what was proposed. `seen` is the digest of the mapping that was shown.
    """
    groups = preview_values(user, upload)
    mapping = Mapping(**upload.mapping)
    for group in groups:
        for value in group.values:
            chosen = meanings.get(value.number, value.meant).replace("\0", "").strip()
            if value.must_be_saved(chosen):
                mapping.set_meaning(group.role, value.key, chosen)
    advance_upload(user=user, upload=upload, to=Upload.State.CHECKING, mapping=mapping, seen=seen)


def start_importing(*, user: User, upload: Upload, seen: str | None) -> None:
    """Have the worker import a checked file. `seen` is the digest of the mapping whose check was shown."""
    advance_upload(user=user, upload=upload, to=Upload.State.IMPORTING, seen=seen)
