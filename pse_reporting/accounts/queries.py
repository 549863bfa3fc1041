"""The public face of `accounts`: what can be read."""

from pse_reporting.accounts.claims import believed_claims
from pse_reporting.accounts.directory import roles_of_group
from pse_reporting.accounts.officer_cover import has_an_officer, sites_without_an_officer
from pse_reporting.accounts.people import setup_token
from pse_reporting.accounts.permissions import Permission, Visitor, permissions_of, require
from pse_reporting.accounts.tokens import USUAL_TOKEN_DAYS, scopes_open_to, valid_token
from pse_reporting.accounts.totp import enrolment_link, may_enrol, must_enrol

__all__ = [
    "USUAL_TOKEN_DAYS",
    "Permission",
    "Visitor",
    "believed_claims",
    "enrolment_link",
    "has_an_officer",
    "may_enrol",
    "must_enrol",
    "permissions_of",
    "require",
    "roles_of_group",
    "scopes_open_to",
    "setup_token",
    "sites_without_an_officer",
    "valid_token",
]
