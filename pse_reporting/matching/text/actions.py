"""The public face of `matching.text`: what can be done."""

from pse_reporting.matching.text.mentions import add_mention, judge_mention

__all__ = ["add_mention", "judge_mention"]
