"""The call that lists the hospital's units."""

from rest_framework import mixins, serializers, viewsets
from rest_framework.permissions import AllowAny

from pse_reporting.accounts.models import Unit


class UnitSerializer(serializers.ModelSerializer[Unit]):
    site = serializers.CharField(source="site.name")
    division = serializers.CharField(source="division.name", allow_null=True)

    class Meta:
        model = Unit
        fields = ["id", "site", "division", "name"]


class UnitViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Unit]):
    """The units that the report form offers."""

    queryset = Unit.objects.filter(is_open=True).select_related("site", "division")
    serializer_class = UnitSerializer
    permission_classes = [AllowAny]
