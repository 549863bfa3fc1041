import pytest

from narrative import Dictionary
from narrative.dictionary import MAX_ENTRY_LENGTH, read_entries
from ontology.tables import TableError
from tests.narrative.ward import DICTIONARY


def plain(text, dictionary=DICTIONARY):
    return dictionary.in_plain_words(text).lower()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Pt NBM", "patient nil by mouth"),
        ("CLEXANE", "enoxaparin anticoagulant"),
        ("warfrin", "warfarin"),
        ("novorapd", "insulin"),
        ("NEWS of 7", "warning score"),
    ],
)
def test_ward_writing_is_read_in_plain_words(written, meant):
    assert meant in plain(written)


def test_ordinary_words_are_left_alone():
    assert plain("good news about the insulation") == "good news about the insulation"


def test_a_formulary_gives_brands_and_classes():
    entries = read_entries(
        b"Our formulary\nDrug name;Class;Brand names\nZorbamycin 10mg tablets;Antibiotic;Zorbex, Zorb Forte\n"
    )
    in_plain_words = plain("zorb forte, ZORBAMICIN", Dictionary(entries))
    assert in_plain_words == "zorb forte zorbamycin antibiotic zorbamycin antibiotic"


def test_an_unknown_kind_is_refused_by_row_and_column():
    with pytest.raises(TableError, match="Row 2, column “kind”"):
        read_entries(b"written,means,kind\na,b,colour\n")


@pytest.mark.parametrize("row", [b"NBM,,abbreviation", b"?,nil by mouth,abbreviation"])
def test_an_abbreviation_needs_a_word_and_a_meaning(row):
    with pytest.raises(TableError, match="Give what is written"):
        read_entries(b"written,means,kind\n" + row)


def test_an_entry_that_is_too_long_is_refused():
    with pytest.raises(TableError, match=f"{MAX_ENTRY_LENGTH} characters"):
        read_entries(b"written,means,kind\nNBM," + b"x" * MAX_ENTRY_LENGTH + b",abbreviation")
