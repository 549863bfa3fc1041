"""How a day is written outside templates."""

from datetime import date


def day_label(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
