"""The public face of `exchange.column_mapping`: what can be read."""

from pse_reporting.exchange.column_mapping.mapping import AXIS, IGNORE, KEEP, PATH, UNDER, Mapping
from pse_reporting.exchange.column_mapping.past_reports import CHOICES
from pse_reporting.exchange.column_mapping.survey import survey

__all__ = ["AXIS", "CHOICES", "IGNORE", "KEEP", "PATH", "UNDER", "Mapping", "survey"]
