"""The mapping that a command's `--mapping` names."""

from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import CommandError

from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.models import SavedMapping
from pse_reporting.operations.command import read_file


def add_mapping_option(parser: ArgumentParser) -> None:
    parser.add_argument("--mapping", help="a mapping file, or the name of a file mapped in the browser")


def saved_mapping(name: str) -> Mapping | None:
    saved = SavedMapping.objects.filter(name=name).last()
    return Mapping(**saved.mapping) if saved else None


def mapping_in_file(name: str) -> Mapping:
    if not Path(name).exists():
        saved_names = SavedMapping.objects.values_list("name", flat=True).distinct()
        listed = ", ".join(saved_names) or "none"
        raise CommandError(f"“{name}” is neither a file nor a saved mapping. Saved: {listed}.")
    return Mapping.from_json(read_file(name))
