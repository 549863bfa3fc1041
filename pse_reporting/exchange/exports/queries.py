"""The public face of `exchange.exports`: what can be read."""

from pse_reporting.exchange.exports.exporting import fhir_form

__all__ = ["fhir_form"]
