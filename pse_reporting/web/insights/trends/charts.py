"""Where a chart's marks go and lead. Across is in percent, so that text keeps its size on a phone."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from pse_reporting.insights.trends.queries import Breakdown, Trend

_TOP, _FLOOR = 12, 190
_BAR_HEIGHT = 46
_SHADES = 4


def events_url(query: QueryDict | None, narrowed: Mapping[str, object], page: str = "events") -> str:
    wanted = query.copy() if query else QueryDict(mutable=True)
    for name, value in narrowed.items():
        wanted.setlist(name, [*(wanted.getlist(name) if name == "terms" else ()), str(value)])
    for name in [name for name in wanted if name == "page" or name.endswith("-do") or not wanted[name]]:
        del wanted[name]
    return f"{reverse(page)}?{wanted.urlencode()}"


def line_chart(trend: Trend, query: QueryDict | None = None) -> dict[str, Any]:
    tallest = max((max(point.value, point.upper or 0) for point in trend.points), default=0) or 1
    power = 10 ** floor(log10(tallest / 4))
    step = next(power * n for n in (1, 2, 5, 10) if 4 * power * n >= tallest)
    steps, width = ceil(tallest / step), 100 / max(len(trend.points), 1)

    def height(value: float | None) -> float | None:
        return None if value is None else round(_FLOOR - (_FLOOR - _TOP) * value / (steps * step), 1)

    marks = [
        {
            "point": point,
            "left": round(n * width, 2),
            "x": round((n + 0.5) * width, 2),
            "right": round((n + 1) * width, 2),
            "y": height(point.value),
            "limits": [] if point.upper is None else [height(point.lower), height(point.upper)],
            "url": events_url(query, point.filter),
        }
        for n, point in enumerate(trend.points)
    ]
    return {
        "trend": trend,
        "marks": marks,
        "lines": list(pairwise(marks)),
        "width": round(width, 2),
        "centre": height(trend.centre),
        "ticks": [(f"{n * step:g}", height(n * step)) for n in range(steps + 1)],
        "labelled": [marks[n] for n in sorted({0, len(marks) // 2, len(marks) - 1})] if marks else [],
    }


def breakdown_charts(
    found: Breakdown, query: QueryDict | None, narrowed: Mapping[str, object]
) -> dict[str, Any]:
    def url(**more: int) -> str:
        return events_url(query, {**narrowed, **more})

    bars = [
        {
            "bar": bar,
            "y": n * _BAR_HEIGHT,
            "width": round(100 * bar.events / found.events, 1),
            "so_far": round(100 * bar.share_so_far, 1),
            "url": url(terms=bar.term.pk),
        }
        for n, bar in enumerate(found.bars)
    ]
    # Shaded by the share of the unit's own events: a unit that reports more is not darker.
    rows = [
        (
            row,
            url(unit=row.unit.pk),
            [
                (count, min(ceil(10 * count / row.events), _SHADES), url(unit=row.unit.pk, terms=bar.term.pk))
                for bar, count in zip(found.bars, row.cells, strict=True)
            ],
        )
        for row in found.rows
    ]
    return {"bars": bars, "lines": list(pairwise(bars)), "height": len(bars) * _BAR_HEIGHT, "rows": rows}
