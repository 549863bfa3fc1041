"""The stages of candour as a table, for whoever must show that the duty was met."""

from collections.abc import Callable

from django.db.models import Q

from ontology.tables import Writable, write_table
from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit import log as audit
from pse_reporting.events.visibility import is_among, visible_to
from pse_reporting.reviews.duties.owed import stages_visible_to
from pse_reporting.reviews.models import CandourStage

_COLUMNS: dict[str, Callable[[CandourStage], object]] = {
    "event": lambda stage: stage.event.reference,
    "unit": lambda stage: stage.event.unit,
    "patient_number": lambda stage: stage.patient_number,
    "stage": lambda stage: stage.get_kind_display(),
    "due_on": lambda stage: stage.due_on,
    "outcome": lambda stage: stage.get_outcome_display() or "Owed",
    "done_on": lambda stage: stage.done_on,
    "by_whom": lambda stage: stage.by_whom,
    "to_whom": lambda stage: stage.to_whom,
    "note": lambda stage: stage.note,
    "recorded_by": lambda stage: stage.recorded_by,
    "recorded_on": lambda stage: stage.recorded_on,
}


def write_candour(out: Writable, user: User) -> None:
    """As CSV, owed and settled alike. It has no letters, since only officers read those."""
    audit.record(user, "candour.exported", Installation.current())
    is_owed_or_settled = is_among(visible_to(user)) | ~Q(outcome="")
    stages = stages_visible_to(user).filter(is_owed_or_settled).select_related("event__unit", "recorded_by")
    in_order = stages.order_by("event", "patient_number", "pk")
    rows = ([str(get(stage) or "") for get in _COLUMNS.values()] for stage in in_order.iterator())
    write_table(out, list(_COLUMNS), rows)
