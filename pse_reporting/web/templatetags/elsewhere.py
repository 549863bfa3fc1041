"""What became of an action that comes with a shared lesson. A failure is shown as plainly as a success."""

from django import template

from pse_reporting.matching.models import OutsideAction
from pse_reporting.reviews.corrective_actions.queries import effect_in_words, result_in_words
from pse_reporting.web.templatetags.badges import badge
from pse_reporting.web.templatetags.precedents import PRECEDENTS_TONES

register = template.Library()

register.filter("effect_in_words", effect_in_words)


@register.simple_tag
def result_badge(action: OutsideAction) -> str:
    return badge(result_in_words(action), PRECEDENTS_TONES.get(action.verdict or "", "plain"))
