"""The page that adds or edits one of a term's follow-up questions."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.taxonomy.actions import save_question
from pse_reporting.taxonomy.models import Question, Term
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.taxonomy.follow_up_questions.forms import QuestionForm


@needs(Permission.CURATE)
def edit_question(request: HttpRequest, user: User, pk: int, question: int | None = None) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    row = get_object_or_404(term.questions, pk=question) if question else Question(term=term)
    form = QuestionForm(row, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            save_question(curator=user, question=row)
            return redirect("term", pk)
    context = {"form": form, "title": f"A follow-up question on {term}", "term": term}
    return render(request, "taxonomy/terms/form_about_a_term.html", context)
