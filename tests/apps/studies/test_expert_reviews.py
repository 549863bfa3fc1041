"""The sample of an expert review, and who may open and export one."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.events.tagging import retag_event
from pse_reporting.studies.access import pairs_in_order
from pse_reporting.studies.exporting import export_ratings
from pse_reporting.studies.running import open_study
from tests.apps.studies.helpers import start_falls_study


@pytest.fixture
def study(cast, units, file, browser):
    return start_falls_study(cast, units, file, browser)


def test_the_sample_has_twenty_cases_of_which_five_do_not_match(study):
    pairs = study.pairs.all()
    assert len(pairs) == 20
    assert sum(not any(pair.scores.values()) for pair in pairs) == 5


def test_the_sample_holds_only_what_raters_may_see(study):
    narratives = {pair.match.narrative for pair in study.pairs.all()}
    assert not {"Kept back", "Other site"} & narratives


def test_the_samples_scores_are_frozen(study, cast, term):
    scores = [pair.scores for pair in study.pairs.all()]
    retag_event(user=cast.officer, event=study.pairs.first().query, add=[term("ST19")])
    assert [pair.scores for pair in study.pairs.all()] == scores


def test_each_rater_has_their_own_order(study):
    assert len({tuple(pairs_in_order(rater)) for rater in study.raters.all()}) == 2


def test_an_open_study_cannot_be_exported(study, cast):
    with pytest.raises(PermissionDenied):
        export_ratings(officer=cast.officer, study=study)


def test_an_event_for_officers_only_cannot_be_a_query(cast, file):
    query = file("ST13", officers_only=True)
    with pytest.raises(ValidationError, match="for officers only"):
        open_study(officer=cast.officer, title="Falls", queries=[query], methods=["vs"])


def test_a_query_that_nothing_matches_is_refused(cast, file):
    query = file("ST13", unit=None)
    file("ST19")
    with pytest.raises(ValidationError, match="Nothing matches"):
        open_study(officer=cast.officer, title="Falls", queries=[query], methods=["vs"])


def test_an_officer_cannot_study_another_sites_event(cast, file):
    with pytest.raises(PermissionDenied):
        open_study(officer=cast.south_officer, title="Falls", queries=[file("ST13")], methods=["vs"])
