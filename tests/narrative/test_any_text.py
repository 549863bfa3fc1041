from hypothesis import given
from hypothesis import strategies as st

from narrative import find_identifiers
from narrative.timeline import timeline
from tests.narrative.ward import FINDER

WORDS = ["was", "not", "and", "the", "fell", "Mr", "10:30", "which", "that", "given", "中"]
MARKS = [",", ".", ":", "\n", "("]
jumbled_sentences = st.lists(st.sampled_from(WORDS + MARKS)).map(" ".join)


@given(jumbled_sentences | st.text())
def test_any_text_is_read_and_every_span_lies_in_it(text):
    for found in [*timeline(text, FINDER), *FINDER.find(text), *find_identifiers(text, own=True)]:
        start, end = found.span
        assert 0 <= start < end <= len(text)
