"""The calls that read and change terms, and the fields with which other calls name a term."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

import ontology
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH
from pse_reporting.limits import NAME_LENGTH, TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.taxonomy.actions import add_term, edit_term, released_at_once, restore_term, retire_term
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.queries import catalogue, public_terms, term_with
from pse_reporting.web.shared.api_access import read_by_anyone_written_by_curators, signed_in, valid
from pse_reporting.web.shared.serializers import QuickModelSerializer

_LONGEST_LIST_ITEM = 1_000
_MOST_LIST_ITEMS = 100


class TermId(serializers.IntegerField):
    """Takes a term's id, and gives the term."""

    def __init__(self, *, accepted_only: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.accepted_only = accepted_only

    def to_internal_value(self, data: Any) -> Any:
        known = catalogue().accepted if self.accepted_only else catalogue()
        term = known.terms.get(super().to_internal_value(data))
        if term is None:
            raise serializers.ValidationError("No term has this id.")
        return term


def term_ids(*, accepted_only: bool = False, **options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=TermId(accepted_only=accepted_only), max_length=TERMS_AN_EVENT, **options
    )


def _list_of_texts() -> serializers.ListField:
    item = serializers.CharField(max_length=_LONGEST_LIST_ITEM)
    return serializers.ListField(child=item, max_length=_MOST_LIST_ITEMS, required=False)


class TermSummarySerializer(QuickModelSerializer[Term]):
    axis = serializers.SlugRelatedField("name", queryset=Axis.objects.all())

    class Meta:
        model = Term
        fields = ["id", "axis", "code", "label"]


class TermSerializer(TermSummarySerializer):
    parents = _list_of_texts()
    synonyms = _list_of_texts()
    solutions = _list_of_texts()

    class Meta:
        model = Term
        fields = [
            *TermSummarySerializer.Meta.fields,
            "parents",
            "definition",
            "synonyms",
            "hint",
            "solutions",
            "retired",
            "replaced_by",
        ]
        read_only_fields = ["retired", "replaced_by"]
        validators: list[Any] = []  # the action refuses a code that is in use, in its own words
        extra_kwargs = {
            "code": {"required": False, "max_length": MAX_CODE_LENGTH},
            "label": {"max_length": MAX_LABEL_LENGTH},
            "definition": {"max_length": TEXT_LENGTH},
            "hint": {"max_length": TEXT_LENGTH},
        }


class TermQuerySerializer(serializers.Serializer[None]):
    q = serializers.CharField(
        required=False, max_length=NAME_LENGTH, help_text="The start of a label or synonym."
    )
    axis = serializers.CharField(required=False)
    code = serializers.CharField(required=False)


class RetirementSerializer(serializers.Serializer[None]):
    replaced_by = TermId(required=False)


class TermViewSet(viewsets.ReadOnlyModelViewSet[Term]):
    """Anyone can read terms. `parents` and `replaced_by` hold codes on the same axis.

    Each change is published at once as a release, so it is refused while a curator has a draft.
    """

    queryset: QuerySet[Term] = Term.objects.filter(accepted=True).select_related("axis")
    serializer_class = TermSerializer

    def get_permissions(self) -> list[Any]:
        return read_by_anyone_written_by_curators(self.request)

    @extend_schema(parameters=[TermQuerySerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wanted = valid(TermQuerySerializer(data=request.query_params))
        terms: Any = public_terms(
            words=wanted.get("q"), axis_name=wanted.get("axis"), code=wanted.get("code")
        )
        page = self.paginate_queryset(terms)
        return self.get_paginated_response(TermSerializer(page, many=True).data)

    def create(self, request: Request) -> Response:
        curator = signed_in(request)
        fields = valid(TermSerializer(data=request.data))
        axis = fields.pop("axis")
        with released_at_once(curator):
            term = add_term(curator=curator, axis=axis, term=ontology.Term.of(fields))
        return Response(TermSerializer(term).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: str) -> Response:
        curator = signed_in(request)
        term = self.get_object()
        changes = valid(TermSerializer(data=request.data, partial=True))
        try:
            edited = term_with(term, changes)
        except ValidationError as error:
            raise serializers.ValidationError(error.messages) from None  # programs expect a bare list here
        with released_at_once(curator):
            edit_term(curator=curator, term=term, edited=edited)
        return self.retrieve(request)

    @extend_schema(request=RetirementSerializer)
    @action(detail=True, methods=["post"])
    def retire(self, request: Request, pk: str) -> Response:
        curator = signed_in(request)
        term = self.get_object()
        with released_at_once(curator):
            fields = valid(RetirementSerializer(data=request.data))
            retire_term(curator=curator, term=term, replaced_by=fields.get("replaced_by"))
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        curator = signed_in(request)
        with released_at_once(curator):
            restore_term(curator=curator, term=self.get_object())
        return self.retrieve(request)
