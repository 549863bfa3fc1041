"""The address of an answer. It holds how the question was read, so that a form can correct that."""

from urllib.parse import urlencode

from django.urls import reverse

from patterns.questions import Asks
from pse_reporting.insights.questions.queries import ParsedQuestion

OTHER = "other"  # The prefix of the second selection's parameters.


def answer_url(parsed: ParsedQuestion, typed: str) -> str:
    question = parsed.question
    parameters = [("asks", str(question.asks)), *question.selection.parameters()]
    if question.by:
        parameters.append(("by", question.by))
    if question.other:
        for name, value in question.other.parameters():
            # Two periods differ only in their days, and a share's whole has the same days as its part.
            if (name in ("since", "until")) == (question.asks == Asks.COMPARISON):
                parameters.append((f"{OTHER}-{name}", value))
    parameters += [("unused", words) for words in parsed.unused]
    parameters += [("note", note) for note in parsed.notes]
    parameters.append(("asked", typed))
    return f"{reverse('answer')}?{urlencode(parameters)}"
