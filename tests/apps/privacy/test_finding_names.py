"""The spellings in which a name or a number is found. The examples are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pse_reporting.privacy.names import Names, without


def struck(phrase, text):
    likely = [match for match in Names([phrase]).find(text) if match.is_likely]
    return without(text, likely).replace("[removed]", "#")


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("Mark Hill", "Mark Hill fell. Mr Hill said so, and Mark rang.", "# fell. Mr # said so, and # rang."),
        ("Mark Hill", "HILL, Mark", "#, #"),
        ("Wei Li", "Nurse Li lifted the lid. Wei helped.", "Nurse # lifted the lid. # helped."),
        ("Mrs Ngata", "Mrs Ngata and Mrs Jones", "Mrs # and Mrs Jones"),
        ("Ann", "Ann's cannula", "#'s cannula"),
        ("Müller", "MÜLLER, Muller, Mueller and Mu\u0308ller", "#, #, # and #"),
        ("José", "Jose\u0301 and JOSE.", "# and #."),
        ("Strauß", "STRAUSS and Strauß", "# and #"),
        ("O'Keefe", "O\u2019Keefe, OKeefe, O Keefe", "#, #, #"),
        ("Anne Smith-Jones", "Anne Smith Jones, or Mrs Jones", "#, or Mrs #"),
        ("Иванова", "ИВАНОВА упала", "# упала"),
        ("4481923", "448 1923, 448-19-23, MRN4481923, 44819230", "#, #, MRN#, 44819230"),
        ("MRN 448 1923", "MRN 4481923 in bed 448", "MRN # in bed 448"),
        ("AB123456", "AB 123 456", "#"),
        ("Mark Hill", "mark.hill@x.org, mhill2@x.org, markhill@x.org, sam@x.org", "#, #, #, sam@x.org"),
        ("Wei Li", "Write to wli@x.org.", "Write to #."),
        ("Ann", "planning@x.org", "planning@x.org"),
        ("ngata@trust.org", "Ngata is ngata@trust.org at the Trust", "# is # at the Trust"),
        ("田中太郎", "患者の田中太郎さんが転倒。田中さんは無事。", "患者の#さんが転倒。#さんは無事。"),
        ("田中 太郎様", "昨夜田中太郎が転倒", "昨夜#が転倒"),
        ("タナカ", "患者ﾀﾅｶさん", "患者#さん"),
        ("Smith", "患者Smithさん", "患者#さん"),
        ("김민수", "환자 김민수가 넘어짐", "환자 #가 넘어짐"),
        ("शर्मा", "श्री शर्मा गिर गए", "श्री # गिर गए"),
    ],
)
def test_a_name_is_found_in_each_of_its_spellings(phrase, text, left):
    assert struck(phrase, text) == left


def test_an_ordinary_word_that_is_part_of_a_name_is_offered_but_not_ticked():
    matches = Names(["Mark Hill"]).find("It left a mark, on the hill.")
    assert [(match.sought, match.is_likely) for match in matches] == [("Mark", False), ("Hill", False)]


def test_what_stands_for_a_removed_name_is_not_found_again():
    assert Names(["removed"]).find("[removed] fell") == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(phrase=st.text(max_size=8), before=st.text(max_size=8), after=st.text(max_size=8))
def test_matches_in_any_text_are_in_order_and_never_overlap(phrase, before, after):
    text = f"{before} {phrase} {after}{phrase}"
    position = 0
    for match in Names([phrase]).find(text):
        assert position <= match.start < match.end <= len(text)
        position = match.end
