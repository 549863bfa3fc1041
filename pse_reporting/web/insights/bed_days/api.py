"""The calls that list and enter bed-days."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import validate_past
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.trends.actions import save_bed_days
from pse_reporting.insights.trends.queries import units_counted_by
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class BedDaysSerializer(serializers.ModelSerializer[BedDays]):
    month = serializers.DateField(validators=[validate_past])

    class Meta:
        model = BedDays
        fields = ["unit", "month", "count"]
        # A second figure for the same unit and month replaces the first, and is no error.
        validators: list[Any] = []


class BedDaysViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[BedDays]):
    queryset = BedDays.objects.none()
    serializer_class = BedDaysSerializer
    permission_classes = needs(Permission.IMPORT)

    def get_queryset(self) -> QuerySet[BedDays]:
        return BedDays.objects.filter(unit__in=units_counted_by(signed_in(self.request)))

    def create(self, request: Request) -> Response:
        """Replaces the unit's figure for that month. 0 removes it."""
        sent = valid(BedDaysSerializer(data=request.data))
        entry = BedDays(unit=sent["unit"], month=sent["month"].replace(day=1), count=sent["count"])
        save_bed_days(actor=signed_in(request), counts={(entry.unit, entry.month): entry.count})
        return Response(BedDaysSerializer(entry).data, 201)
