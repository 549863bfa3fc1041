"""Storing a document as it stands, and reading it back."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from patterns.control import ChartKind
from pse_reporting.insights.briefings.document import About, Cell, Chart, Document, Entry, Figure, Table
from pse_reporting.insights.models import FrozenEntry, Meeting
from pse_reporting.insights.trends.control_limits import Point, Trend


def content_of(document: Document) -> dict[str, Any]:
    """All but what people wrote and the tables' entries, which redaction and retention must reach."""
    headings = [replace(table, entries=[]) for table in document.every_table()]
    return _as_json(replace(document.with_tables(headings), title="", commentary="", decisions=""))


def entries_of(document: Document, meeting: Meeting) -> list[FrozenEntry]:
    return [
        FrozenEntry(
            meeting=meeting,
            table=table.key,
            event_id=entry.key if entry.about == About.EVENT else None,
            action_id=entry.key if entry.about == About.ACTION else None,
            review_id=entry.key if entry.about == About.REVIEW else None,
            words=entry.words,
            content=_as_json(replace(entry, words="")),
        )
        for table in document.every_table()
        for entry in table.entries
    ]


def document_from(content: dict[str, Any], stored_entries: Iterable[FrozenEntry]) -> Document:
    entries = defaultdict(list)
    for stored in stored_entries:
        entries[stored.table].append(_entry_from(stored))

    def table_from(stored_table: dict[str, Any]) -> Table:
        return replace(Table(**stored_table), entries=entries[stored_table["key"]])

    parts: dict[str, Any] = {
        "tracker": table_from(content["tracker"]),
        "tables": [table_from(table) for table in content["tables"]],
        "figures": [Figure(**figure) for figure in content["figures"]],
        "charts": [Chart(**chart | {"trend": _trend_from(chart["trend"])}) for chart in content["charts"]],
    }
    return Document(**content | parts)


def _entry_from(stored: FrozenEntry) -> Entry:
    content = stored.content
    parts: dict[str, Any] = {
        "words": stored.words,
        "cells": [Cell(**cell) for cell in content["cells"]],
        "about": content["about"] and About(content["about"]),
    }
    return Entry(**content | parts)


def _trend_from(content: dict[str, Any]) -> Trend:
    parts: dict[str, Any] = {
        "points": [Point(**point | {"day": date.fromisoformat(point["day"])}) for point in content["points"]],
        "kind": content["kind"] and ChartKind(content["kind"]),
        "signals": tuple(content["signals"]),
        "notes": tuple(content["notes"]),
    }
    return Trend(**content | parts)


def _as_json(part: Document | Entry) -> dict[str, Any]:
    plain: dict[str, Any] = json.loads(json.dumps(asdict(part), cls=DjangoJSONEncoder))
    return plain
