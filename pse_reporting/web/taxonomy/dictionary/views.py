"""The curator's dictionary of ward writing."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import containing
from pse_reporting.taxonomy.actions import remove_entry, save_entries, save_entry
from pse_reporting.taxonomy.models import DictionaryEntry
from pse_reporting.web.shared.forms import typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.taxonomy.dictionary.forms import EntryForm, FormularyForm

_ENTRIES_A_PAGE = 30


@needs(Permission.CURATE)
def dictionary_page(request: HttpRequest, user: User) -> HttpResponse:
    if "remove" in request.POST:
        return _remove(request, user)

    entry_form = EntryForm(request.POST if "written" in request.POST else None)
    file_form = FormularyForm(request.POST, request.FILES) if "upload" in request.POST else FormularyForm()
    if entry_form.is_valid():
        with entry_form.showing_errors():
            save_entry(curator=user, entry=entry_form.entry(), confirmed=entry_form.confirmed)
            messages.success(request, "The entry is saved.")
            return redirect("dictionary")
    elif file_form.is_valid():
        with file_form.showing_errors(), file_form.reading(request) as file:
            changed = save_entries(curator=user, entries=file_form.entries(file))
            messages.success(request, f"Entries added or changed: {changed}.")
            return redirect("dictionary")

    typed = typed_search(request)
    entries = DictionaryEntry.objects.filter(containing(typed, ("written", "means")))
    context = {
        "form": entry_form,
        "file_form": file_form,
        "typed": typed,
        "page": Paginator(entries, _ENTRIES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "taxonomy/dictionary/dictionary.html", context)


def _remove(request: HttpRequest, user: User) -> HttpResponse:
    entry = DictionaryEntry.objects.filter(pk=as_id(request.POST["remove"])).first()
    if entry:  # someone else may have removed it already
        remove_entry(curator=user, entry=entry)
    return redirect(request.get_full_path())
