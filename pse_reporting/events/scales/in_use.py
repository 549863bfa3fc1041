"""The scales in use, which work as Django's translations do.

Each request, job and command runs inside `using`. The labels of `Harm`, `Severity` and `Likelihood` are lazy,
so `get_harm_display()` and `Harm.choices` give the hospital's names there, at no query. Elsewhere, as in a
migration, they give the standard names.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.utils.functional import lazy

from pse_reporting.accounts.models import Installation
from pse_reporting.events.scales.harm_levels import HarmLevel, levels_from
from pse_reporting.events.scales.risk_matrix import STANDARD_MATRIX, RiskMatrix, matrix_from


@dataclass(frozen=True)
class Scales:
    harm: Mapping[str, HarmLevel]
    matrix: RiskMatrix

    @classmethod
    def of(cls, installation: Installation) -> "Scales":
        return cls(levels_from(installation.harm_levels), matrix_from(installation.risk_matrix))


STANDARD_SCALES = Scales(levels_from({}), STANDARD_MATRIX)

_in_use: ContextVar[Scales] = ContextVar("scales", default=STANDARD_SCALES)


def stored_scales() -> Scales:
    return Scales.of(Installation.current())


def scales() -> Scales:
    return _in_use.get()


@contextmanager
def using(chosen: Scales) -> Iterator[None]:
    token = _in_use.set(chosen)
    try:
        yield
    finally:
        _in_use.reset(token)


def harm_in_a_sentence(grade: str) -> str:
    """As in "moderate harm"."""
    return scales().harm[grade].in_a_sentence


def serious_harm_in_a_sentence() -> str:
    return f"{harm_in_a_sentence('moderate')} or worse"


def urgent_harm_in_a_sentence() -> str:
    return f"{harm_in_a_sentence('death')} or {harm_in_a_sentence('severe')}"


def _harm_name(grade: str) -> str:
    return scales().harm[grade].name


def _severity_name(grade: str) -> str:
    return scales().matrix.severities[grade].name


def _likelihood_name(grade: str) -> str:
    return scales().matrix.likelihoods[grade].name


harm_name = lazy(_harm_name, str)
severity_name = lazy(_severity_name, str)
likelihood_name = lazy(_likelihood_name, str)
