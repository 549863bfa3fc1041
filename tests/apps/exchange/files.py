"""Importing a file from the disk with the command."""

import io

from django.core.management import call_command


def import_file(path, *options):
    """Returns what the command said."""
    said = io.StringIO()
    call_command("import_reports", str(path), *options, stdout=io.StringIO(), stderr=said)
    return said.getvalue()


def import_text(folder, text, *options):
    path = folder / "reports.csv"
    path.write_text(text, encoding="utf-8")
    return import_file(path, *options)
