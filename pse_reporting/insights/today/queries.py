"""The public face of `insights.today`: what can be read."""

from pse_reporting.insights.today.fixes import judged_fixes
from pse_reporting.insights.today.needs import needs_of
from pse_reporting.insights.today.rising import commonest_of_late
from pse_reporting.insights.today.this_month import this_month

__all__ = ["commonest_of_late", "judged_fixes", "needs_of", "this_month"]
