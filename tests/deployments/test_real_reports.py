"""The FDA's device reports, imported and searched on both deployments."""

import csv
import json

import pytest
from playwright.sync_api import expect

from benchmarks.harness.reference_data import rows_of
from tests.browser.steps import ranked_references
from tests.support import reference_data


def rows_by_id(path):
    return {row["id"]: row for row in rows_of(path)}


def write_rows(rows, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    return path


def codes_of(row):
    codes = row["Device problem"].split(";") + row["Patient problem"].split(";")
    return frozenset(code for code in codes if code)


def matches_by_command(installation, queries):
    matches = {}
    for line in installation.pse("similar", queries).stdout.splitlines():
        result = json.loads(line)
        matches[result["id"]] = result["matches"]
    return matches


def share_sign_in(server, page):
    cookies = [
        {"name": cookie.name, "value": cookie.value, "url": server.address} for cookie in server.cookies
    ]
    page.context.add_cookies(cookies)


def search_by_terms(page, codes):
    page.goto("/search/")
    for count, code in enumerate(codes, start=1):
        page.get_by_label("Type a few letters").fill(code)
        page.locator(f"[data-typed={code}] .option").first.click()
        expect(page.locator(".chosen li")).to_have_count(count)
    page.get_by_role("button", name="Find similar cases").click()


# Reading the texts takes most of the time, whatever the database. A quarter still fills two chunks.
@pytest.mark.parametrize(
    ("deployment", "step", "count"),
    [("embedded", 2, "1,372"), ("hospital", 4, "686")],
    indirect=["deployment"],
)
def test_fda_reports_rank_alike_by_command_and_in_the_browser(
    deployment, step, count, open_browser, tmp_path
):
    folder = reference_data("cases/maude")
    past = rows_of(folder / "past.csv")[::step]
    deployment.pse("init", "--empty")
    deployment.pse("import_taxonomy", folder / "taxonomy.csv")
    imported = deployment.pse("import_reports", write_rows(past, tmp_path / "past.csv"))
    assert f"Added {count} reports" in imported.stderr

    query_id = "22191996"
    every_query = rows_by_id(folder / "answers.csv")
    queries = {pk: every_query[pk] for pk in [query_id, *list(every_query)[::step]]}
    matches = matches_by_command(deployment, write_rows(list(queries.values()), tmp_path / "queries.csv"))
    assert list(matches) == list(queries)
    past_term_sets = {codes_of(row) for row in past}
    for pk, query in queries.items():
        if codes_of(query) in past_term_sets:
            assert matches[pk][0]["score"] == 1

    with deployment.up() as server:
        server.become_officer()
        page = open_browser(server)
        share_sign_in(server, page)
        search_by_terms(page, codes_of(queries[query_id]))
        expect(page.locator("#ranked .case")).to_have_count(10)
        assert ranked_references(page) == [match["id"] for match in matches[query_id]]
