"""The public face of `audit`: what can be read."""

from pse_reporting.audit.chain import latest_seal
from pse_reporting.audit.log import PAGE, details_of

__all__ = ["PAGE", "details_of", "latest_seal"]
