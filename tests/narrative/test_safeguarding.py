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
        "Pt says her husband pushed her down the stairs, asked us not to tell him she said so.",
        "Came in from the care home soaked in urine, filthy, very thin, with sores nobody had dressed.",
        "Daughter overheard threatening to put him in a home unless he signs over the house.",
        "Toddler with a bite mark on the thigh, mum cannot say how it happened.",
        "Resident told me the night carer twists her arm when she rings the bell.",
        "Son withholds her tablets and food when she annoys him.",
        "Partner will not let her speak for herself or be seen alone, and has taken her phone.",
        "HCA seen dragging a patient along the corridor by the wrists.",
        "Patient found tied to the chair with a bedsheet.",
        "14 year old pregnant, says boyfriend is 27.",
        "Money has been going missing from his account since his nephew moved in.",
        "Two young children left at home alone while mum was in ED, intoxicated.",
        "Male patient found in female patient's bed with his hand under her nightdress.",
        "She says she does not feel safe at home.",
        "Agency nurse force fed the pt and held her nose to make her swallow.",
        "Pt disclosed DV at triage, black eye and split lip.",
        "Baby 6 weeks old with bruising to the cheek and a torn frenulum.",
        "Wife states he has been violent towards her for years.",
        "Staff member filmed a naked resident and shared it on Snapchat.",
        "Pt says she is being abused at home.",
        "Nurse slapped the bedbound lady.",
        "Resident was handled roughly.",
        "Patient says her son gets drunk and throws things at her.",
        "Her partner had his hands round her neck last week.",
        "Grandson has been using her bank card.",
        "Found at home locked in a bedroom.",
        "Employer holds his passport.",
        "Infant with rib fractures.",
        "Husband is very controlling.",
        "Bruising to inner thighs.",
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
        "Safeguarding training was cancelled because the room was double booked.",
        "Patient was verbally abusive to the receptionist.",
        "Her husband pushed her wheelchair into the lift and caught her foot.",
        "Pt is afraid of needles and flinched when the nurse gave the injection.",
        "The nurse hit the emergency buzzer and the team came.",
        "Daughter takes her money to the cashier's office for safe keeping.",
        "Mum shook him awake for his tablets.",
        "Mandatory report of the fridge temperature was not sent.",
        "The doctor shouted at the porter to bring the defibrillator.",
        "Linen bags were handled roughly and split.",
        "Gown tied to the back came undone and pt tripped.",
        "There were 12 pregnant women waiting.",
        "Daughter pushed him down to X-ray in a chair.",
        "Wife threatened to take him home against advice.",
        "Toddler brought in with dog bite marks to the hand.",
        "Catheter bag was tied to the bed with a bandage.",
        "The nurse came over and the patient slapped her.",
    ],
)
def test_everyday_ward_writing_raises_no_concern(text):
    assert safeguarding_words(text) == []


@pytest.mark.parametrize(
    "text",
    ["Filmed Hope naked.", "Child Hope left home alone.", "Money of Hope's went missing from her account."],
)
def test_a_name_is_left_out_of_the_phrase(text):
    [phrase] = safeguarding_words(text)
    assert "hope" not in phrase
