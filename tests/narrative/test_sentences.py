from narrative.sentences import sentence_spans, text_in


def sentences(text):
    return [text_in(text, span) for span in sentence_spans(text)]


def test_an_abbreviation_ends_no_sentence():
    assert sentences("Dr. Ames came. She left") == ["Dr. Ames came", "She left"]


def test_a_run_that_is_far_too_long_is_cut_between_words():
    text = " ".join(["word"] * 200)
    first, second = sentences(text)
    assert f"{first} {second}" == text


def test_a_stop_ends_a_sentence_without_a_space_after_it():
    assert sentences("Dr.Ames gave 2.5 mg.She slept") == ["Dr.Ames gave 2.5 mg", "She slept"]


def test_the_sign_for_a_number_ends_no_sentence():
    assert sentences("Fall in Bay No. 4. She said no. We left") == [
        "Fall in Bay No. 4",
        "She said no",
        "We left",
    ]


def test_a_time_can_end_a_sentence():
    assert sentences("Seen at 3 p.m. Doctor came later") == ["Seen at 3 p.m", "Doctor came later"]


def test_a_time_that_opens_a_sentence_does_not_end_it():
    assert sentences("At 3 p.m. Dr Ames came") == ["At 3 p.m. Dr Ames came"]
