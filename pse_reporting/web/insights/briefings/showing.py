"""Answering with a pack, as a page or as a Word file."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.insights.briefings.actions import export_pack
from pse_reporting.insights.briefings.queries import Document
from pse_reporting.insights.models import Meeting
from pse_reporting.insights.trends.queries import lay_out_line_chart
from pse_reporting.web.insights.trends.addresses import events_within

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def show_pack(
    request: HttpRequest, user: User, document: Document, template: str, context: dict[str, Any]
) -> HttpResponse:
    if request.GET.get("format") == "docx":
        return _word_file(user, document, context.get("meeting"))
    charts = [
        (chart, lay_out_line_chart(chart.trend, events_within(QueryDict(chart.query))))
        for chart in document.charts
    ]
    return render(request, template, {**context, "document": document, "charts": charts})


def _word_file(user: User, document: Document, meeting: Meeting | None) -> HttpResponse:
    name = f"committee-pack-{meeting.meets_on}" if meeting else "committee-pack"
    headers = {"Content-Disposition": f'attachment; filename="{name}.docx"'}
    data = export_pack(user=user, document=document, meeting=meeting)
    return HttpResponse(data, content_type=_WORD, headers=headers)
