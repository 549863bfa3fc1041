"""The calls that list groups of events which lack a term, retag one, and undo that."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.insights.missing_terms.actions import retag, undo_retagging
from pse_reporting.insights.missing_terms.queries import (
    Group,
    TermChoice,
    missing_terms,
    retaggings_visible_to,
)
from pse_reporting.insights.models import Retagging
from pse_reporting.web.reviews.serializer_fields import VisibleEvents
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import TermId, TermSummarySerializer


class GroupSerializer(serializers.Serializer[Any]):
    events = serializers.ListField(child=serializers.IntegerField(), source="event_ids")
    words = serializers.ListField(child=serializers.CharField())
    term = TermSummarySerializer(source="proposal.term", allow_null=True)
    new_term = serializers.CharField(source="proposal.label")
    under = TermSummarySerializer(source="proposal.parent", allow_null=True)


class MissingTermGroups(generics.ListAPIView[Any]):
    serializer_class = GroupSerializer
    permission_classes = needs(Permission.REVIEW)

    def get_queryset(self) -> Any:
        return missing_terms(signed_in(self.request)).groups

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return Group.each_of(signed_in(self.request), super().paginate_queryset(queryset) or [])


class GroupTaggingSerializer(serializers.Serializer[None]):
    events = VisibleEvents(many=True, queryset=Event.objects.none())
    term = TermId(required=False)
    new_term = serializers.CharField(max_length=MAX_LABEL_LENGTH, required=False)
    under = TermId(required=False)

    def validate(self, chosen: dict[str, Any]) -> dict[str, Any]:
        if ("term" in chosen) == ("new_term" in chosen):
            raise serializers.ValidationError("Give either a term or a new_term.")
        return chosen


class GroupRetaggingSerializer(serializers.ModelSerializer[Retagging]):
    class Meta:
        model = Retagging
        fields = ["id", "day", "term", "events", "waiting"]


class RetaggingViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Retagging]):
    """Deleting one undoes it."""

    queryset = Retagging.objects.none()
    serializer_class = GroupRetaggingSerializer
    permission_classes = needs(Permission.REVIEW)

    def get_queryset(self) -> QuerySet[Retagging]:
        return retaggings_visible_to(signed_in(self.request))

    @extend_schema(request=GroupTaggingSerializer)
    def create(self, request: Request) -> Response:
        chosen = valid(GroupTaggingSerializer(data=request.data, context={"request": request}))
        choice = TermChoice(
            term=chosen.get("term"), label=chosen.get("new_term", ""), parent=chosen.get("under")
        )
        retagging = retag(officer=signed_in(request), events=chosen["events"], choice=choice)
        return Response(GroupRetaggingSerializer(retagging).data, 201)

    def perform_destroy(self, instance: Retagging) -> None:
        undo_retagging(officer=signed_in(self.request), retagging=instance)
