"""Every list that a form or an API call takes is measured before its items are looked up."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from django import forms
from django.http import QueryDict
from rest_framework import serializers

from pse_reporting import web
from pse_reporting.accounts.models import Unit
from pse_reporting.limits import CHOICES_A_FIELD
from pse_reporting.lists import BoundedForm, check_list_lengths
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.serializers import QuickModelSerializer

LISTS = (serializers.ListField, serializers.ListSerializer, serializers.ManyRelatedField)
TOO_MANY = list(range(1, 5_002))


def classes_in_web(base):
    import_module("pse_reporting.web.urls")  # the framework must load before the classes in its settings
    found = []
    for info in walk_packages(web.__path__, f"{web.__name__}."):
        for member in import_module(info.name).__dict__.values():
            if isinstance(member, type) and issubclass(member, base) and member.__module__ == info.name:
                found.append(member)
    return found


def lists_in(serializer):
    fields = serializer.fields.items()
    return [name for name, field in fields if isinstance(field, LISTS) and not field.read_only]


def test_every_serializer_refuses_a_long_list_without_a_query(django_assert_num_queries):
    tried = set()
    for serializer in set(classes_in_web(serializers.Serializer)) - {QuickModelSerializer}:
        for name in lists_in(serializer()):
            with django_assert_num_queries(0), pytest.raises(serializers.ValidationError) as refusal:
                check_list_lengths(serializer(data={name: TOO_MANY}))
            assert "no more than" in refusal.value.detail[name][0], (serializer, name)
            tried.add(name)
    assert {"terms", "answers", "events", "links", "factors"} <= tried


def test_a_filing_with_thousands_of_terms_is_refused_before_any_is_looked_up(
    api, django_assert_max_num_queries
):
    with django_assert_max_num_queries(2):
        refusal = api().post("/api/v1/reports/", {"narrative": "A fall", "terms": TOO_MANY})
    assert refusal.json() == {"terms": ["Ensure this field has no more than 100 elements."]}


def test_a_list_inside_a_list_is_measured_too(cast, api):
    question_set = {"key": "long", "name": "Long", "groups": [{"questions": [{"choices": TOO_MANY}]}]}
    refusal = api(cast.admin).post("/api/v1/question-sets/", question_set)
    assert "no more than" in refusal.json()["groups"][0]


def test_every_form_measures_its_lists():
    every = list(classes_in_web(forms.BaseForm))
    assert len(every) > 30
    assert [form for form in every if not issubclass(form, BoundedForm)] == []


def test_a_form_refuses_a_long_list_without_a_query(django_assert_num_queries):
    class UnitsForm(Form):
        units = forms.ModelMultipleChoiceField(Unit.objects.all())

    sent = QueryDict(mutable=True)
    sent.setlist("units", TOO_MANY[: CHOICES_A_FIELD + 1])
    with django_assert_num_queries(0):
        assert UnitsForm(sent).errors == {"units": ["Choose at most 1,000."]}


def test_a_filter_with_too_many_terms_is_refused(api, browser, cast):
    refusal = api(cast.officer).get("/api/v1/events/", {"terms": TOO_MANY[:101]})
    assert refusal.json() == {"terms": ["Choose at most 100."]}
    assert "Choose at most 100." in browser(cast.officer).text("/events/", terms=TOO_MANY[:101])


def test_refused_filings_count_towards_the_hours_limit(api, settings):
    settings.FILINGS_AN_HOUR = 2
    filing = {"narrative": "A fall", "terms": TOO_MANY}
    assert [api().post("/api/v1/reports/", filing).status_code for _ in range(3)] == [400, 400, 429]


def test_refused_receipt_calls_count_towards_the_hours_limit(api, monkeypatch):
    monkeypatch.setattr("pse_reporting.limits.RECEIPT_TRIES_AN_HOUR", 2)
    assert [api().post("/api/v1/receipt/votes/", {}).status_code for _ in range(3)] == [400, 400, 429]
