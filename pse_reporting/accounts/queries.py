"""The public face of `accounts`: what can be read."""

from pse_reporting.accounts.directory import roles_of_group
from pse_reporting.accounts.officer_cover import has_an_officer, sites_without_an_officer
from pse_reporting.accounts.people import setup_token
from pse_reporting.accounts.permissions import Permission, Visitor, permissions_of, require
from pse_reporting.accounts.tokens import valid_token
from pse_reporting.accounts.totp import must_enrol

__all__ = [
    "Permission",
    "Visitor",
    "has_an_officer",
    "must_enrol",
    "permissions_of",
    "require",
    "roles_of_group",
    "setup_token",
    "sites_without_an_officer",
    "valid_token",
]
