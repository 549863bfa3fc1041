"""The questions that a reporter is asked after filing, such as those that their words brought up."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import Report
from pse_reporting.reviews.answers.actions import add_reporters_answers
from pse_reporting.reviews.answers.queries import asked_of_reporter
from pse_reporting.taxonomy.queries import stored_sets
from pse_reporting.web.receipt.forms import is_within_receipt_limit
from pse_reporting.web.shared.answer_fields import AnswersForm, posted_answers


class MoreQuestionsForm(AnswersForm):
    def __init__(self, report: Report, data: Any = None) -> None:
        super().__init__(data)
        sets = stored_sets()
        typed = posted_answers(data, sets)
        # What was typed while the event was being closed is still taken, and opens it again.
        is_asked = bool(typed) or report.event.counted_as.is_open
        self.ask(asked_of_reporter(report, typed) if is_asked else [], sets)


def sends_answers(request: HttpRequest) -> bool:
    return "asked" in request.POST


def take_answers(request: HttpRequest, report: Report, form: MoreQuestionsForm) -> bool:
    """Whether the form is done with. If not, it says why."""
    if not is_within_receipt_limit(request, form) or not form.is_valid():
        return False
    with form.showing_errors():
        try:
            add_reporters_answers(report=report, answers=form.answers)
        except NothingChangedError as nothing:
            messages.info(request, nothing.message)
        else:
            messages.success(request, "Thank you. Your answers are now part of your report.")
    return not form.errors
