"""The forms for starting a study, inviting raters and recording their consensus."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.limits import NAME_LENGTH, PAIRS_A_STUDY, QUERIES_A_STUDY
from pse_reporting.studies.models import Pair, Relevance, Study
from pse_reporting.studies.queries import FEWEST_PAIRS, METHODS, TermPair, ratings_of
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import OverwritingForm

_LIST_LENGTH = 5_000
_PAIRS_LENGTH = 200_000
_MOST_PRACTICE_PAIRS = 50
_MOST_SECONDS = 600
_CHARACTERS_QUOTED = 100


def _listed_items(text: str) -> list[str]:
    """The items of a list that was typed with commas, semicolons or new lines."""
    return [item for item in re.split(r"[,;\n]", text) if item.strip()]


def _axis_choices() -> list[tuple[str, str]]:
    return [(name, str(axis)) for name, axis in catalogue().axes.items()]


class RatersForm(Form):
    raters = TextField(
        help_text="Usernames, separated by commas. Whatever their role, they will read what is to be rated.",
        rows=2,
        max_length=_LIST_LENGTH,
        required=False,
    )

    def clean_raters(self) -> list[User]:
        usernames = [User.normalize_username(typed) for typed in _listed_items(self.cleaned_data["raters"])]
        users = User.objects.filter(is_active=True).in_bulk(usernames, field_name="username")
        for username in usernames:
            if username not in users:
                raise ValidationError(f"Nobody has the username “{username}”. An administrator can add them.")
        return list(users.values())


class StudyForm(RatersForm):
    title = forms.CharField(max_length=NAME_LENGTH)
    queries = TextField(
        label="Events to find matches for",
        help_text="Event references, separated by commas. Each gives the raters up to 20 cases to judge.",
        rows=2,
        max_length=_LIST_LENGTH,
    )
    methods = forms.MultipleChoiceField(
        label="Measures to compare",
        choices=[(name, f"{method.label}. {method.explanation}") for name, method in METHODS.items()],
        help_text="All but the first two use only confirmed tags.",
        widget=forms.CheckboxSelectMultiple,
        initial=["usual", "vs", "nto", "ic"],
    )
    axes = forms.MultipleChoiceField(
        label="Compare only on",
        help_text="With none ticked, on all of them.",
        choices=_axis_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    field_order = ["title", "queries", "methods", "axes", "raters"]

    def __init__(self, officer: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.officer = officer

    def clean_queries(self) -> list[Event]:
        references = _listed_items(self.cleaned_data["queries"])
        # One more than the limit is enough for the action to refuse, so the rest are not looked up.
        events = [self._event_with(reference.strip()) for reference in references[: QUERIES_A_STUDY + 1]]
        return list(dict.fromkeys(events))

    def _event_with(self, reference: str) -> Event:
        event = overseen_by(self.officer).filter(reference__in=[reference, reference.upper()]).first()
        if event is None:
            raise ValidationError(f"None of your events has the reference “{reference}”.")
        return event


class ConsensusForm(OverwritingForm):
    """A choice of the agreed relevance for each of some pairs."""

    def __init__(self, pairs: list[Pair], *args: Any) -> None:
        self.pairs = pairs
        super().__init__(*args, stored=self._stored_consensus)
        for pair in pairs:
            self.fields[_field_name(pair.pk)] = _consensus_field(pair)

    def _stored_consensus(self) -> dict[str, int | None]:
        stored = Pair.objects.filter(pk__in=[pair.pk for pair in self.pairs]).values_list("pk", "consensus")
        return {_field_name(pair_id): consensus for pair_id, consensus in stored}

    def rows(self) -> list[tuple[Pair, forms.BoundField]]:
        return [(pair, self[_field_name(pair.pk)]) for pair in self.pairs]

    def values(self) -> dict[int, int | None]:
        return {pair.pk: self.cleaned_data[_field_name(pair.pk)] for pair in self.pairs}


def _field_name(pair_id: int) -> str:
    return f"pair-{pair_id}"


def _consensus_field(pair: Pair) -> forms.TypedChoiceField:
    ratings = "; ".join(str(rating) for rating in ratings_of(pair)) or "by nobody"
    relevances = [(value, f"{value} {label}") for value, label in Relevance.choices]
    return forms.TypedChoiceField(
        label="What did they agree?",
        help_text=f"Rated: {ratings}.",
        choices=[("", "No consensus"), *relevances],
        coerce=int,
        empty_value=None,
        required=False,
    )


class TermStudyForm(RatersForm):
    title = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(
        label="What do raters judge?",
        choices=[(kind.value, kind.label) for kind in (Study.Kind.SIMILARITY, Study.Kind.RELATEDNESS)],
        widget=forms.RadioSelect,
        initial=Study.Kind.SIMILARITY,
    )
    axis = forms.ModelChoiceField(Axis.objects.all(), label="Sample pairs from", empty_label=None)
    count = forms.IntegerField(
        label="How many pairs?", min_value=FEWEST_PAIRS, max_value=PAIRS_A_STUDY, initial=60
    )
    pairs = TextField(
        label="Or give the pairs",
        help_text="One pair a line: two labels or codes with “;” between them.",
        max_length=_PAIRS_LENGTH,
        required=False,
    )
    practice = forms.IntegerField(
        label="Practice pairs",
        help_text="They come first, and do not count.",
        min_value=0,
        max_value=_MOST_PRACTICE_PAIRS,
        initial=5,
    )
    seconds = forms.FloatField(label="Seconds for each pair", min_value=1, max_value=_MOST_SECONDS, initial=4)
    field_order = ["title", "kind", "axis", "count", "pairs", "practice", "seconds"]

    def clean_pairs(self) -> list[TermPair]:
        lines = [line for line in self.cleaned_data["pairs"].splitlines() if line.strip()]
        if len(lines) > PAIRS_A_STUDY:
            raise ValidationError(f"Give at most {PAIRS_A_STUDY:,} pairs.")
        # A pair that is given twice, in either order, counts once.
        pairs = {}
        for line in lines:
            pair = _pair_on(line)
            pairs[frozenset(pair)] = pair
        return list(pairs.values())


def _pair_on(line: str) -> TermPair:
    names = re.split(r"[;\t]", line.strip())
    if len(names) != 2:
        raise ValidationError(f"“{line[:_CHARACTERS_QUOTED]}” is not two terms with “;” between them.")
    first, second = names
    return _term_named(first.strip()), _term_named(second.strip())


def _term_named(name: str) -> Term:
    terms = catalogue()
    named = []
    for axis in terms.graph.values():
        named += [terms.term(axis.name, term.code) for term in axis.named(name)]
    if not named:
        raise ValidationError(f"“{name[:_CHARACTERS_QUOTED]}” is not a term.")
    if len(named) > 1:
        raise ValidationError(f"“{name[:_CHARACTERS_QUOTED]}” names several terms. Give the code.")
    return named[0]
