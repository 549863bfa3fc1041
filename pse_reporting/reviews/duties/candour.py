"""Which stages of candour an event owes to each of its patients, and when.

A disclosure's deadline starts the clock. It stands for the conversations, and is met when they all are.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import today
from pse_reporting.events.linking import counted_together, with_its_linked_reports
from pse_reporting.events.models import Event, Person
from pse_reporting.events.people.patients import harmed_patients, rows_of_each_patient
from pse_reporting.reviews.duties.deadlines import due_date, rule_applies, working_days_after
from pse_reporting.reviews.models import CandourPolicy, CandourStage, Deadline, DeadlineRule

Kind = CandourStage.Kind


@dataclass(frozen=True)
class _Patient:
    """One who is owed candour. An event that says nothing of anyone is taken to have one, with no person."""

    person: Person | None
    person_ids: Collection[int | None]  # In each of the linked reports that tells of them.
    clock: Deadline


def refresh_candour(event: Event) -> list[str]:
    """Call it after `refresh_deadlines`. A stage on which anything has been recorded is never dropped.

    Returns the names of the stages that have lapsed without being met.
    """
    clocks = _clocks_of(event)
    stages = list(CandourStage.objects.filter(event__in=counted_together(event)))
    if not (clocks or stages):
        return []
    own = [stage for stage in stages if stage.event_id == event.pk]
    last_number = max((stage.patient_number for stage in own), default=0)
    wanted: list[CandourStage] = []
    for patient in _patients_owed(event, clocks):
        theirs = [stage for stage in stages if stage.person_id in patient.person_ids]
        numbers = [stage.patient_number for stage in theirs if stage in own]
        if not numbers:
            last_number += 1
        wanted += _keep_stages(event, patient, min(numbers, default=last_number), theirs)
    met_by_linked = {stage.kind for stage in stages if stage.outcome and stage not in own}
    lapsed = []
    for stage in own:
        if stage.is_untouched and stage not in wanted:
            stage.delete()
            if stage.kind not in met_by_linked:
                lapsed.append(f"{stage}, for patient {stage.patient_number}")
    meet_disclosures(event)
    return lapsed


def _clocks_of(event: Event) -> list[Deadline]:
    """The soonest first. One that a linked report has met still stands for the later stages."""
    deadlines = Deadline.objects.filter(event__in=with_its_linked_reports(event))
    own_or_met = Q(event=event) | Q(done_on__isnull=False)
    disclosures = deadlines.filter(own_or_met, rule__kind=DeadlineRule.Kind.DISCLOSURE)
    in_use = disclosures.filter(rule__active=True).select_related("rule")
    return [deadline for deadline in in_use if rule_applies(deadline.rule, event)]


def _patients_owed(event: Event, clocks: list[Deadline]) -> list[_Patient]:
    """Each has the soonest clock that their own harm starts."""
    if not clocks:
        return []
    rows_of = rows_of_each_patient(event)
    if not rows_of:
        return [_Patient(None, [None], clocks[0])]
    patients: dict[Person, _Patient] = {}
    for clock in clocks:
        for person in harmed_patients(event, clock.rule.least_harm):
            person_ids = [row.pk for row in rows_of[person]]
            patients.setdefault(person, _Patient(person, person_ids, clock))
    return list(patients.values())


def _keep_stages(
    event: Event, patient: _Patient, number: int, theirs: list[CandourStage]
) -> list[CandourStage]:
    """Make those that are missing, and return all that this event should have for the patient."""
    clock = patient.clock
    own = {stage.kind: stage for stage in theirs if stage.event_id == event.pk}
    settled_by_linked = {
        stage.kind: stage for stage in theirs if stage.event_id != event.pk and stage.outcome
    }
    conversation = settled_by_linked.get(Kind.CONVERSATION) or own.get(Kind.CONVERSATION)
    if conversation is None:
        # A patient who comes to light after the others were told starts a clock of their own.
        due_on = due_date(clock.rule, today()) if clock.done_on else clock.due_on
        conversation = CandourStage(due_on=due_on)

    kept = []
    for kind in Kind:
        if kind in settled_by_linked:
            continue
        stage = own.get(kind) or CandourStage.objects.create(
            event=event,
            person=patient.person,
            patient_number=number,
            kind=kind,
            due_on=due_after(conversation, kind),
        )
        if kind == Kind.CONVERSATION and not stage.deadline_id and clock.event_id == event.pk:
            stage.deadline = clock
            stage.save(update_fields=["deadline"])
        kept.append(stage)
    return kept


def due_after(conversation: CandourStage, kind: str) -> date:
    """The later stages follow the conversation. One that is late does not put them off."""
    if kind == Kind.CONVERSATION:
        return conversation.due_on
    policy = CandourPolicy.current()
    start = min(conversation.done_on or conversation.due_on, conversation.due_on)
    return working_days_after(start, policy.letter_days if kind == Kind.LETTER else policy.findings_days)


def meet_disclosures(event: Event) -> None:
    """Each deadline follows its conversations: met by the last of them, or due with the first."""
    deadlines = event.deadlines.filter(conversations__isnull=False).distinct()
    for deadline in deadlines.prefetch_related("conversations"):
        conversations = deadline.conversations.all()
        owed_days = [stage.due_on for stage in conversations if stage.is_owed]
        settled_days = [stage.done_on for stage in conversations if stage.done_on]
        deadline.due_on = min(owed_days, default=deadline.due_on)
        deadline.done_on = None if owed_days else max(settled_days, default=today())
        deadline.save(update_fields=["due_on", "done_on"])


def stages_of(event: Event) -> QuerySet[CandourStage]:
    """With what was settled on its linked reports. A report that is linked or set aside owes nothing."""
    shown = Q(event=event)
    if event.is_counted:
        shown |= Q(event__duplicate_of=event) & ~Q(outcome="")
    else:
        shown &= ~Q(outcome="")
    return CandourStage.objects.filter(shown).select_related("event", "person", "recorded_by")


def stages_by_patient(event: Event) -> list[list[CandourStage]]:
    """A list for each patient, in the order of the stages."""
    patient_of_row = {}
    for patient, rows in rows_of_each_patient(event).items():
        patient_of_row.update(dict.fromkeys(rows, patient))
    by_patient: dict[Person | tuple[int, int], list[CandourStage]] = defaultdict(list)
    for stage in stages_of(event):
        if stage.person in patient_of_row:
            by_patient[patient_of_row[stage.person]].append(stage)
        else:
            stage.person = None  # They may be on a report that is no longer linked, and so out of sight.
            by_patient[stage.event_id, stage.patient_number].append(stage)
    return [sorted(stages, key=lambda stage: Kind.values.index(stage.kind)) for stages in by_patient.values()]
