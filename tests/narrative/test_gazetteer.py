from narrative.gazetteer import Gazetteer

GAZETTEER = Gazetteer([("pump", "any pump"), ("pump alarm", "an alarm")])


def values(text):
    return [value for _, value in GAZETTEER.find(text)]


def test_the_longest_phrase_is_found_whatever_its_case_and_ending():
    assert values("Two PUMP alarms") == ["an alarm"]


def test_no_phrase_runs_across_the_end_of_a_clause():
    assert values("We stopped the pump. Alarms rang.") == ["any pump"]
