"""Importing a file from the disk with the command."""

import io

from django.core.management import call_command


def import_file(path):
    call_command("import_reports", str(path), stdout=io.StringIO(), stderr=io.StringIO())
