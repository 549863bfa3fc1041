"""The public face of `insights.briefings`: what can be read."""

from pse_reporting.insights.briefings.board_pack import board_pack
from pse_reporting.insights.briefings.huddles import STEP, huddle, noticeboard

__all__ = ["STEP", "board_pack", "huddle", "noticeboard"]
