"""The public face of `accounts`: what can be done."""

from pse_reporting.accounts.claims import DirectoryRefusalError
from pse_reporting.accounts.directory import admit, save_group_roles
from pse_reporting.accounts.divisions import remove_division, save_division
from pse_reporting.accounts.organisation import remove_site, save_setting
from pse_reporting.accounts.people import change_password, create_first_administrator, reset_access, save_user
from pse_reporting.accounts.signing_in import check_credentials, note_sign_in
from pse_reporting.accounts.teams import remove_team, save_team
from pse_reporting.accounts.throttles import ThrottledError, spend_filing, spend_hint, spend_receipt_try
from pse_reporting.accounts.tokens import issue_token, revoke_token
from pse_reporting.accounts.totp import enrol

__all__ = [
    "DirectoryRefusalError",
    "ThrottledError",
    "admit",
    "change_password",
    "check_credentials",
    "create_first_administrator",
    "enrol",
    "issue_token",
    "note_sign_in",
    "remove_division",
    "remove_site",
    "remove_team",
    "reset_access",
    "revoke_token",
    "save_division",
    "save_group_roles",
    "save_setting",
    "save_team",
    "save_user",
    "spend_filing",
    "spend_hint",
    "spend_receipt_try",
]
