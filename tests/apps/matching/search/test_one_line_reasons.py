"""The one line that says what two cases share."""

from pse_reporting.matching.search.reasons import Explainer, in_one_line
from pse_reporting.taxonomy.catalogue import catalogue
from similarity import Case, CaseBase, Match


def reasons_between(query, case):
    terms = catalogue()
    match = Match(case=0, score=1, axes=dict.fromkeys(query.terms(), 1.0), close=True)
    return Explainer(terms, CaseBase.of(terms.space, [case]), query).reasons(match, case, "")


def test_the_line_names_what_went_wrong_and_not_the_circumstances(term):
    case = Case(catalogue().tags([term("ST13").pk, term("CF30").pk, term("ET06").pk]))
    assert in_one_line(reasons_between(case, case)) == "Both involve “Fall from bed”."


def test_a_guessed_judgement_is_no_reason(term):
    guesses = catalogue().confidences([(term("ET06").pk, 0.9), (term("AP30").pk, 0.9)])
    confirmed = Case(catalogue().tags([term("ET06").pk, term("AP30").pk]))
    assert reasons_between(Case(suggested=guesses), confirmed) == []
    assert len(reasons_between(confirmed, confirmed)) == 2


def test_a_weak_guess_is_no_reason(term):
    case = Case(suggested={"Safety target": {"ST13": 0.8, "ST62": 0.12}})
    line = in_one_line(reasons_between(case, case))
    assert line == "Both involve “Fall from bed” (only suggested for both)."
