"""Reports, the events that they are counted as, their tags and messages, and lessons."""

import hashlib
from datetime import date

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.db import models
from django.db.models.functions import Coalesce, Upper

from pse_reporting import declare
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.events.fields import OrderedDictField
from pse_reporting.events.indexes import by_day, where_set
from pse_reporting.events.routes import models as routes  # noqa: F401
from pse_reporting.events.scales.in_use import harm_name, likelihood_name, scales, severity_name
from pse_reporting.jobs.weeks import this_week
from pse_reporting.limits import NAME_LENGTH, TEXT_LENGTH
from pse_reporting.taxonomy.models import Question, Term

EARLIEST_DAY = date(1900, 1, 1)
AHRQ_HARM_SCALE = "ahrq-1.2"
SUBJECT_LENGTH = 80


class Kind(models.TextChoices):
    INCIDENT = "incident", "Incident"
    NEAR_MISS = "near_miss", "Near miss"
    UNSAFE_CONDITION = "unsafe_condition", "Unsafe condition"
    GOOD_CARE = "good_care", "Good care"


COUNTED_KINDS = (Kind.INCIDENT, Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)


class Relationship(models.TextChoices):
    """Who someone who used the public form is to the patient."""

    PATIENT = "patient", "The patient"
    FAMILY = "family", "A relative or partner"
    CARER = "carer", "A carer or friend"
    OTHER = "other", "A member of the public"


class Affected(models.TextChoices):
    PATIENT = "patient", "A patient"
    STAFF = "staff", "Staff"
    VISITOR = "visitor", "A visitor"
    NOBODY = "nobody", "Nobody"


class Harm(models.TextChoices):
    NONE = "none", harm_name("none")
    MILD = "mild", harm_name("mild")
    MODERATE = "moderate", harm_name("moderate")
    SEVERE = "severe", harm_name("severe")
    DEATH = "death", harm_name("death")
    UNKNOWN = "unknown", harm_name("unknown")


SERIOUS_HARMS = (Harm.MODERATE, Harm.SEVERE, Harm.DEATH)


class Severity(models.TextChoices):
    NEGLIGIBLE = "negligible", severity_name("negligible")
    MINOR = "minor", severity_name("minor")
    MODERATE = "moderate", severity_name("moderate")
    MAJOR = "major", severity_name("major")
    CATASTROPHIC = "catastrophic", severity_name("catastrophic")


class Likelihood(models.TextChoices):
    REMOTE = "remote", likelihood_name("remote")
    UNCOMMON = "uncommon", likelihood_name("uncommon")
    OCCASIONAL = "occasional", likelihood_name("occasional")
    FREQUENT = "frequent", likelihood_name("frequent")
    ALMOST_CERTAIN = "almost_certain", likelihood_name("almost_certain")


class Status(models.TextChoices):
    NEW = "new", "New"
    WITH_MANAGER = "with_manager", "With a manager"
    WITH_OFFICER = "with_officer", "With a safety officer"
    IN_REVIEW = "in_review", "In review"
    CLOSED = "closed", "Closed"

    @classmethod
    def open(cls) -> list["Status"]:
        return [cls.NEW, cls.WITH_MANAGER, cls.WITH_OFFICER, cls.IN_REVIEW]


class Identity(models.TextChoices):
    NAMED = "named", "Named"
    CONFIDENTIAL = "confidential", "Confidential"
    ANONYMOUS = "anonymous", "Anonymous"


class Source(models.TextChoices):
    REPORTER = "reporter", "the reporter"
    REVIEWER = "reviewer", "a reviewer"
    IMPORT = "import", "an import"
    UNIT = "unit", "the unit"
    LINKED = "linked", "a linked report"


def validate_past(day: date) -> None:
    if not EARLIEST_DAY <= day <= today():
        raise ValidationError("Enter today's date or an earlier one, with all four digits of the year.")


TEXT_LIMIT = MaxLengthValidator(
    TEXT_LENGTH, f"Shorten this to {TEXT_LENGTH:,} characters. It has %(show_value)d."
)


class Circumstances(models.Model):
    """A report keeps these as they were told. Its event starts with a copy, which is what counts.

    The date and time are those on the hospital's clock, so no time zone can move them to another day.
    """

    occurred_on = models.DateField(null=True, blank=True, validators=[validate_past])
    occurred_at = models.TimeField(null=True, blank=True)
    approximate = models.BooleanField(default=False)
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, blank=True)
    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    affected = models.CharField(max_length=20, choices=Affected, blank=True)
    harm = models.CharField(max_length=20, choices=Harm, blank=True)
    harm_scale = declare.neutral(models.CharField(max_length=20, default=AHRQ_HARM_SCALE))
    officers_only = models.BooleanField(default=False)
    filed_on = models.DateField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_good_care(self) -> bool:
        return self.kind == Kind.GOOD_CARE

    def circumstances(self) -> dict[str, object]:
        return {field.attname: field.value_from_object(self) for field in Circumstances._meta.fields}


class Batch(models.Model):
    """The events of one import, hidden until all are written."""

    published = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"imported on {self.created_at:%d %b %Y}"


class Event(Circumstances):
    """What is counted and handled. Each report starts one, which may later be linked to another."""

    reference = declare.neutral(models.CharField(max_length=NAME_LENGTH, unique=True))
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="events")
    # While this is blank, the subject is made from its terms and text.
    own_subject = declare.personal(
        models.CharField("subject", max_length=SUBJECT_LENGTH, blank=True, default="")
    )
    # `unit` is where it was found. It arose there too, unless one of these says otherwise.
    arose_on = models.ForeignKey(
        Unit, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    arose_outside = models.BooleanField("arose in another organisation", default=False)
    organisation = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))  # if it is known
    harm_graded_by = models.CharField(max_length=20, choices=Source, blank=True)
    was_graded_serious = models.BooleanField(default=False)
    # Its own grade, while `harm` holds the worse one of a linked report.
    own_harm = models.CharField(max_length=20, choices=Harm, null=True, blank=True)  # noqa: DJ001
    # The serious harm that a manager has graded down from, until an officer accepts that.
    unaccepted_harm = models.CharField(max_length=20, choices=Harm, blank=True, default="")
    day = models.GeneratedField(
        expression=Coalesce("occurred_on", "filed_on"),
        output_field=models.DateField(null=True),
        db_persist=True,
    )

    status = models.CharField(max_length=20, choices=Status, default=Status.NEW)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    excluded = models.ManyToManyField(User, related_name="excluded_from", verbose_name="kept from")
    priority = models.PositiveSmallIntegerField(default=0)
    flagged_words = declare.copied(models.JSONField(default=list))
    # A reporter has added something, and nobody has acted since.
    has_reply = models.BooleanField(default=False)
    # There is news that only an officer may deal with.
    awaits_officer = models.BooleanField(default=False)
    # Its words or a tag have suggested abuse or neglect.
    safeguarding_concern = models.BooleanField(default=False)
    # A term of it, confirmed or probable, that always goes to an officer.
    marked_term = models.ForeignKey(Term, models.SET_NULL, null=True, blank=True, related_name="+")
    # Someone other than an officer closed it before any term could be suggested.
    closed_unread = models.BooleanField(default=False)
    actual_severity = models.CharField(max_length=20, choices=Severity, blank=True)
    potential_severity = models.CharField(max_length=20, choices=Severity, blank=True)
    likelihood = models.CharField(max_length=20, choices=Likelihood, blank=True)
    triaged_on = models.DateField(null=True)
    closed_on = models.DateField(null=True)
    duplicate_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="duplicates",
        verbose_name="another report of",
        db_index=False,
    )
    set_aside = declare.personal(models.CharField("set aside because", max_length=500, blank=True))
    legal_hold = declare.personal(models.CharField(max_length=500, blank=True))  # the reason
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("pk")

    class Meta:
        indexes = [
            by_day(models.F("day"), "id", name="event_by_day"),
            by_day(
                Coalesce("filed_on", "occurred_on"), "filed_on", "occurred_on", name="event_by_day_reported"
            ),
            where_set("duplicate_of"),
            where_set("arose_on"),
            models.Index(fields=["status", "-priority", "filed_on"]),
            models.Index(fields=["unit"], condition=models.Q(officers_only=True), name="kept_from_managers"),
            models.Index(Upper("reference"), name="event_by_reference"),
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def report(self) -> "Report":
        """The report that started the event."""
        return self.reports.all()[0]

    @property
    def is_standing(self) -> bool:
        """It is neither linked to another event nor set aside, so it is handled in its own right."""
        return not (self.duplicate_of_id or self.set_aside)

    @property
    def is_counted(self) -> bool:
        """Whether it is in the figures, can be a precedent and can owe anything. Good care never is."""
        return self.is_standing and not self.is_good_care

    @property
    def is_open(self) -> bool:
        """Whether it is still someone's to handle. Otherwise it is closed, linked or set aside."""
        return self.is_standing and self.status != Status.CLOSED

    @property
    def counted_as(self) -> "Event":
        """The event that it is linked to, or else itself."""
        return self.duplicate_of or self

    @property
    def is_live(self) -> bool:
        """History that was imported closed has no deadlines or alerts, unless it is reopened."""
        return not (self.batch_id and self.status == Status.CLOSED and not self.triaged_on)

    @property
    def risk(self) -> str:
        """In words, from the hospital's matrix. It is blank without a severity and a likelihood."""
        risk = scales().matrix.risk_of(self.actual_severity, self.potential_severity, self.likelihood)
        return risk.label if risk else ""

    @property
    def arose_elsewhere(self) -> bool:
        """Whether it arose on another of our units, or in another organisation."""
        return self.arose_outside or self.arose_on_id is not None

    @property
    def narrative(self) -> str:
        return "\n".join(report.narrative for report in self.reports.all())

    def term_ids(self) -> list[int]:
        return [annotation.term_id for annotation in self.annotations.all() if annotation.removed_at is None]


class Report(Circumstances):
    """What one person told. Only redaction and retention ever change it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="reports")
    narrative = declare.personal(models.TextField(validators=[TEXT_LIMIT]))
    immediate_action = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    prevention = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    patient_reference = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    identity = models.CharField(max_length=20, choices=Identity, blank=True)  # blank when imported
    told_by = models.CharField(max_length=20, choices=Relationship, blank=True, default="")  # blank for staff
    filed_at = models.DateTimeField(null=True, blank=True)  # only for a named report
    receipt_digest = declare.neutral(models.CharField(max_length=64, unique=True, null=True, blank=True))
    other_columns = declare.personal(OrderedDictField(default=dict, blank=True))
    # Only an imported report has these two.
    later_actions = declare.personal(models.TextField(blank=True))
    lesson = declare.personal(models.TextField(blank=True))

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["pk"]


class PersonRole(models.TextChoices):
    PATIENT = "patient", "Patient"
    STAFF = "staff", "Member of staff"
    VISITOR = "visitor", "Visitor"
    WITNESS = "witness", "Witness"


class AgeBand(models.TextChoices):
    NEWBORN = "newborn", "Up to 28 days"
    INFANT = "infant", "29 days to under 1 year"
    CHILD = "child", "1 to 12 years"
    ADOLESCENT = "adolescent", "13 to 17 years"
    ADULT = "adult", "18 to 64 years"
    FROM_65 = "65_to_74", "65 to 74 years"
    FROM_75 = "75_to_84", "75 to 84 years"
    FROM_85 = "85_or_over", "85 years or over"


class Sex(models.TextChoices):
    FEMALE = "female", "Female"
    MALE = "male", "Male"
    OTHER = "other", "Other"
    UNKNOWN = "unknown", "Not known"


MOST_DAYS_OFF_WORK = 3650


def without_spelling(reference: models.Expression | models.F) -> models.Func:
    """A person's reference as it is compared: "ab 12-3" is "AB123".

    What is taken out is written into the SQL, since SQLite uses no index for an expression with parameters.
    """
    template = "UPPER(REPLACE(REPLACE(%(expressions)s, ' ', ''), '-', ''))"
    return models.Func(reference, template=template, output_field=models.CharField())


REFERENCE_KEY = without_spelling(models.F("reference"))


class PersonDetails(models.Model):
    """Any of these may be blank. Someone whose role nobody has given is taken to be a patient."""

    role = models.CharField(max_length=20, choices=PersonRole, blank=True)
    reference = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    age_band = models.CharField(max_length=20, choices=AgeBand, blank=True)
    sex = models.CharField(max_length=20, choices=Sex, blank=True)
    physical_harm = models.CharField(max_length=20, choices=Harm, blank=True)
    psychological_harm = models.CharField(max_length=20, choices=Harm, blank=True)
    days_off_work = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(MOST_DAYS_OFF_WORK)]
    )

    class Meta:
        abstract = True

    def details(self) -> dict[str, object]:
        return {field.name: field.value_from_object(self) for field in PersonDetails._meta.fields}

    @property
    def is_patient(self) -> bool:
        return self.role in ("", PersonRole.PATIENT)


class Person(PersonDetails):
    """Someone whom an event affected, or who saw it. An event that says nothing of anyone has none."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="people")
    # The serious harm that a manager has graded them down from, until an officer accepts that.
    unaccepted_harm = models.CharField(max_length=20, choices=Harm, blank=True, default="")

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "people"
        # A generated column would stop the purge from dropping PostgreSQL's statistics of the reference.
        indexes = [models.Index(REFERENCE_KEY, name="person_by_reference")]

    def __str__(self) -> str:
        """Without the reference, so that it can stand in a notice or a history."""
        return self.get_role_display() or "Person affected"


class ReportedPerson(PersonDetails):
    """A further person, as the reporter told of them. The event has a copy, which is what counts."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="other_people")

    belongs_to = declare.EventPath("report__event")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "reported people"


class Reporter(models.Model):
    """Who filed a named or confidential report. Without a user, the name is unverified."""

    report = models.OneToOneField(Report, models.CASCADE, related_name="reporter")
    user = models.ForeignKey(User, models.PROTECT, null=True)
    name = declare.personal(models.CharField(max_length=NAME_LENGTH), only_if=models.Q(user=None))

    belongs_to = declare.EventPath("report__event")


class Answer(models.Model):
    """One value of an answer, as `parse_answer` writes it. A question of several choices has a row for each.

    A reporter's answer belongs to their report. A handler's has none, so no reporter ever sees it.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="answers")
    report = models.ForeignKey(Report, models.CASCADE, null=True, blank=True, related_name="answers")
    question = models.ForeignKey(Question, models.PROTECT, related_name="answers")
    value = declare.personal(models.TextField())
    # Never the reporter.
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    # A handler has corrected the reporter's answer. It stays with the report, and no longer counts.
    overruled = models.BooleanField(default=False)

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["question_id", "pk"]


class Contact(models.Model):
    """How a patient or their family asked to be answered, and that they were. Only officers read it."""

    class Way(models.TextChoices):
        PHONE = "phone", "By phone"
        EMAIL = "email", "By email"
        POST = "post", "By post"

    report = models.OneToOneField(Report, models.CASCADE, related_name="contact")
    name = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    way = models.CharField(max_length=20, choices=Way)
    details = declare.personal(models.CharField(max_length=500))
    answered_on = models.DateField(null=True, blank=True, validators=[validate_past])
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    answer = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))

    belongs_to = declare.EventPath("report__event")

    class Meta:
        verbose_name = "request for an answer"
        verbose_name_plural = "requests for an answer"


class Thanks(models.Model):
    """That good care was passed on to the team, and in what words."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="thanks")
    passed_on_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    passed_on = models.DateField()
    words = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    in_huddle = models.BooleanField(default=True)

    belongs_to = declare.EventPath("event")

    class Meta:
        verbose_name_plural = "thanks"


class CrossReference(models.Model):
    """The number that a complaint, a claim, an inquest or a risk has in the system that keeps it."""

    class Type(models.TextChoices):
        COMPLAINT = "complaint", "Complaint"
        CLAIM = "claim", "Claim"
        INQUEST = "inquest", "Inquest"
        RISK = "risk", "Risk"

    event = models.ForeignKey(Event, models.CASCADE, related_name="cross_references")
    type = models.CharField(max_length=20, choices=Type)
    reference = declare.personal(models.CharField(max_length=NAME_LENGTH))
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None for an import

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_type_display()} {self.reference}"


class Message(models.Model):
    """Between a reporter and the reviewers. The reporter sees every one."""

    class Kind(models.TextChoices):
        UPDATE = "update", "Message to the reporter"
        QUESTION = "question", "Question to the reporter"
        REGRADED = "regraded", "The harm was graded differently"
        OUTCOME = "outcome", "What changed"
        FROM_REPORTER = "from_reporter", "From the reporter"

    report = models.ForeignKey(Report, models.CASCADE, related_name="messages")
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True)  # never the reporter
    kind = models.CharField(max_length=20, choices=Kind)
    text = declare.personal(models.TextField(validators=[TEXT_LIMIT]))
    day = models.DateField()
    officers_only = models.BooleanField(default=False)
    # The events of the review that it came from. It is hidden from anyone who is kept from one of them.
    draws_on = models.ManyToManyField(Event, related_name="+", blank=True)

    belongs_to = declare.EventPath("report__event", also_about="draws_on")

    class Meta:
        ordering = ["pk"]


class Note(models.Model):
    """For reviewers only. It hangs on the event, and nothing that a reporter sees is read from here."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="notes")
    author = models.ForeignKey(User, models.PROTECT)
    text = declare.personal(models.TextField(validators=[TEXT_LIMIT]))
    at = models.DateTimeField(auto_now_add=True)

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["pk"]


class Attachment(models.Model):
    """Kept in the database, so that every web machine has it and a backup misses nothing."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="attachments")
    content_type = declare.neutral(models.CharField(max_length=50))
    data = declare.personal(models.BinaryField())
    added_by = models.ForeignKey(User, models.PROTECT, null=True)  # a reviewer; None for the reporter
    officers_only = models.BooleanField(default=False)
    # Release 0.1.0 stored a PDF with its comments' authors and its photos' metadata.
    needs_redrawing = models.BooleanField(default=False)

    belongs_to = declare.EventPath("report__event")

    class Meta:
        ordering = ["pk"]

    @property
    def is_photo(self) -> bool:
        return self.content_type.startswith("image/")


class HoldOnEverything(models.Model):
    """While its one row exists, every event is on legal hold."""


class FinishedVisit(models.Model):
    """Someone has left a computer. Forms that its history sends again must not show their text."""

    digest = declare.neutral(models.CharField(primary_key=True, max_length=64))
    week = models.DateField(default=this_week)  # Anything finer could date an anonymous report.


class Annotation(models.Model):
    """A term on an event. Removing one only marks it, so the reporter's own stay on record."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="annotations", db_index=False)
    term = models.ForeignKey(Term, models.PROTECT, db_index=False)
    source = models.CharField(max_length=20, choices=Source)
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    added_at = models.DateTimeField(null=True)
    removed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    removed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["event", "removed_at", "term", "source"], name="tag_by_event"),
            models.Index(fields=["term", "removed_at", "event"], name="tag_by_term"),
        ]


class Change(models.Model):
    """Something that a search must catch up with: some events, or all of a batch."""

    number = models.BigIntegerField(primary_key=True)
    stamp = models.UUIDField()  # tells this history from that of another or a restored database
    event_ids = declare.neutral(models.JSONField(default=list))
    batch = models.ForeignKey(Batch, models.PROTECT, null=True)
    derived = models.BooleanField(default=False)  # the worker's own doing, and no edit
    erases = models.BooleanField(default=False, db_index=True)  # all that was made from the old text must go


class Tombstone(models.Model):
    """An imported report that was redacted or has expired. Importing it again adds nothing."""

    digest = declare.neutral(models.CharField(primary_key=True, max_length=64))

    @staticmethod
    def digest_of(reference: str, occurred_on: date | None, filed_on: date | None) -> str:
        """The text is left out, since its hash would confirm a guess at a name that was removed."""
        return hashlib.sha256(f"{occurred_on} {filed_on} {reference}".encode()).hexdigest()


class Lesson(models.Model):
    """An officer's summary of what happened and what helped. Once it is published, all staff may read it."""

    title = declare.published(models.CharField(max_length=NAME_LENGTH))
    what_happened = declare.published(models.TextField(validators=[TEXT_LIMIT]))
    what_helped = declare.published(models.TextField(validators=[TEXT_LIMIT]))
    links = declare.published(models.JSONField(default=list, blank=True))  # [{"title": ..., "url": ...}]
    # For one that was adopted from a library: whose it was and on what terms, and a key for their case.
    credit = declare.neutral(models.TextField(blank=True, default=""))
    adopted_from = declare.neutral(models.TextField(blank=True, default=""))
    terms = models.ManyToManyField(Term, related_name="lessons")
    events = models.ManyToManyField(Event, related_name="lessons")
    published_on = models.DateField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("events")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def term_ids(self) -> list[int]:
        return [term.pk for term in self.terms.all()]


class LessonVersion(models.Model):
    """A lesson's words as they were at one save."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="versions")
    author = models.ForeignKey(User, models.PROTECT)
    saved_at = models.DateTimeField(auto_now_add=True)
    title = declare.published(models.TextField())
    what_happened = declare.published(models.TextField())
    what_helped = declare.published(models.TextField())
    links = declare.published(models.JSONField())
    published = models.BooleanField()

    belongs_to = declare.EventPath("lesson__events")

    class Meta:
        ordering = ["-pk"]
