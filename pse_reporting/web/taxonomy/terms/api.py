from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

import ontology
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH
from pse_reporting.accounts.queries import Permission
from pse_reporting.limits import NAME_LENGTH, TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.taxonomy.actions import add_term, edit_term, released_at_once, restore_term, retire_term
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.queries import as_value, catalogue
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class TermId(serializers.IntegerField):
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


def _texts() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=1000), max_length=100, required=False)


class TermSummarySerializer(serializers.ModelSerializer[Term]):
    axis = serializers.SlugRelatedField("name", queryset=Axis.objects.all())

    class Meta:
        model = Term
        fields = ["id", "axis", "code", "label"]


class TermSerializer(TermSummarySerializer):
    parents = _texts()
    synonyms = _texts()
    solutions = _texts()

    class Meta:
        model = Term
        fields = [
            *TermSummarySerializer.Meta.fields,
            *("parents", "definition", "synonyms", "hint", "solutions", "retired", "replaced_by"),
        ]
        read_only_fields = ["retired", "replaced_by"]
        validators: list[Any] = []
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
        return [
            each()
            for each in ([AllowAny] if self.request.method in SAFE_METHODS else needs(Permission.CURATE))
        ]

    @extend_schema(parameters=[TermQuerySerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        wanted, terms = valid(TermQuerySerializer(data=request.query_params)), catalogue().accepted
        axes = [wanted["axis"]] if "axis" in wanted else terms.axes
        found: Any = [term for term in terms.terms.values() if term.axis.name in axes]
        if "q" in wanted:
            found = [
                terms.term(each.axis, each.term.code) for each in terms.lookup.find(wanted["q"], axes, 100)
            ]
        found = [term for term in found if wanted.get("code", term.code) == term.code]
        return self.get_paginated_response(TermSerializer(self.paginate_queryset(found), many=True).data)

    def create(self, request: Request) -> Response:
        fields = valid(TermSerializer(data=request.data))
        axis = fields.pop("axis")
        with released_at_once(signed_in(request)):
            term = add_term(curator=signed_in(request), axis=axis, term=ontology.Term.of(fields))
        return Response(TermSerializer(term).data, 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        term, fields = self.get_object(), valid(TermSerializer(data=request.data, partial=True))
        if (fields.pop("axis", term.axis), fields.pop("code", term.code)) != (term.axis, term.code):
            raise serializers.ValidationError("A term's axis and code never change.")
        with released_at_once(signed_in(request)):
            edit_term(
                curator=signed_in(request),
                term=term,
                edited=ontology.Term.of(asdict(as_value(term)) | fields),
            )
        return self.retrieve(request)

    @extend_schema(request=RetirementSerializer)
    @action(detail=True, methods=["post"])
    def retire(self, request: Request, pk: str) -> Response:
        term = self.get_object()
        with released_at_once(signed_in(request)):
            retire_term(
                curator=signed_in(request), term=term, **valid(RetirementSerializer(data=request.data))
            )
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        with released_at_once(signed_in(request)):
            restore_term(curator=signed_in(request), term=self.get_object())
        return self.retrieve(request)
