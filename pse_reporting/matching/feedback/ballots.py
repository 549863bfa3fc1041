"""What a voter was shown, signed so that it can travel through the page and come back unaltered."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import Model


@dataclass(frozen=True)
class Shown:
    measure: str
    scores: Mapping[str, float]

    def sign(self, query: Model, match: Model) -> str:
        return _signer(query, match).sign_object([self.measure, self.scores])

    @classmethod
    def unsign(cls, ballot: str, query: Model, match: Model) -> "Shown":
        try:
            return cls(*_signer(query, match).unsign_object(ballot))
        except signing.BadSignature:
            raise ValidationError(
                "This ballot is not for this match. Reload the list and vote again."
            ) from None


def _signer(query: Model, match: Model) -> signing.Signer:
    return signing.Signer(salt=f"ballot {query._meta.label} {query.pk} {match._meta.label} {match.pk}")
