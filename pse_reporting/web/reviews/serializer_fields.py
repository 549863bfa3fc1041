"""Fields that the calls for reviews and for corrective actions share."""

from django.db.models import QuerySet
from rest_framework import serializers

from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to


class VisibleEvents(serializers.PrimaryKeyRelatedField[Event]):
    def get_queryset(self) -> QuerySet[Event]:
        return visible_to(self.context["request"].user, uncounted=True)
