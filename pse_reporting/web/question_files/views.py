"""The pages that load and download sets of questions, offer the starter's, and download answers."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from ontology.questionnaires.fhir import MAX_FILE_BYTES
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.exchange.question_files.actions import export_answers_as_fhir, load_question_sets
from pse_reporting.exchange.question_files.queries import question_sets_as_fhir
from pse_reporting.taxonomy.actions import take_starter_sets
from pse_reporting.taxonomy.queries import offered_starter_sets, stored_sets
from pse_reporting.web.question_files.forms import QuestionFileForm, StarterSetsForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.opened_events import event_or_404

_FHIR_JSON = "application/fhir+json"


@needs(Permission.CURATE)
def load_file(request: HttpRequest, user: User) -> HttpResponse:
    """What became of each set is drawn at once, since it can be more than a message's cookie holds."""
    form = QuestionFileForm(posted(request), request.FILES or None)
    outcomes = []
    if form.is_valid():
        with form.showing_errors():
            # One byte more than the limit is enough for the file to be refused.
            data = form.cleaned_data["file"].read(MAX_FILE_BYTES + 1)
            outcomes = load_question_sets(curator=user, data=data)
    context = {"form": form, "outcomes": outcomes, "title": "Load sets of questions", "verb": "Load"}
    return render(request, "question_files/load.html", context)


@needs(Permission.CURATE)
def download(request: HttpRequest, user: User) -> HttpResponse:
    key = request.GET.get("set", "")
    if key and key not in stored_sets().rows:
        raise Http404
    return HttpResponse(
        question_sets_as_fhir(key), content_type=_FHIR_JSON, headers=_as_attachment(key or "questions")
    )


@needs(Permission.CURATE)
def starter_sets(request: HttpRequest, user: User) -> HttpResponse:
    offered = offered_starter_sets()
    if not offered:
        messages.info(request, "No starter sets are waiting.")
        return redirect("question-sets")
    form = StarterSetsForm(offered, posted(request))
    if form.is_valid():
        with form.showing_errors():
            added = take_starter_sets(curator=user, codes=form.cleaned_data["codes"])
            messages.success(request, f"Added {added} set{pluralize(added)} of questions.")
            return redirect("question-sets")
    context = {"form": form, "title": "The starter's sets of questions", "verb": "Add the ticked sets"}
    return render(request, "question_files/starter_sets.html", context)


@needs(Permission.READ_EVENTS)
def answers(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    return JsonResponse(
        export_answers_as_fhir(user, event),
        content_type=_FHIR_JSON,
        headers=_as_attachment(f"event-{pk}-answers"),
    )


def _as_attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}.json"'}
