"""The list of reviews, with its filter."""

from dataclasses import replace

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.investigations.queries import (
    REVIEW_STANDINGS,
    ReviewFilter,
    count_reviews_by_standing,
    most_pressing_first,
    reviews_to_list,
    reviews_visible_to,
)
from pse_reporting.reviews.models import Review
from pse_reporting.web.shared.choosing_people import PersonField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.tables import chips_of, sorted_as_asked, state_tabs

_REVIEWS_A_PAGE = 25
_TABS = {"": "All", **REVIEW_STANDINGS}
_SORTED_BY = {
    "title": "title",
    "kind": "kind",
    "lead": "lead__name",
    "events": "event_count",
    "started": "started_on",
    "due": "owed_on",
}


class FilterForm(Form):
    state = forms.ChoiceField(label="Show", choices=list(_TABS.items()), required=False)
    words = forms.CharField(label="With the words", max_length=NAME_LENGTH, required=False)
    kind = forms.ChoiceField(label="Kind", choices=[("", "Any"), *Review.Kind.choices], required=False)
    lead = PersonField(User.objects.none(), label="Led by", empty_label="Anyone", required=False)

    def __init__(self, user: User, request: HttpRequest) -> None:
        super().__init__(request.GET)
        lead = self.fields["lead"]
        assert isinstance(lead, PersonField)
        lead.queryset = User.objects.filter(pk__in=reviews_visible_to(user).values("lead"))


@needs(Permission.READ_EVENTS)
def review_list(request: HttpRequest, user: User) -> HttpResponse:
    form = FilterForm(user, request)
    if not form.is_valid():
        return render(request, "reviews/list.html", {"form": form})
    wanted = ReviewFilter(**form.cleaned_data)
    reviews = most_pressing_first(wanted.applied(reviews_to_list(user)))
    reviews = sorted_as_asked(request, reviews, _SORTED_BY)
    counts = count_reviews_by_standing(replace(wanted, state="").applied(reviews_visible_to(user)))
    context = {
        "form": form,
        "page": Paginator(reviews, _REVIEWS_A_PAGE).get_page(request.GET.get("page")),
        "state_tabs": state_tabs(request, _TABS, counts),
        "chips": chips_of(request, form, tabbed_states=_TABS),
        "today": today(),
    }
    return render(request, "reviews/list.html", context)
