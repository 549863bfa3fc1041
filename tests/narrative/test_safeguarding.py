"""The sentences here are model-written."""

import pytest

from narrative.safeguarding import safeguarding_words


@pytest.mark.parametrize(
    "text",
    [
        "grip marks, flinches when the son visits",
        "She FLINCHES whenever her husband comes in.",
        "Unexplained bruising to both thighs on admission.",
        "Bruises of different ages on his back.",
        "Told me that her partner hits her.",
        "Says the nephew has been taking her pension.",
        "Agency HCA was seen to slap the patient.",
        "Pt says a man in the bay touched her inappropriately.",
        "No safeguarding referral was made.",
        "No injury. Safeguarding informed.",
    ],
)
def test_words_that_suggest_abuse_or_neglect_are_found(text):
    assert safeguarding_words(text)


@pytest.mark.parametrize(
    "text",
    [
        "Fell and bruised her hip. No safeguarding concerns.",
        "Denies any domestic abuse.",
        "Slid to the floor, NAI.",
        "Stroke patient with left neglect walked into the door.",
        "Patient hit the nurse and shouted abuse.",
        "History of alcohol abuse.",
        "Flinched when the cannula was flushed.",
    ],
)
def test_everyday_ward_writing_raises_no_concern(text):
    assert safeguarding_words(text) == []
