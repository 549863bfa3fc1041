"""The public face of `exchange.lists`: what can be done."""

from pse_reporting.exchange.lists.bed_days import import_bed_days
from pse_reporting.exchange.lists.units import add_units, import_units

__all__ = ["add_units", "import_bed_days", "import_units"]
