"""API tokens: issuing, revoking and checking them."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import Token, User
from pse_reporting.accounts.permissions import Permission, permissions_of, require
from pse_reporting.accounts.totp import must_enrol
from pse_reporting.audit import log as audit
from pse_reporting.limits import SESSION_HOURS, TOKEN_DAYS
from pse_reporting.rows import row_with_key

USUAL_TOKEN_DAYS = 90
_SECRET_BYTES = 32


def scopes_open_to(user: User) -> list[Token.Scope]:
    held = permissions_of(user)
    return [scope for scope in Token.Scope if _permission_for(scope) in held]


@transaction.atomic
def issue_token(*, user: User, name: str, scope: str = Token.Scope.READ, days: int = USUAL_TOKEN_DAYS) -> str:
    """Returns the token's secret, which is not stored."""
    require(user, _permission_for(scope))
    if not 1 <= days <= TOKEN_DAYS:
        raise ValidationError({"days": f"A token lasts from 1 to {TOKEN_DAYS} days."})
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    expires_at = timezone.now() + timedelta(days=days)
    token = user.tokens.create(name=name, digest=_digest(secret), scope=scope, expires_at=expires_at)
    audit.record(user, "token.issued", token)
    return secret


@transaction.atomic
def revoke_token(*, user: User, token: Token) -> None:
    if token.user_id != user.pk:
        raise PermissionDenied
    audit.record(user, "token.revoked", token)
    token.delete()


def valid_token(authorization: str) -> Token | None:
    """The token in an `Authorization` header, if it may be used now."""
    _scheme, _, secret = authorization.partition(" ")
    token = row_with_key(Token, _digest(secret.strip()), "digest")
    if token is None or token.expires_at <= timezone.now():
        return None
    user = row_with_key(User, token.user_id)
    if user is None or not user.is_active or _has_outdated_groups(user) or must_enrol(user):
        return None
    token.user = user
    return token


def _has_outdated_groups(user: User) -> bool:
    """A directory's word on someone's groups lasts no longer for a token than for a session."""
    if user.directory_id is None:
        return False
    return user.last_login is None or user.last_login <= timezone.now() - timedelta(hours=SESSION_HOURS)


def _permission_for(scope: str) -> Permission:
    return Permission.ADMINISTER if scope == Token.Scope.METRICS else Permission.SIGNED_IN


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
