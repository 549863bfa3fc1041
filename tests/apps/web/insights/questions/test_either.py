"""Asking for any of some things of different sorts."""

import pytest


def test_each_event_of_either_sort_counts_once_and_the_list_agrees(cast, file, api):
    file("ST13", kind="incident")
    file("ST13", kind="near_miss")
    file("ST02", kind="near_miss")
    file("ST02", kind="incident")
    client = api(cast.officer)
    answer = client.get("/api/v1/answer/", {"q": "How many falls or near misses?"}).json()
    listed = client.get(f"/api/v1/events/?{answer['filter']}").json()
    assert answer["count"] == 3
    assert len(listed["results"]) == 3
    assert listed["selection"] == answer["sentence"]


@pytest.mark.parametrize("text", ["term:x", f"term:{10**30}", "kind:bad", "mention:", "falls"])
def test_a_list_that_cannot_be_read_is_refused(cast, api, text):
    response = api(cast.officer).get("/api/v1/events/", {"either": text})
    assert response.status_code == 400
    assert "either" in response.json()
