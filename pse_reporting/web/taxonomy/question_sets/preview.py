"""Trying a set out on an imagined event. Nothing is stored."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from ontology.questionnaires import Applies, AskedOf
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Harm, Kind
from pse_reporting.events.questions.queries import Situation, overlaid
from pse_reporting.reviews.answers.queries import Asked
from pse_reporting.taxonomy.models import QuestionSet
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.answer_fields import AnswersForm, posted_answers
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import TermsField


class PreviewForm(AnswersForm):
    seen_by = forms.ChoiceField(
        label="As seen by",
        choices=[(AskedOf.HANDLER.value, "The handler"), (AskedOf.REPORTER.value, "The reporter")],
        required=False,
    )
    kind = forms.ChoiceField(choices=[("", "Not said"), *Kind.choices], required=False)
    harm = forms.ChoiceField(choices=[("", "Not graded"), *Harm.choices], required=False)
    terms = TermsField(label="Tags")

    def __init__(self, data: QueryDict, question_set: QuestionSet) -> None:
        super().__init__(data)
        situation = Situation(
            kind=data.get("kind", ""),
            harm=data.get("harm", ""),
            term_ids=self["terms"].value(),
            requested=[question_set.key] if question_set.on_request or question_set.retired else [],
        )
        typed = posted_answers(data, situation.sets)
        is_reporter = data.get("seen_by") == AskedOf.REPORTER
        questions_given = situation.for_the_reporter if is_reporter else situation.questions
        # The sets whose answers it waits for are shown too, or it could never be reached.
        shown_keys = {question_set.key, *situation.sets.values[question_set.key].depends_on()}
        asked = [
            Asked(question, typed.get(question, []), is_required=question.required and not is_reporter)
            for question in questions_given(overlaid({}, typed))
            if question.question_set.key in shown_keys
        ]
        self.ask(asked, situation.sets)


@needs(Permission.CURATE)
def preview(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    row = get_object_or_404(QuestionSet, pk=pk)
    form = PreviewForm(request.GET or _an_event_that_fits(Applies.of(row.applies)), row)
    return render(request, "taxonomy/question_sets/preview.html", {"question_set": row, "form": form})


def _an_event_that_fits(rule: Applies) -> QueryDict:
    term_ids = catalogue().ids
    data = QueryDict(mutable=True)
    data.setlist("kind", list(rule.kinds[:1]) or [""])
    data.setlist("harm", list(rule.harms[:1]) or [""])
    data.setlist("terms", [str(term_ids[term]) for term in rule.terms[:1] if term in term_ids])
    return data
