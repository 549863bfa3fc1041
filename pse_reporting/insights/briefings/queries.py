"""The public face of `insights.briefings`: what can be read."""

from pse_reporting.insights.briefings.board_pack import EVERY_EVENT, SERIOUS_HARM, board_pack, board_period
from pse_reporting.insights.briefings.briefed_actions import BriefedAction
from pse_reporting.insights.briefings.huddles import huddle, noticeboard
from pse_reporting.insights.briefings.narrowings import AroseInUnit, ForTheBoard, SharedWithUnit

__all__ = [
    "EVERY_EVENT",
    "SERIOUS_HARM",
    "AroseInUnit",
    "BriefedAction",
    "ForTheBoard",
    "SharedWithUnit",
    "board_pack",
    "board_period",
    "huddle",
    "noticeboard",
]
