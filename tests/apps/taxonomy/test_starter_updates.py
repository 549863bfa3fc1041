"""An upgrade brings new starter entries and terms, and undoes nothing that the hospital has done."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

import ontology
from narrative.dictionary import Entry, Kind, starter_entries
from pse_reporting.accounts.models import Grant, Installation, Role, User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.dictionary import remove_entry, save_entries
from pse_reporting.taxonomy.drafting import has_draft, publish_draft
from pse_reporting.taxonomy.editing import add_term
from pse_reporting.taxonomy.models import Axis, DictionaryEntry, StarterItem, Term
from pse_reporting.taxonomy.publishing import revise_taxonomy, with_axis
from pse_reporting.taxonomy.starter_updates import offered_starter_terms, take_starter_terms
from tests.apps.pages import forms_on

TARGET = ontology.starter_taxonomy()["Safety target"]
NEW_CODES = [f"ST{number}" for number in range(95, 116)]
PAGE = "/terms/releases/starter/"


@pytest.fixture
def curator():
    """The administrator of a migrated 0.1.0, to which the entry for "obs" stands for one that is new."""
    Installation.objects.create(pk=1)
    old_terms = [term for term in TARGET.terms.values() if term.code not in NEW_CODES]
    revise_taxonomy(curator=OPERATOR, revise=with_axis(TARGET.name, old_terms, TARGET.kind, ""))
    import_module("pse_reporting.taxonomy.migrations.0004_first_starter_items").record_them(apps, None)
    StarterItem.objects.get(key="obs").delete()
    user = User.objects.create(username="curator", name="Curator")
    Grant.objects.create(user=user, role=Role.ADMINISTRATOR)
    return user


def meaning_of(written):
    return DictionaryEntry.objects.filter(written=written).values_list("means", flat=True).first()


def offered_codes():
    return [each.term.code for each in offered_starter_terms()]


def test_a_new_installation_gets_every_entry_and_is_offered_no_terms():
    install()
    assert DictionaryEntry.objects.count() == len({entry.written for entry in starter_entries()})
    assert offered_codes() == []


def test_an_upgrade_brings_a_new_entry(curator):
    install()
    assert meaning_of("obs") == "observations"


def test_an_entry_that_was_removed_before_the_upgrade_stays_removed(curator):
    install()
    assert meaning_of("pt") is None


def test_an_entry_that_is_removed_after_the_upgrade_stays_removed(curator):
    install()
    remove_entry(curator=curator, entry=DictionaryEntry.objects.get(written="obs"))
    install()
    assert meaning_of("obs") is None


@pytest.mark.parametrize("written", ["obs", "OBS"])
def test_the_hospitals_own_meaning_stands(curator, written):
    save_entries(curator=curator, entries=[Entry(written, "obstetrics", Kind.ABBREVIATION)])
    install()
    assert DictionaryEntry.objects.get(written__iexact="obs").means == "obstetrics"


def test_the_curator_is_told_once_and_nothing_is_published_or_drafted(curator):
    install()
    install()
    assert curator.notices.filter(text__contains="new starter terms").count() == 1
    assert offered_codes()[: len(NEW_CODES)] == NEW_CODES
    assert not Term.everything.filter(code="ST95").exists()


def test_the_ticked_terms_are_published_and_the_rest_are_not_offered_again(curator, browser):
    client = browser(curator)
    assert PAGE in client.text("/terms/releases/")
    (form,) = (form for form in forms_on(client.get(PAGE)) if "Add the ticked terms" in form.buttons)
    form.send(client, "Add the ticked terms", codes=["ST95", "ST100"])
    install()
    added = Term.objects.filter(code__in=NEW_CODES)
    assert {term.code: term.parents for term in added} == {"ST95": [], "ST100": ["ST65"]}
    assert added[0].crosswalks.count() == 2
    assert "No starter terms are waiting" in client.text(PAGE)


def test_a_code_that_the_hospital_has_used_keeps_its_meaning(curator):
    add_term(curator=curator, axis=Axis.objects.get(), term=ontology.Term("ST95", "Lost property"))
    take_starter_terms(curator=curator, codes=["ST95"])
    assert has_draft()
    publish_draft(curator=curator)
    assert Term.objects.get(code="ST95").label == "Lost property"
    assert Term.objects.get(label="Safeguarding").crosswalks.count() == 2


def test_a_term_that_the_hospital_has_added_itself_is_not_offered(curator):
    add_term(curator=curator, axis=Axis.objects.get(), term=ontology.Term("", "safeguarding"))
    assert "ST95" not in offered_codes()


def test_another_taxonomy_is_offered_nothing(curator):
    renamed = [replace(term, label=f"Our {term.code}") for term in TARGET.terms.values()]
    revise_taxonomy(curator=curator, revise=with_axis(TARGET.name, renamed, TARGET.kind, ""))
    assert offered_codes() == []
