import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.limits import NAME_LENGTH, PAIRS_A_STUDY, QUERIES_A_STUDY
from pse_reporting.studies.models import Pair, Relevance, Study
from pse_reporting.studies.queries import METHODS, TermPair, ratings_of
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import OverwritingForm


class RatersForm(Form):
    raters = TextField(
        help_text="Usernames, separated by commas. Whatever their role, they will read what is to be rated.",
        rows=2,
        max_length=5_000,
        required=False,
    )

    def clean_raters(self) -> list[User]:
        names = [
            User.normalize_username(name)
            for name in re.split(r"[,;\n]", self.cleaned_data["raters"])
            if name.strip()
        ]
        found = User.objects.filter(is_active=True).in_bulk(names, field_name="username")
        if unknown := [name for name in names if name not in found]:
            raise ValidationError(f"Nobody has the username “{unknown[0]}”. An administrator can add them.")
        return list(found.values())


class StudyForm(RatersForm):
    title = forms.CharField(max_length=NAME_LENGTH)
    queries = TextField(
        label="Query cases",
        help_text="Event references, separated by commas. Each gives the raters up to 20 cases to judge.",
        rows=2,
        max_length=5_000,
    )
    methods = forms.MultipleChoiceField(
        label="Measures to compare",
        choices=[(name, label) for name, (label, _) in METHODS.items()],
        widget=forms.CheckboxSelectMultiple,
        initial=["usual", "vs", "nto", "ic"],
    )
    axes = forms.MultipleChoiceField(
        label="Compare only on",
        help_text="With none ticked, on every axis.",
        choices=lambda: [(name, name) for name in catalogue().axes],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    field_order = ["title", "queries", "methods", "axes", "raters"]

    def __init__(self, officer: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.officer = officer

    def clean_queries(self) -> list[Event]:
        typed = list(filter(None, map(str.strip, re.split(r"[,;\n]", self.cleaned_data["queries"]))))
        events = []
        for reference in typed[: QUERIES_A_STUDY + 1]:
            if not (
                event := overseen_by(self.officer)
                .filter(reference__in=[reference, reference.upper()])
                .first()
            ):
                raise ValidationError(f"None of your events has the reference “{reference}”.")
            events.append(event)
        return list(dict.fromkeys(events))


class ConsensusForm(OverwritingForm):
    def __init__(self, pairs: list[Pair], *args: Any) -> None:
        self.pairs = pairs
        super().__init__(*args, stored=self._agreed)
        for pair in pairs:
            given = "; ".join(map(str, ratings_of(pair))) or "by nobody"
            self.fields[f"pair-{pair.pk}"] = forms.TypedChoiceField(
                label=f"Rated: {given}. Agreed:",
                choices=[
                    ("", "No consensus"),
                    *((value, f"{value} {label}") for value, label in Relevance.choices),
                ],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def _agreed(self) -> dict[str, int | None]:
        rows = Pair.objects.filter(pk__in=[pair.pk for pair in self.pairs])
        return {f"pair-{pk}": value for pk, value in rows.values_list("pk", "consensus")}

    def rows(self) -> list[tuple[Pair, forms.BoundField]]:
        return [(pair, self[f"pair-{pair.pk}"]) for pair in self.pairs]

    def values(self) -> dict[int, int | None]:
        return {pair.pk: self.cleaned_data[field.name] for pair, field in self.rows()}


class TermStudyForm(RatersForm):
    title = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(
        label="What do raters judge?",
        choices=Study.Kind.choices[1:],
        widget=forms.RadioSelect,
        initial=Study.Kind.SIMILARITY,
    )
    axis = forms.ModelChoiceField(Axis.objects.all(), label="Sample pairs from", empty_label=None)
    count = forms.IntegerField(label="How many pairs?", min_value=3, max_value=PAIRS_A_STUDY, initial=60)
    pairs = TextField(
        label="Or give the pairs",
        help_text="One pair a line: two labels or codes with “;” between them.",
        max_length=200_000,
        required=False,
    )
    practice = forms.IntegerField(
        label="Practice pairs",
        help_text="They come first, and do not count.",
        min_value=0,
        max_value=50,
        initial=5,
    )
    seconds = forms.FloatField(label="Seconds for each pair", min_value=1, max_value=600, initial=4)
    field_order = ["title", "kind", "axis", "count", "pairs", "practice", "seconds"]

    def clean_pairs(self) -> list[TermPair]:
        lines = [line for line in self.cleaned_data["pairs"].splitlines() if line.strip()]
        if len(lines) > PAIRS_A_STUDY:
            raise ValidationError(f"Give at most {PAIRS_A_STUDY:,} pairs.")
        pairs = {}
        for line in lines:
            if len(names := re.split(r"[;\t]", line.strip())) != 2:
                raise ValidationError(f"“{line[:100]}” is not two terms with “;” between them.")
            pair = _named(names[0].strip()), _named(names[1].strip())
            pairs[frozenset(pair)] = pair
        return list(pairs.values())


def _named(name: str) -> Term:
    terms = catalogue()
    found = [terms.term(axis.name, term.code) for axis in terms.graph.values() for term in axis.named(name)]
    if len(found) != 1:
        raise ValidationError(
            f"“{name[:100]}” {'names several terms. Give the code' if found else 'is not a term'}."
        )
    return found[0]
