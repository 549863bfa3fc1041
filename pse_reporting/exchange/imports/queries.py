"""The public face of `exchange.imports`: what can be read."""

from pse_reporting.exchange.imports.additions import unaccepted_additions
from pse_reporting.exchange.imports.importing import Summary
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.undoing import digest_of
from pse_reporting.exchange.imports.uploads import MOVED_ON

__all__ = ["MOVED_ON", "Reach", "Summary", "digest_of", "unaccepted_additions"]
