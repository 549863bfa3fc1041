"""The public face of `exchange.imports`: its background work."""

from pse_reporting.exchange.imports.exclusions import exclude_new_accounts
from pse_reporting.exchange.imports.uploads import prune_uploads, run_uploads

__all__ = ["exclude_new_accounts", "prune_uploads", "run_uploads"]
