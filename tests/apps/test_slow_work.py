"""The watch that every other test runs under."""

from django.db import transaction

from ontology.tables import read_table


def test_a_file_that_is_parsed_inside_a_transaction_is_noted(slow_work_in_transactions):
    read_table(b"unit\nAlder\n", {"unit": ()}, ["unit"])
    assert not slow_work_in_transactions

    with transaction.atomic():
        read_table(b"unit\nAlder\n", {"unit": ()}, ["unit"])
    assert slow_work_in_transactions.pop() == "checked_rows"
