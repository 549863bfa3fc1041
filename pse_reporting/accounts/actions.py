"""The public face of `accounts`: what can be done."""

from pse_reporting.accounts.claims import DirectoryRefusalError, believed_claims
from pse_reporting.accounts.directory import admit, save_group_roles
from pse_reporting.accounts.organisation import remove_site, save_setting
from pse_reporting.accounts.people import (
    change_password,
    create_first_administrator,
    note_failed_sign_in,
    reset_access,
    save_user,
)
from pse_reporting.accounts.throttles import (
    ThrottledError,
    sign_in_throttles,
    spend_filing,
    spend_hint,
    spend_receipt_try,
)
from pse_reporting.accounts.tokens import issue_token, revoke_token
from pse_reporting.accounts.totp import WRONG_CODE, enrol, spend_code

__all__ = [
    "WRONG_CODE",
    "DirectoryRefusalError",
    "ThrottledError",
    "admit",
    "believed_claims",
    "change_password",
    "create_first_administrator",
    "enrol",
    "issue_token",
    "note_failed_sign_in",
    "remove_site",
    "reset_access",
    "revoke_token",
    "save_group_roles",
    "save_setting",
    "save_user",
    "sign_in_throttles",
    "spend_code",
    "spend_filing",
    "spend_hint",
    "spend_receipt_try",
]
