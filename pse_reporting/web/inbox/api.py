"""The inbox and its saved filters."""

from django.db.models import QuerySet
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import with_whole_reports
from pse_reporting.reviews.models import SavedFilter
from pse_reporting.reviews.triage.actions import forget_filter, save_filter
from pse_reporting.reviews.triage.queries import inbox_of
from pse_reporting.web.events.listing_api import EventListingViewSet
from pse_reporting.web.events.serializers import EventSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class InboxViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Event]):
    """The open events that are yours to handle, the worst and oldest first."""

    queryset = Event.objects.none()
    serializer_class = EventSerializer
    permission_classes = needs(Permission.READ_EVENTS)
    filter_backends = EventListingViewSet.filter_backends
    filterset_class = EventListingViewSet.filterset_class

    def get_queryset(self) -> QuerySet[Event]:
        return with_whole_reports(inbox_of(signed_in(self.request)), self.request.user)


class SavedFilterSerializer(serializers.ModelSerializer[SavedFilter]):
    class Meta:
        model = SavedFilter
        fields = ["id", "name", "query"]


class SavedFilterViewSet(
    mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[SavedFilter]
):
    queryset = SavedFilter.objects.none()
    serializer_class = SavedFilterSerializer
    permission_classes = needs(Permission.READ_EVENTS)

    def get_queryset(self) -> QuerySet[SavedFilter]:
        return signed_in(self.request).saved_filters.all()

    def create(self, request: Request) -> Response:
        sent = valid(SavedFilterSerializer(data=request.data))
        saved = save_filter(user=signed_in(request), **sent)
        return Response(SavedFilterSerializer(saved).data, 201)

    def perform_destroy(self, instance: SavedFilter) -> None:
        forget_filter(user=signed_in(self.request), filter_id=instance.pk)
