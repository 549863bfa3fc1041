"""Follow-up questions and deadline rules."""

from rest_framework import serializers, viewsets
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
        save_rule(administrator=signed_in(request), rule=(rule := DeadlineRule(**fields)), terms=terms)
        return Response(RuleSerializer(rule).data, 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        rule, fields = self.get_object(), valid(RuleSerializer(data=request.data, partial=True))
        terms = fields.pop("terms", list(rule.terms.all()))
        vars(rule).update(fields)
        save_rule(administrator=signed_in(request), rule=rule, terms=terms)
        return self.retrieve(request)
