"""Each file in `readings` has model-written texts of one kind, with how each of their conditions is read."""

from pathlib import Path

import pytest

from tests.narrative.ward import FINDER
from tests.support import reference_data

FILES = sorted((Path(__file__).parent / "readings").glob("*.tsv"))


def misread_in(path):
    misread = []
    for line in path.read_text(encoding="utf-8").splitlines():
        text, readings = line.split("\t")
        found = {entity.name: entity.assertion for entity in FINDER.find(text.replace("\\n", "\n"))}
        for reading in readings.split(";"):
            name, right = reading.split("=")
            if found.get(name) not in right.split("|"):
                misread.append(f"{text}: {name} is {found.get(name)}")
    return misread


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_condition_is_read_as_its_writer_meant(path):
    assert misread_in(path) == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_reference_sentences_of_the_same_kind_are_read_rightly(path):
    assert misread_in(reference_data("failing") / path.name) == []


def test_a_line_may_end_as_a_browser_sends_it():
    text = "PMH:\r\nStroke\r\n\r\nRash: No\r\nThere was no sign of a\r\nfracture."
    assert [entity.assertion for entity in FINDER.find(text)] == ["historical", "negated", "negated"]
