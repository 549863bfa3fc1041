"""The public face of `insights.briefings`: what can be read."""

from pse_reporting.insights.briefings.board_pack import board_pack, board_period
from pse_reporting.insights.briefings.briefed_actions import BriefedAction
from pse_reporting.insights.briefings.composing import compose
from pse_reporting.insights.briefings.document import Cell, Document, Entry, Table
from pse_reporting.insights.briefings.huddles import huddle, noticeboard
from pse_reporting.insights.briefings.meeting_sight import document_of, is_officer_for, meetings_visible_to
from pse_reporting.insights.briefings.meetings import new_meeting, require_officer_for
from pse_reporting.insights.briefings.narrowings import AroseInUnit, ForTheBoard, SharedWithUnit
from pse_reporting.insights.briefings.places import Place

__all__ = [
    "AroseInUnit",
    "BriefedAction",
    "Cell",
    "Document",
    "Entry",
    "ForTheBoard",
    "Place",
    "SharedWithUnit",
    "Table",
    "board_pack",
    "board_period",
    "compose",
    "document_of",
    "huddle",
    "is_officer_for",
    "meetings_visible_to",
    "new_meeting",
    "noticeboard",
    "require_officer_for",
]
