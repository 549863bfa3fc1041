"""The curator's dictionary of ward writing."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from narrative.dictionary import MAX_ENTRY_LENGTH, Entry, Kind, read_entries
from ontology.tables import TableError
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.listing import containing
from pse_reporting.taxonomy.dictionary import remove_entry, save_entries, save_entry
from pse_reporting.taxonomy.models import DictionaryEntry
from pse_reporting.web.shared.forms import Form, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id


class EntryForm(Form):
    written = forms.RegexField(
        r"[^\W_]",
        label="Staff write",
        help_text="In capitals, it counts only when typed in capitals, like NEWS.",
        max_length=MAX_ENTRY_LENGTH,
        strip=True,
    )
    means = forms.CharField(label="It means", max_length=MAX_ENTRY_LENGTH)
    kind = forms.ChoiceField(choices=[(kind, kind.title()) for kind in Kind])

    def entry(self) -> Entry:
        typed = self.cleaned_data
        return Entry(typed["written"], typed["means"].lower(), Kind(typed["kind"]))


class FormularyForm(Form):
    file = forms.FileField(
        label="A formulary as CSV",
        help_text="With a column for the drug's name, and its class and brands if you have them.",
    )

    def entries(self) -> list[Entry]:
        try:
            return read_entries(self.cleaned_data["file"].read())
        except TableError as error:
            raise ValidationError({"file": error.lines}) from None


@needs(Permission.CURATE)
def dictionary_page(request: HttpRequest, user: User) -> HttpResponse:
    if "remove" in request.POST:
        for entry in DictionaryEntry.objects.filter(pk=as_id(request.POST["remove"])):
            remove_entry(curator=user, entry=entry)
        return redirect(request.get_full_path())
    form = EntryForm(request.POST if "written" in request.POST else None)
    upload = FormularyForm(request.POST, request.FILES) if "upload" in request.POST else FormularyForm()
    if form.is_valid():
        with form.showing_errors():
            save_entry(curator=user, entry=form.entry(), confirmed=form.confirmed)
            messages.success(request, "The entry is saved.")
            return redirect("dictionary")
    elif upload.is_valid():
        with upload.showing_errors():
            changed = save_entries(curator=user, entries=upload.entries())
            messages.success(request, f"Entries added or changed: {changed}.")
            return redirect("dictionary")
    typed = typed_search(request)
    found = DictionaryEntry.objects.filter(containing(typed, ("written", "means")))
    context = {
        "form": form,
        "upload": upload,
        "typed": typed,
        "page": Paginator(found, 30).get_page(request.GET.get("page")),
    }
    return render(request, "terms/dictionary.html", context)
