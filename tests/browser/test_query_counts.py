"""How many queries the demo's pages take. The `hospital` benchmark counts them at a large size too."""

from benchmarks.hospital.pages import time_pages

MOST_QUERIES = 45
ROUNDS = 2


def test_no_page_takes_too_many_queries(copy_of_the_demo):
    pages = copy_of_the_demo.call(time_pages, ROUNDS)
    assert len(pages) > 20
    assert {name: page["queries"] for name, page in pages.items() if page["queries"] > MOST_QUERIES} == {}
