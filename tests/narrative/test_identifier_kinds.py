"""Each kind of identifier in the ways that wards write it, and what looks like it and is not."""

import pytest

from narrative import find_identifiers
from narrative.identifiers import replaced
from tests.narrative.ward import FINDER


def found_in(text):
    return [identifier.text for identifier in find_identifiers(text, FINDER.is_clinical)]


@pytest.mark.parametrize(
    "name",
    [
        "HELEN MORGAN",
        "MORGAN, HELEN",
        "MARGARET",
        "PRIYA PATEL",
        "CHIDI OKAFOR",
        "Priya OKAFOR",
        "TED JONES",
        "ANN LEE",
        "MARK TAYLOR",
        "JOHN STEEL",
        "RHYS LLOYD",
        "PHYLLIS SCHMIDT",
        "KRZYSZTOF NOWAK",
        "JOHN BELL",
        "BRIAN TAYLOR",
        "MARY O'BRIEN",
        "SARAH McDONALD",
        "ANNE-MARIE SMITH-JONES",
        "JOSÉ GARCÍA",
        "J. OKAFOR",
        "DAVID P. GREEN",
        "WEI CHEN",
        "THANH NGUYEN",
    ],
)
def test_a_name_in_capitals_is_found_whole(name):
    assert found_in(f"The tray went to {name} by mistake.") == [name]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The label read OKAFOR on both tubes.", "OKAFOR"),
        ("Pt SMITH was moved.", "SMITH"),
        ("Pt AF fell by the bed.", "AF"),
        ("The inpatient JS was moved.", "JS"),
        ("It was in OKAFOR's locker.", "OKAFOR"),
        ("The wristband said ROSE WHITE instead.", "ROSE WHITE"),
        ("HELEN MORGAN was given the dose.", "HELEN MORGAN"),
        ("The board said HELEN MORGAN NBM until noon.", "HELEN MORGAN"),
        ("GAVE THE TABLETS TO HELEN MORGAN IN ERROR", "HELEN MORGAN"),
    ],
)
def test_the_words_around_a_name_in_capitals_help_and_are_left_out(text, name):
    assert found_in(text) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "The sign said NIL BY MOUTH and the chart said DO NOT GIVE.",
        "Patient DNACPR, NEWS 7, SBAR to ITU SHO, then CPAP and ECMO.",
        "Known COPD, CKD, AF, MRSA, COVID and C. DIFF, with S. AUREUS grown.",
        "TED stockings were off, the PEG was blocked and the PAT test was overdue.",
        "The label read MORPHINE SULFATE but it held HYDROMORPHONE.",
        "Her BRADEN was 12, MORSE 55 and WELLS score 4, with a FOLEY in.",
        "The BAXTER pump showed LOW POWER and a RED LIGHT.",
        "Patient HYPOXIC and TACHYCARDIC, so the MET RRT came.",
        "Pt BP was low, the patient IV had tissued and the patient BRADEN was 12.",
        "We logged it on DATIX and told the NHS RCN rep.",
        "PATIENT FOUND ON FLOOR BY BED. OBS STABLE. WILL MONITOR. DOCTOR INFORMED ON MONDAY.",
    ],
)
def test_abbreviations_and_warnings_in_capitals_are_no_names(text):
    assert found_in(text) == []


@pytest.mark.parametrize(
    "number",
    [
        "+44 7700 900456",
        "+44 (0)20 7946 0958",
        "(+44) 7700 900456",
        "0044 7700 900456",
        "07700 900 456",
        "07700-900456",
        "020 7946 0958",
        "+33 6 39 98 56 78",
        "06 39 98 56 78",
        "06.39.98.56.78",
        "+1 (202) 555-0178",
        "1-202-555-0178",
        "(202)555-0178",
        "202 - 555 - 0178",
        "(02) 5550 1234",
        "0491 570 156",
        "+61 491 570 156",
        "612 34 56 78",
    ],
)
def test_a_phone_number_is_found_whole_however_it_is_grouped(number):
    text = f"The family left {number} with us."
    assert replaced(text, find_identifiers(text)) == "The family left [contact] with us."


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Please call her on 555-0178 first.", "555-0178"),
        ("We tried +44 7700 900456 3 times.", "+44 7700 900456"),
        ("In bed 4 020 7946 0958 was on the board.", "020 7946 0958"),
    ],
)
def test_a_phone_number_is_told_from_the_words_and_numbers_beside_it(text, number):
    assert found_in(text) == [number]


@pytest.mark.parametrize(
    "text",
    [
        "Doses were due at 0800 1200 1800 2200.",
        "Visiting is 08.00-12.00 14.00-20.00.",
        "We rang at 0230 0245 and 0300.",
        "It comes as 250 500 1000 mg.",
        "The rate went 0.5 0.25 0.125 overnight.",
        "Obs were 120 80 72 18 98, and the balance +1500 ml.",
        "Lot 4471902 and batch no. 0123 456 789 were recalled.",
        "The lot number was AB-123456.",
        "She had b12 1mg, o2 2lt and her b12 2nd dose.",
        "Her pulse was 94, sats were 94% and she was 94 kg.",
        "Her sats were in the 90s, and the other was a male 95 kg.",
        "The baby was age 94 days, and his mother age 34.",
        "At stage 94 of the audit the average 94 was met.",
    ],
)
def test_times_doses_lots_and_observations_are_left_alone(text):
    assert found_in(text) == []


@pytest.mark.parametrize(
    "identifier",
    [
        "943\u00a0476\u00a05919",
        "943\u202f476\u2009 5919",
        "943\t476\t5919",
        "943\u200b476\u200b5919",
        "202\u2011555\u20110178",
        "202\u2013555\u20130178",
        "202\u2212555\u22120178",
        "\uff12\uff10\uff12\uff0d555\uff0d0178",
        "3\u00a0March\u00a02025",
        "Mrs\u00a0Oka\u00adfor",
        "HELEN\u00a0MORGAN",
        "Mr Jose\u0301",
        "LS1\u00a04AP",
    ],
)
def test_pasted_separators_hide_nothing(identifier):
    assert found_in(f"The\u200e  note\u00a0had {identifier} on it.") == [identifier]


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("A man, age 94, fell.", "94"),
        ("Age: 101", "101"),
        ("Female 96 fell.", "96"),
        ("F/93 admitted.", "93"),
        ("A gentleman (92) fell.", "92"),
        ("She is in her late 90s.", "90s"),
        ("She died at the age of 97.", "97"),
        ("He is 94 years of age.", "94"),
        ("A 94 y.o. fell.", "94"),
        ("She is 94 and lives alone.", "94"),
        ("The patient, 94, fell.", "94"),
        ("It was her 100th birthday.", "100"),
        ("A ninety-four year old fell.", "ninety-four"),
    ],
)
def test_a_great_age_is_found(text, age):
    assert found_in(text) == [age]


@pytest.mark.parametrize(
    "place", ["ls1 4ap", "Ls1 4Ap", "sw1a 1aa", "LS14AP", "m1 1ae", "k1a 0b1", "14 elm road"]
)
def test_an_address_is_found_in_any_case(place):
    text = f"The taxi went to {place} instead."
    assert replaced(text, find_identifiers(text)) == "The taxi went to [place] instead."


def test_a_postcode_that_ends_like_an_ordinal_is_found_by_its_label():
    assert found_in("Her postcode is b12 2nd.") == ["b12 2nd"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("It was seen by sister okafor and nurse adeyemi-smith.", ["okafor", "adeyemi-smith"]),
        ("Staff nurse AB gave it, checked by J.O. at noon.", ["AB", "J.O."]),
        ("The nurse practitioner and the doctor rechecked it.", []),
        ("The doctor ID badge was lost on the nurse walkround, said doctor ahmed.", ["ahmed"]),
        ("THE NURSE IN CHARGE TOLD THE DOCTOR TO WAIT", []),
    ],
)
def test_staff_are_found_by_their_initials_or_in_lower_case(text, names):
    assert found_in(text) == names
