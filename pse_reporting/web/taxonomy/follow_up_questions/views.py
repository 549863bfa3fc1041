"""The page that adds a follow-up question to a term. It is edited later like any other in a set."""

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
def new_question(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    row = Question(term=term)
    form = QuestionForm(posted(request), instance=row)
    if form.is_valid():
        with form.showing_errors():
            save_question(curator=user, question=row)
            return redirect("term", pk)
    context = {"form": form, "title": f"A follow-up question on {term}", "term": term}
    return render(request, "taxonomy/terms/form_about_a_term.html", context)
