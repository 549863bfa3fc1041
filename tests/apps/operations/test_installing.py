"""Creating the database, with the starter taxonomy or without."""

from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.models import Term


def test_serving_adds_no_starter_terms_to_an_empty_installation(pse):
    pse("init", None, "--empty")
    install()
    assert not Term.objects.exists()


def test_init_loads_the_starter_terms_into_an_empty_installation(pse):
    pse("init", None, "--empty")
    pse("init")
    assert Term.objects.count() > 300
