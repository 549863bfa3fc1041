"""The calls that read and change deadline rules."""

from rest_framework import serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.duties.actions import save_rule
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.web.shared.api_access import needs, signed_in, valid


class RuleSerializer(serializers.ModelSerializer[DeadlineRule]):
    class Meta:
        model = DeadlineRule
        fields = ["id", "name", "kind", "least_harm", "terms", "days", "working_days", "active"]


class RuleViewSet(viewsets.ReadOnlyModelViewSet[DeadlineRule]):
    queryset = DeadlineRule.objects.prefetch_related("terms")
    serializer_class = RuleSerializer
    permission_classes = needs(Permission.ADMINISTER)

    def create(self, request: Request) -> Response:
        fields = valid(RuleSerializer(data=request.data))
        terms = fields.pop("terms", [])
        rule = DeadlineRule(**fields)
        save_rule(administrator=signed_in(request), rule=rule, terms=terms)
        return Response(RuleSerializer(rule).data, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, pk: str) -> Response:
        rule = self.get_object()
        changes = valid(RuleSerializer(data=request.data, partial=True))
        terms = changes.pop("terms", list(rule.terms.all()))
        for name, value in changes.items():
            setattr(rule, name, value)
        save_rule(administrator=signed_in(request), rule=rule, terms=terms)
        return self.retrieve(request)
