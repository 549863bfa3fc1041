"""The scores that a voter was shown, signed so that they can travel through the page unaltered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import Model


@dataclass(frozen=True)
class Ballot:
    """The measure of a match, and its score on each axis."""

    measure: str
    scores: Mapping[str, float]

    def sign(self, query: Model, match: Model) -> str:
        return _signer(query, match).sign_object([self.measure, self.scores])

    @classmethod
    def unsign(cls, signed: str, query: Model, match: Model) -> Self:
        try:
            measure, scores = _signer(query, match).unsign_object(signed)
        except signing.BadSignature:
            message = "This ballot is not for this match. Reload the list and vote again."
            raise ValidationError(message) from None
        return cls(measure, scores)


def _signer(query: Model, match: Model) -> signing.Signer:
    """The salt names both sides, so a ballot is good for one pair only."""
    return signing.Signer(salt=f"ballot {query._meta.label} {query.pk} {match._meta.label} {match.pk}")
