"""The public face of `insights.briefings`: what can be done. `privacy` saves a meeting's words."""

from pse_reporting.insights.briefings.meetings import discard_meeting, freeze_pack
from pse_reporting.insights.briefings.word_file import export_pack

__all__ = ["discard_meeting", "export_pack", "freeze_pack"]
