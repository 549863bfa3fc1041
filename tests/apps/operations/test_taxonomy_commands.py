"""`pse import_taxonomy` and `pse export_taxonomy`."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event
from pse_reporting.taxonomy.models import Term


def test_a_taxonomy_loads_whole_or_not_at_all_and_exports_as_loaded(pse):
    with pytest.raises(CommandError, match="Row 3, column “parents”"):
        pse("import_taxonomy", "axis,code,label,parents\nX,a,A,\nX,b,B,z\n")
    assert not Term.objects.exists()
    pse("import_taxonomy", "axis,code,label,parents\nHarm,a,A,\nHarm,b,B,a\n")
    exported = pse("export_taxonomy")
    pse("import_taxonomy", exported)
    assert pse("export_taxonomy") == exported
    pse("import_reports", "id,narrative,Harm\n1,Text,b\n")
    assert Event.objects.get().term_ids() == [Term.objects.get(code="b").pk]
