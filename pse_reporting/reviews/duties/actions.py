"""The public face of `reviews.duties`: what can be done."""

from pse_reporting.reviews.duties.candour_table import write_candour
from pse_reporting.reviews.duties.letters import save_letter, save_policy
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.recording_candour import record_stage
from pse_reporting.reviews.duties.rules import save_rule

__all__ = ["record_deadline", "record_stage", "save_letter", "save_policy", "save_rule", "write_candour"]
