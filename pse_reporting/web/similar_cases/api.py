"""The calls for similar cases and for votes."""

from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Harm
from pse_reporting.events.queries import conversation_for, scope_of, visible_to
from pse_reporting.limits import MATCHES_A_SEARCH, TEXT_LENGTH
from pse_reporting.matching.feedback.actions import vote_on_match
from pse_reporting.matching.feedback.queries import votes_by, weighted_axes
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.queries import (
    Filters,
    Options,
    SimilarCases,
    Timing,
    ballot_for,
    similar_to,
    similar_to_event,
)
from pse_reporting.remembering import remembering
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.serializers import EventSerializer
from pse_reporting.web.receipt.serializers import ReasonSerializer
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.shared.routes import note_search
from pse_reporting.web.taxonomy.terms.api import term_ids
from similarity.measures import DEFAULT_MEASURE, Measure

# The index keeps a unit's id in 32 bits.
_LARGEST_UNIT_ID = 2**31 - 1


class OptionsSerializer(serializers.Serializer[None]):
    top = serializers.IntegerField(min_value=1, max_value=MATCHES_A_SEARCH, default=Options.top)
    measure = serializers.ChoiceField([measure.value for measure in Measure], default=DEFAULT_MEASURE.value)
    axis = serializers.ListField(child=serializers.CharField(), default=list)
    since = serializers.DateField(default=None)
    until = serializers.DateField(default=None)
    unit = serializers.IntegerField(min_value=1, max_value=_LARGEST_UNIT_ID, default=None)
    harm = serializers.ChoiceField(Harm.choices, required=False)
    terms_only = serializers.BooleanField(default=False, help_text="Confirmed terms at equal weights.")

    def validate_axis(self, names: list[str]) -> list[str]:
        axes = weighted_axes()
        if not set(names).issubset(axes):
            raise serializers.ValidationError(f"The axes are: {', '.join(axes)}.")
        return names


class TermQueryOptionsSerializer(OptionsSerializer):
    terms = term_ids(default=list)
    narrative = serializers.CharField(max_length=TEXT_LENGTH, default="", allow_blank=True)

    def validate(self, chosen: dict[str, Any]) -> dict[str, Any]:
        if not (chosen["terms"] or chosen["narrative"]):
            raise serializers.ValidationError("Give a narrative, terms or both.")
        return chosen


def _options(chosen: dict[str, Any]) -> Options:
    filters = Filters(
        since=chosen["since"], until=chosen["until"], unit_id=chosen["unit"], harm=chosen.get("harm", "")
    )
    return Options(
        top=chosen["top"],
        measure=Measure(chosen["measure"]),
        axes=chosen["axis"],
        filters=filters,
        terms_only=chosen["terms_only"],
    )


class SimilarCaseSerializer(serializers.Serializer[None]):
    event = EventSerializer()
    score = serializers.FloatField(source="match.score")
    axes = serializers.DictField(child=serializers.FloatField(), source="match.axes")
    close = serializers.BooleanField(source="match.close")
    why = serializers.CharField(help_text="What the two share, in one line.")
    reasons = ReasonSerializer(many=True)
    timing = serializers.ChoiceField(
        [timing.value for timing in Timing], allow_null=True, help_text="When it happened, beside the event."
    )
    ballot = serializers.CharField(help_text="Send it with a vote, which then keeps these scores.")
    agrees = serializers.BooleanField(allow_null=True)


class SimilarCasesSerializer(serializers.Serializer[Any]):
    ranked = SimilarCaseSerializer(many=True)
    further_down = SimilarCaseSerializer(many=True)
    ruled_out = SimilarCaseSerializer(many=True)
    serious = SimilarCaseSerializer(
        many=True, help_text="The closest precedent with severe harm or a death, unless `ranked` has it."
    )
    earlier = SimilarCaseSerializer(
        many=True, help_text="The closest precedents from before the event, if no other list has one."
    )


def _response_with(cases: SimilarCases, request: Request) -> Response:
    conversation = conversation_for(scope_of(request.user), "reports__")
    prefetch_related_objects(cases.events, "reports__answers", *conversation)
    return Response(SimilarCasesSerializer(cases, context={"request": request}).data)


class SimilarToEvent(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(parameters=[OptionsSerializer], responses=SimilarCasesSerializer)
    def get(self, request: Request, pk: int) -> Response:
        event = get_object_or_404(visible_to(request.user), pk=pk)
        options = _options(valid(OptionsSerializer(data=request.query_params)))
        cases = similar_to_event(signed_in(request), event, options)
        return _response_with(cases, request)


class SimilarToTerms(views.APIView):
    only_reads = True
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(parameters=[TermQueryOptionsSerializer], responses=SimilarCasesSerializer)
    def get(self, request: Request) -> Response:
        return self._search(request, request.query_params)

    @extend_schema(request=TermQueryOptionsSerializer, responses=SimilarCasesSerializer)
    def post(self, request: Request) -> Response:
        """The same, for a long narrative."""
        return self._search(request, request.data)

    @remembering()
    def _search(self, request: Request, data: Any) -> Response:
        chosen = valid(TermQueryOptionsSerializer(data=data))
        tags = catalogue().tags(term.pk for term in chosen["terms"])
        if request.method == "POST":
            term_names = [str(term) for term in chosen["terms"]]
            note_search(request, "; ".join([chosen["narrative"], *term_names]))
        cases = similar_to(signed_in(request), chosen["narrative"], tags, _options(chosen))
        return _response_with(cases, request)


class VoteSerializer(serializers.ModelSerializer[Vote]):
    event = serializers.IntegerField(source="event_id")
    match = serializers.IntegerField(source="match_id")
    ballot = serializers.CharField(write_only=True, required=False)
    scores = serializers.DictField(child=serializers.FloatField(), read_only=True)

    class Meta:
        model = Vote
        fields = ["id", "event", "match", "agrees", "ballot", "scores", "measure", "day"]
        read_only_fields = ["measure", "day"]
        validators: list[Any] = []


class VoteViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Vote]):
    """Your own votes. A new vote on a pair replaces your earlier one."""

    queryset = Vote.objects.none()
    serializer_class = VoteSerializer
    permission_classes = needs(Permission.READ_EVENTS)

    def get_queryset(self) -> QuerySet[Vote]:
        return votes_by(signed_in(self.request))

    def create(self, request: Request) -> Response:
        fields = valid(VoteSerializer(data=request.data))
        voter = signed_in(request)
        event = get_object_or_404(visible_to(voter), pk=fields["event_id"])
        match = get_object_or_404(visible_to(voter), pk=fields["match_id"])
        ballot = fields.get("ballot") or ballot_for(event, match)
        vote = vote_on_match(voter=voter, event=event, match=match, agrees=fields["agrees"], ballot=ballot)
        return Response(VoteSerializer(vote).data, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Vote) -> None:
        assert instance.event and instance.match
        vote_on_match(voter=signed_in(self.request), event=instance.event, match=instance.match, agrees=None)
