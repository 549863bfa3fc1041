"""The disclosures and outside reports that are still owed."""

from django.db.models import QuerySet
from rest_framework import mixins, viewsets

from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.duties.queries import owed_duties
from pse_reporting.reviews.models import Deadline
from pse_reporting.web.events.serializers import DeadlineSerializer
from pse_reporting.web.shared.api_access import needs, signed_in


class DutySerializer(DeadlineSerializer):
    class Meta(DeadlineSerializer.Meta):
        fields = [*DeadlineSerializer.Meta.fields, "event"]


class DutyViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Deadline]):
    """The disclosures and outside reports that are still owed, on closed events too."""

    queryset = Deadline.objects.none()
    serializer_class = DutySerializer
    permission_classes = needs(Permission.READ_EVENTS)

    def get_queryset(self) -> QuerySet[Deadline]:
        return owed_duties(signed_in(self.request))
