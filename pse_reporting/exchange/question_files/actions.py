"""The public face of `exchange.question_files`: what can be done."""

from pse_reporting.exchange.question_files.loading import load_question_sets
from pse_reporting.exchange.question_files.responses import export_answers_as_fhir

__all__ = ["export_answers_as_fhir", "load_question_sets"]
