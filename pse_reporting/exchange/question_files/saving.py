"""The stored sets as a FHIR file."""

import json

from django.core.exceptions import ValidationError

from ontology.questionnaires.fhir import as_bundle, as_questionnaire
from pse_reporting.taxonomy.stored_sets import stored_sets


def question_sets_as_fhir(key: str = "") -> str:
    """The JSON of the Questionnaire with this key, or else of a Bundle of them all."""
    sets = stored_sets()
    if key and key not in sets.rows:
        raise ValidationError(f"No set of questions has the key “{key}”.")
    keys = [key] if key else list(sets.rows)
    questionnaires = [as_questionnaire(sets.values[each], sets.rows[each].version) for each in keys]
    resource = questionnaires[0] if key else as_bundle(questionnaires)
    return json.dumps(resource, indent=2, ensure_ascii=False) + "\n"
