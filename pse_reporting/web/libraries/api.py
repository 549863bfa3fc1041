"""The calls for libraries, and for what they hold that is like an event or a text."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.limits import TEXT_LENGTH
from pse_reporting.matching.libraries.queries import elsewhere_like, elsewhere_like_events, libraries
from pse_reporting.matching.models import Library, OutsideCase
from pse_reporting.matching.search.queries import Options, query_of
from pse_reporting.remembering import remembering
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.api_access import needs, signed_in, valid
from pse_reporting.web.taxonomy.terms.api import term_ids


class LibrarySerializer(serializers.ModelSerializer[Library]):
    class Meta:
        model = Library
        fields = ["id", "name", "source", "terms_of_use", "loaded_on", "case_count"]


class OutsideActionSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    strength = serializers.CharField()
    state = serializers.CharField()
    verdict = serializers.CharField(allow_null=True)
    ratio = serializers.FloatField(allow_null=True, help_text="The rate after it over the rate before.")
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)


class OutsideCaseSerializer(serializers.ModelSerializer[OutsideCase]):
    library = LibrarySerializer()
    actions = OutsideActionSerializer(many=True, source="actions_taken")

    class Meta:
        model = OutsideCase
        fields = [
            "library",
            "reference",
            "year",
            "harm",
            "title",
            "what_happened",
            "what_was_done",
            "what_helped",
            "link",
            "credit",
            "actions",
        ]


class OutsideMatchSerializer(serializers.Serializer[Any]):
    case = OutsideCaseSerializer()
    score = serializers.FloatField(source="match.score")
    why = serializers.CharField(help_text="What the two share, in one line.")


class OutsideQuerySerializer(serializers.Serializer[None]):
    narrative = serializers.CharField(max_length=TEXT_LENGTH)
    terms = term_ids(default=list)


class LibraryViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Library]):
    queryset = Library.objects.none()
    serializer_class = LibrarySerializer
    permission_classes = needs(Permission.READ_EVENTS)

    def get_queryset(self) -> QuerySet[Library]:
        return libraries()


class ElsewhereLikeEvent(views.APIView):
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(responses=OutsideMatchSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The close matches in the libraries."""
        event = get_object_or_404(visible_to(request.user), pk=pk)
        found = elsewhere_like_events(signed_in(request), [event])
        return Response(OutsideMatchSerializer(found.matches, many=True).data)


class ElsewhereLikeText(views.APIView):
    only_reads = True
    permission_classes = needs(Permission.READ_EVENTS)

    @extend_schema(request=OutsideQuerySerializer, responses=OutsideMatchSerializer(many=True))
    @remembering()
    def post(self, request: Request) -> Response:
        """The close matches in the libraries. Nothing is stored."""
        sent = valid(OutsideQuerySerializer(data=request.data))
        reader = signed_in(request)
        tags = catalogue().tags(term.pk for term in sent["terms"])
        found = elsewhere_like(reader, [query_of(reader, sent["narrative"], tags, Options())], Options())
        return Response(OutsideMatchSerializer(found.matches, many=True).data)
