"""The named figures that a benchmark reports."""

from collections.abc import Mapping

Figures = dict[str, float]


def rounded(figures: Mapping[str, float], digits: int) -> Figures:
    return {name: round(value, digits) for name, value in figures.items()}


def prefixed(prefix: str, figures: Mapping[str, float]) -> Figures:
    return {prefix + name: value for name, value in figures.items()}


def suffixed(figures: Mapping[str, float], suffix: str) -> Figures:
    return {name + suffix: value for name, value in figures.items()}
