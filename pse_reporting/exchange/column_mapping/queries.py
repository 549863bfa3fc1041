"""The public face of `exchange.column_mapping`: what can be read."""

from pse_reporting.exchange.column_mapping.mapping import AXIS, IGNORE, KEEP, UNDER, Mapping

__all__ = ["AXIS", "IGNORE", "KEEP", "UNDER", "Mapping"]
