"""The selection of events that a call's parameters make."""

from typing import Any

from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from pse_reporting.events.queries import Selection
from pse_reporting.web.events.selection_filter import SelectionFilter

SENTENCE_HELP = "Which events these are, in a sentence."


def selection_of(request: Request, prefix: str | None = None) -> Selection:
    selection_filter = SelectionFilter(request.query_params, request=request, prefix=prefix)
    if not selection_filter.is_valid():
        raise serializers.ValidationError(selection_filter.errors)
    return selection_filter.selection()


class SelectionPagination(PageNumberPagination):
    """Tells the schema of the sentence that a page of events carries."""

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page_schema = super().get_paginated_response_schema(schema)
        page_schema["properties"]["selection"] = {"type": "string", "description": SENTENCE_HELP}
        return page_schema
