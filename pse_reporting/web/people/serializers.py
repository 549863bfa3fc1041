"""An event's people, as the API shows and takes them."""

from typing import Any

from rest_framework import serializers

from pse_reporting.events.models import Person, ReportedPerson
from pse_reporting.events.people.queries import may_be_reportable
from pse_reporting.web.events.forms import REASON_LENGTH
from pse_reporting.web.people.forms import DETAILS
from pse_reporting.web.shared.serializers import QuickModelSerializer


class PersonSerializer(QuickModelSerializer[Person]):
    absence_may_be_reportable = serializers.SerializerMethodField()

    class Meta:
        model = Person
        fields = ["id", *DETAILS, "unaccepted_harm", "absence_may_be_reportable"]
        ref_name = "EventPerson"

    def get_absence_may_be_reportable(self, person: Person) -> bool:
        return may_be_reportable(person)


class ReportedPersonSerializer(serializers.ModelSerializer[ReportedPerson]):
    class Meta:
        model = ReportedPerson
        fields = DETAILS

    def to_internal_value(self, data: Any) -> Any:
        """A mistyped key must not quietly lose someone's harm."""
        details = super().to_internal_value(data)
        unknown = set(data) - set(self.fields)
        if unknown:
            raise serializers.ValidationError({name: ["There is no such field."] for name in unknown})
        return details


class PersonChangeSerializer(serializers.ModelSerializer[Person]):
    reason = serializers.CharField(
        max_length=REASON_LENGTH,
        required=False,
        help_text="Needed to change a grade. The reporter may see it.",
    )
    version = serializers.IntegerField(required=False, min_value=0, help_text="That of the event.")

    class Meta:
        model = Person
        fields = [*DETAILS, "reason", "version"]


class PersonRemovalSerializer(serializers.Serializer[None]):
    reason = serializers.CharField(max_length=REASON_LENGTH)
    version = serializers.IntegerField(required=False, min_value=0, help_text="That of the event.")
