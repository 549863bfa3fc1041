"""An upgrade brings the starter terms' new synonyms, and undoes nothing that the hospital has done."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

import ontology
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.publishing import revise_taxonomy, with_axis
from pse_reporting.taxonomy.searching import public_terms

TARGET = ontology.starter_taxonomy()["Safety target"]
NEW_SYNONYM = "tissue viability nurse"


@pytest.fixture(autouse=True)
def _released():
    """A migrated 0.1.0, whose curator has replaced the synonyms of Pressure ulcers."""
    Installation.objects.create(pk=1)
    terms = [replace(TARGET.terms["ST27"], synonyms=("skin damage",)), TARGET.terms["ST12"]]
    revise_taxonomy(curator=OPERATOR, revise=with_axis(TARGET.name, terms, TARGET.kind, ""))
    import_module("pse_reporting.taxonomy.migrations.0005_starter_synonyms").record_them(apps, None)


def edit(code, **changes):
    terms = dict(catalogue().graph[TARGET.name].terms)
    terms[code] = replace(terms[code], **changes)
    revise_taxonomy(curator=OPERATOR, revise=with_axis(TARGET.name, terms.values(), TARGET.kind, ""))


def synonyms():
    return catalogue().term(TARGET.name, "ST27").synonyms


@pytest.mark.parametrize("typed", ["cat 3", "TVN"])
def test_shorthand_finds_its_term_after_an_upgrade(typed):
    install()
    assert public_terms(words=typed, axis_name=None, code=None)[0].label == "Pressure ulcers"


def test_the_hospitals_additions_and_removals_stand():
    install()
    assert "skin damage" in synonyms()
    assert "bedsore" not in synonyms()


def test_a_synonym_that_is_removed_after_the_upgrade_stays_removed():
    install()
    edit("ST27", synonyms=())
    install()
    assert not synonyms()


def test_a_renamed_term_gets_them():
    edit("ST27", label="Pressure injuries")
    install()
    assert NEW_SYNONYM in synonyms()


def test_another_term_with_the_same_code_gets_none():
    edit("ST27", label="Parking", definition="")
    install()
    assert NEW_SYNONYM not in synonyms()


def test_a_name_that_another_term_has_is_left_there():
    edit("ST12", synonyms=(NEW_SYNONYM,))
    install()
    assert NEW_SYNONYM not in synonyms()


def test_a_jargon_label_gives_way_once_and_stays_as_a_synonym():
    errors = ontology.starter_taxonomy()["Error type"]

    def label_it_as_released():
        released = replace(errors.terms["ET09"], label="Latent condition", synonyms=())
        revise_taxonomy(curator=OPERATOR, revise=with_axis(errors.name, [released], errors.kind, ""))

    label_it_as_released()
    install()
    (found,) = catalogue().graph[errors.name].named("Latent condition")
    assert found.label == "Weakness in the system"

    label_it_as_released()
    install()
    assert catalogue().term(errors.name, "ET09").label == "Latent condition"
