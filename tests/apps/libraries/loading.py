"""A small library, and a short way to load one."""

import json

from ontology.tables import TableFile
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.libraries.loading import load_library
from pse_reporting.matching.libraries.keeping import library_named
from pse_reporting.matching.libraries.reading import finish_reading_libraries
from pse_reporting.matching.models import Library
from pse_reporting.matching.text.event_readings import finish_readings

CASES = """\
id,date,description,ward,reporter,harm,action taken,Safety target
A1,03/04/2024,Climbed over the bed rails at night and fell,Their ward,Ann Lee,Level 3,Low bed ordered,ST13
A2,05/06/2023,Insulin was given twice at handover,Their ward,Ann Lee,,Glucose checked,Insulin
A3,,Air entered the vein when a central line was removed,,,Fatal,,Embolism
"""
LESSON = {
    "id": "7",
    "title": "Bed rails",
    "what_happened": "Patients climbed over the bed rails and fell.",
    "what_helped": "Low beds.",
    "terms": [{"axis": "Safety target", "code": "ST13", "label": "Fall from bed"}],
    "actions": [
        {
            "title": "Posters",
            "strength": "weaker",
            "state": "done",
            "verdict": "more",
            "ratio": 1.6,
            "low": 1.1,
            "high": 2.4,
        }
    ],
}


def lessons_file(*lessons, **changes):
    document = {"format": "pse-reporting-lessons", "version": 1, "source": "Lakeside Hospital"}
    return json.dumps({**document, "terms_of_use": "Credit us.", "lessons": lessons or [LESSON], **changes})


def load(text=CASES, name="Lakeside"):
    """Load it, and do the worker's part."""
    data = text if isinstance(text, bytes) else text.encode()
    loaded = load_library(
        officer=OPERATOR, library=library_named(name) or Library(name=name), file=TableFile(data)
    )
    finish_readings()
    finish_reading_libraries()
    return loaded
