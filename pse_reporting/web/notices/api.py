"""A user's notices, in the API."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.notices.actions import mark_read
from pse_reporting.notices.models import Notice
from pse_reporting.web.shared.api_access import signed_in


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["id", "text", "path", "urgent", "day", "read"]


class NoticeViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Notice]):
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return signed_in(self.request).notices.all()

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def read(self, request: Request, pk: str) -> Response:
        """Marks this notice and all older ones."""
        mark_read(user=signed_in(request), up_to=self.get_object().pk)
        return Response(status=204)
