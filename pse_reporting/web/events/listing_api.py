"""The calls that list events, show one, and correct its tags."""

from django.db.models import QuerySet
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import retag_event
from pse_reporting.events.models import Event
from pse_reporting.events.queries import DatedBy, visible_to, with_whole_reports
from pse_reporting.web.events.selection_api import SelectionPagination, selection_of
from pse_reporting.web.events.selection_filter import SelectionFilter
from pse_reporting.web.events.serializers import EventSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import term_ids


class RetaggingSerializer(serializers.Serializer[None]):
    add = term_ids(default=list)
    remove = term_ids(default=list)


class OrderSerializer(serializers.Serializer[None]):
    order = serializers.ChoiceField(
        DatedBy.choices, default=DatedBy.HAPPENED, help_text="The day by which the newest come first."
    )


class EventListingViewSet(viewsets.ReadOnlyModelViewSet[Event]):
    queryset = Event.objects.none()
    serializer_class = EventSerializer
    permission_classes = needs(Permission.READ_EVENTS)
    filter_backends = [DjangoFilterBackend]
    filterset_class = SelectionFilter
    pagination_class = SelectionPagination

    def get_queryset(self) -> QuerySet[Event]:
        return with_whole_reports(visible_to(self.request.user, uncounted=True), self.request.user)

    @extend_schema(parameters=[OrderSerializer])
    def list(self, request: Request) -> Response:
        selection = selection_of(request)
        ordering = OrderSerializer(data=request.query_params)
        # The usual `valid` would refuse the filter's fields, which are in the same query.
        ordering.is_valid(raise_exception=True)
        events = DatedBy(ordering.validated_data["order"]).newest_first(selection.events_for(request.user))
        page = self.paginate_queryset(with_whole_reports(events, request.user))
        response = self.get_paginated_response(self.get_serializer(page, many=True).data)
        response.data["selection"] = selection.sentence()
        return response

    @extend_schema(request=RetaggingSerializer)
    @action(detail=True, methods=["post"])
    def terms(self, request: Request, pk: str) -> Response:
        event = self.get_object()
        retag_event(user=signed_in(request), event=event, **valid(RetaggingSerializer(data=request.data)))
        return self.retrieve(request)
