"""Tie each note of a merge or retirement to its term, and drop those that are no longer true."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def tie_notes_to_their_terms(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Regrouping = apps.get_model("taxonomy", "Regrouping")
    Term = apps.get_model("taxonomy", "Term")
    codes_with_offered_children = {
        (axis_id, parent)
        for axis_id, parents in Term._base_manager.filter(retired=False).values_list("axis", "parents")
        for parent in parents
    }
    for note in Regrouping.objects.prefetch_related("affects"):
        for term in note.affects.all():
            if note.description.startswith(f"“{term.label}” now counts as "):
                is_true = bool(term.replaced_by)
            elif note.description.startswith(f"“{term.label}” is no longer offered"):
                was_split = (term.axis_id, term.code) in codes_with_offered_children
                is_true = term.retired and not term.replaced_by and not was_split
            else:
                continue
            if is_true:
                note.status_of = term
                note.save()
            else:
                note.delete()
            break


class Migration(migrations.Migration):
    dependencies = [("taxonomy", "0006_regrouping_status_of")]

    operations = [migrations.RunPython(tie_notes_to_their_terms, migrations.RunPython.noop)]
