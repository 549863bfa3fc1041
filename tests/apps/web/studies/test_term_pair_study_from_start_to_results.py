"""A study of term pairs, through its pages."""

import pytest

from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.studies.models import Study
from tests.apps.pages import go_ahead


@pytest.fixture
def related():
    finish_readings()
    update_relatedness()


def test_a_study_of_term_pairs_from_start_to_results(cast, term, browser, related):
    officer = browser(cast.officer)
    form = {
        "title": "T",
        "kind": "similarity",
        "axis": term("ST13").axis_id,
        "count": 8,
        "practice": 2,
        "seconds": 4,
    }
    officer.post(
        "/research/term-pairs/", form | {"raters": f"{cast.nurse.username}, {cast.manager.username}"}
    )
    url = f"/research/{Study.objects.get().pk}/"
    for rater in (browser(cast.nurse), browser(cast.manager)):
        for n in range(10):
            pair = rater.get(url + "rate/?started=1").context["pair"]
            assert pair.practice == (n < 2)
            is_late = pair == Study.objects.get().pairs.filter(practice=False).first()
            rater.post(
                url + "rate/",
                {
                    "pair": pair.pk,
                    "value": round(1000 * pair.scores.get("default", 0)),
                    "latency": 4500 if is_late else 2000,
                },
            )
    found = go_ahead(officer, url, {"do": "close"}, follow=True).context["results"]
    assert (len(found.rated), found.incomplete, found.median_latency) == (7, 1, 2)
    assert [value for value, _ in found.iccs.values()] == pytest.approx([1] * 6)
    assert found.spearman["default"][0] > 0.95
    assert (
        officer.get(url + "ratings.csv").text.count("\n") == 17
        and "Spearman" in officer.get(url + "results.csv").text
    )
