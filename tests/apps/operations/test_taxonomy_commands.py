"""`pse import_taxonomy` and `pse export_taxonomy`."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event
from pse_reporting.taxonomy.models import Term

HARM_AXIS = "axis,code,label,parents\nHarm,a,A,\nHarm,b,B,a\n"


def test_a_taxonomy_with_an_error_loads_nothing(pse):
    with pytest.raises(CommandError, match="Row 3, column “parents”"):
        pse("import_taxonomy", "axis,code,label,parents\nX,a,A,\nX,b,B,z\n")
    assert not Term.objects.exists()


def test_an_exported_taxonomy_imports_to_the_same_export(pse):
    pse("import_taxonomy", HARM_AXIS)
    exported = pse("export_taxonomy")
    pse("import_taxonomy", exported)
    assert pse("export_taxonomy") == exported


def test_an_axis_with_the_name_of_a_field_takes_that_column(pse):
    pse("import_taxonomy", HARM_AXIS)
    pse("import_reports", "id,narrative,Harm\n1,Text,b\n")
    assert Event.objects.get().term_ids() == [Term.objects.get(code="b").pk]
