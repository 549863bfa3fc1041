"""API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from pse_reporting.accounts.models import Token, User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.accounts.totp import must_enrol
from pse_reporting.audit import log as audit
from pse_reporting.limits import SESSION_HOURS, TOKEN_DAYS


@transaction.atomic
def issue_token(*, user: User, name: str, scope: str = Token.Scope.READ, days: int = 90) -> str:
    require(user, Permission.ADMINISTER if scope == Token.Scope.METRICS else Permission.SIGNED_IN)
    if not 1 <= days <= TOKEN_DAYS:
        raise ValidationError({"days": f"A token lasts from 1 to {TOKEN_DAYS} days."})
    secret, expires_at = secrets.token_urlsafe(32), timezone.now() + timedelta(days=days)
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
    """A directory's word on someone's groups lasts no longer for a token than for a session."""
    now = timezone.now()
    token = (
        Token.objects.filter(digest=_digest(authorization.partition(" ")[2].strip()))
        .filter(Q(user__directory_id=None) | Q(user__last_login__gt=now - timedelta(hours=SESSION_HOURS)))
        .filter(expires_at__gt=now, user__is_active=True)
        .select_related("user")
        .first()
    )
    return token if token and not must_enrol(token.user) else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
