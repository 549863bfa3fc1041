"""The public face of `insights.briefings`: what can be read."""

from pse_reporting.insights.briefings.board_pack import board_pack, board_period
from pse_reporting.insights.briefings.huddles import huddle, noticeboard

__all__ = ["board_pack", "board_period", "huddle", "noticeboard"]
