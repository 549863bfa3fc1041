"""The response that was chosen for an event, and a review's sections, family's questions and files."""

from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import TEXT_LIMIT, Event


class ReviewKind(models.TextChoices):
    HUDDLE = "huddle", "Huddle"
    AFTER_ACTION = "after_action", "After-action review"
    MULTIDISCIPLINARY = "multidisciplinary", "Multidisciplinary review"
    INVESTIGATION = "investigation", "Full investigation"
    ROOT_CAUSE = "root_cause", "Root cause analysis"
    THEMATIC = "thematic", "Thematic review"


class ChosenResponse(models.Model):
    """Which kind of review an event is to have, if any, and why."""

    NO_REVIEW = "none"
    KINDS = [(NO_REVIEW, "No further review"), *ReviewKind.choices]

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="response")
    kind = models.CharField(max_length=20, choices=KINDS)
    reason = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    chosen_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    chosen_on = models.DateField(null=True, blank=True)

    belongs_to = declare.EventPath("event")


class Section(models.Model):
    """What a review says under one of its template's headings."""

    review = models.ForeignKey("reviews.Review", models.CASCADE, related_name="sections")
    heading = declare.neutral(models.CharField(max_length=30))  # the heading's key
    text = declare.personal(models.TextField(validators=[TEXT_LIMIT]))

    belongs_to = declare.EventPath("review__events")

    class Meta:
        ordering = ["pk"]
        verbose_name = "review section"
        constraints = [models.UniqueConstraint(fields=["review", "heading"], name="section_once")]


class FamilyQuestion(models.Model):
    """Something that the patient or their family want a review to answer."""

    review = models.ForeignKey("reviews.Review", models.CASCADE, related_name="family_questions")
    question = declare.personal(models.TextField(validators=[TEXT_LIMIT]))
    answer = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))

    belongs_to = declare.EventPath("review__events")

    class Meta:
        ordering = ["pk"]
        verbose_name = "family's question"


class ReviewFile(models.Model):
    """A cleaned photo or PDF that is attached to a review, or to a corrective action as its evidence."""

    review = models.ForeignKey("reviews.Review", models.CASCADE, null=True, related_name="files")
    action = models.ForeignKey("reviews.Action", models.CASCADE, null=True, related_name="files")
    content_type = declare.neutral(models.CharField(max_length=50))
    data = declare.personal(models.BinaryField())
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    added_on = models.DateField()

    belongs_to = declare.EventPath("review__events", or_else=("action__review__events", "action__event"))

    class Meta:
        ordering = ["pk"]

    @property
    def is_photo(self) -> bool:
        return self.content_type.startswith("image/")
