"""The public face of `exchange.question_files`: what can be read."""

from pse_reporting.exchange.question_files.saving import question_sets_as_fhir

__all__ = ["question_sets_as_fhir"]
