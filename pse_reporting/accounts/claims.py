"""What the directory says of someone who signs in, and whether it can be believed."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied

Claims = Mapping[str, Any]

TRY_AGAIN = "Try again, or ask an administrator."
_SLACK_SECONDS = 10


class DirectoryRefusalError(PermissionDenied):
    def __init__(self, cause: str, advice: str = TRY_AGAIN) -> None:
        super().__init__(cause)
        self.cause = cause  # This is logged, so it holds nothing that the provider wrote.
        self.advice = advice  # This is shown to the person.


def believed_claims(*, id_token: Claims | None, user_info: Claims, seconds_away: float) -> Claims:
    """`seconds_away` is how long ago the person was sent to the provider."""
    if id_token is None:
        raise DirectoryRefusalError("The provider sent no ID token. PSE_OIDC_SCOPES must have `openid`.")
    if user_info["sub"] != id_token.get("sub"):
        raise DirectoryRefusalError("The user info's `sub` is not the ID token's.")
    _require_fresh_sign_in(id_token, seconds_away)
    return {**id_token, **user_info}


def groups_in(claims: Claims) -> list[str]:
    groups = _claim_named(claims, settings.OIDC_GROUPS_CLAIM)
    if groups is None:
        _require_groups_not_withheld(claims)
        return []
    if not isinstance(groups, list):
        groups = [groups]
    return [str(group).casefold() for group in groups]


def _require_fresh_sign_in(id_token: Claims, seconds_away: float) -> None:
    """At a shared computer, the next person could edit the provider's address so that it asks nothing."""
    signed_in_at = id_token.get("auth_time")
    issued_at = id_token.get("iat")
    if not isinstance(signed_in_at, int | float) or not isinstance(issued_at, int | float):
        raise DirectoryRefusalError("The ID token lacks `auth_time` or `iat`.")
    # Each span is measured on one clock, so the two clocks need not agree.
    if issued_at - signed_in_at > seconds_away + _SLACK_SECONDS:
        raise DirectoryRefusalError("The provider reused an earlier sign-in: `auth_time` is too old.")


def _claim_named(claims: Claims, name: str) -> object:
    """A name with dots is a claim of its own, as a URL is, or else a path such as `realm_access.roles`."""
    if name in claims:
        return claims[name]
    for outer, inner in claims.items():
        if isinstance(inner, Mapping) and name.startswith(f"{outer}."):
            return _claim_named(inner, name.removeprefix(f"{outer}."))
    return None


def _require_groups_not_withheld(claims: Claims) -> None:
    """Above 200 groups, Entra ID sends a pointer in place of the list. That is not "in no group"."""
    sent_elsewhere = set(claims.get("_claim_names") or ())
    if claims.get("hasgroups"):
        sent_elsewhere.add("groups")
    name = settings.OIDC_GROUPS_CLAIM
    if name in sent_elsewhere or name.partition(".")[0] in sent_elsewhere:
        raise DirectoryRefusalError(
            "The provider left the groups out, as there are too many. Have it send only this product's.",
            "You are in too many groups for it to list. Your roles are unchanged. Ask an administrator.",
        )
