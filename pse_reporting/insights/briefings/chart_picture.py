"""A line chart as a picture, for a Word file."""

from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.layout import LineChart, Mark, lay_out_line_chart

_WIDTH = 1900
_LEFT = 110
_RIGHT = 90
_PIXELS_A_STEP_DOWN = 2.2  # The layout's distances down are a screen's, and paper needs more.
_ROOM_FOR_DATES = 70
_TYPE_SIZE = 32
_GAP = 18
_MOST_DATES = 7
_INK = "#16242c"
_GRID = "#dde4e8"
_LIMIT = "#76878f"
_LINE = "#0b5c7d"


def picture_of(trend: Trend) -> BytesIO:
    """As PNG. It has the marks of the chart on the page."""
    chart = lay_out_line_chart(trend, address_of=lambda _: "")
    bottom = max(_down(tick.y) for tick in chart.ticks)
    image = Image.new("RGB", (_WIDTH, round(bottom + _ROOM_FOR_DATES)), "white")
    pen = ImageDraw.Draw(image)
    _draw_axes(pen, chart, bottom)
    _draw_limits(pen, chart)
    pen.line([(_across(mark.x), _down(mark.y)) for mark in chart.marks], fill=_LINE, width=5, joint="curve")
    for mark in chart.marks:
        _draw_point(pen, mark)
    file = BytesIO()
    image.save(file, "PNG")
    file.seek(0)
    return file


def _draw_axes(pen: ImageDraw.ImageDraw, chart: LineChart, bottom: float) -> None:
    font = ImageFont.load_default(_TYPE_SIZE)
    for tick in chart.ticks:
        pen.line([(_across(0), _down(tick.y)), (_across(100), _down(tick.y))], fill=_GRID, width=2)
        pen.text((_LEFT - _GAP, _down(tick.y)), tick.label, fill=_INK, font=font, anchor="rm")
    for mark in chart.marks[:: ceil(len(chart.marks) / _MOST_DATES)]:
        pen.line([(_across(mark.x), bottom), (_across(mark.x), bottom + _GAP / 2)], fill=_LIMIT, width=2)
        pen.text((_across(mark.x), bottom + _GAP), mark.point.label, fill=_INK, font=font, anchor="mt")


def _draw_limits(pen: ImageDraw.ImageDraw, chart: LineChart) -> None:
    """A short stroke at each point makes a dashed line."""
    if chart.centre_y is not None:
        y = _down(chart.centre_y)
        pen.line([(_across(0), y), (_across(100), y)], fill=_LIMIT, width=3)
    for mark in chart.marks:
        half = (mark.right - mark.left) / 3
        for y in map(_down, mark.limit_ys):
            pen.line([(_across(mark.x - half), y), (_across(mark.x + half), y)], fill=_LIMIT, width=3)


def _draw_point(pen: ImageDraw.ImageDraw, mark: Mark) -> None:
    fill = "white" if mark.point.unfinished else _LINE
    centre = (_across(mark.x), _down(mark.y))
    pen.circle(centre, _down(mark.radius), fill=_INK if mark.point.signal else fill, outline=_LINE, width=3)


def _across(percent: float) -> float:
    return _LEFT + (_WIDTH - _LEFT - _RIGHT) * percent / 100


def _down(y: float) -> float:
    return y * _PIXELS_A_STEP_DOWN
