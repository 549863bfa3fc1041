"""The FDA's device reports, imported and searched on both deployments."""

import json

from playwright.sync_api import expect

from benchmarks.harness.reference_data import rows_of
from tests.browser.steps import ranked_references
from tests.support import reference_data


def rows_by_id(path):
    return {row["id"]: row for row in rows_of(path)}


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


def test_fda_reports_rank_alike_by_command_and_in_the_browser(deployment, open_browser):
    folder = reference_data("cases/maude")
    deployment.pse("init", "--empty")
    deployment.pse("import_taxonomy", folder / "taxonomy.csv")
    assert "Added 2,743 reports" in deployment.pse("import_reports", folder / "past.csv").stderr

    queries = rows_by_id(folder / "answers.csv")
    matches = matches_by_command(deployment, folder / "answers.csv")
    assert list(matches) == list(queries)
    past_term_sets = {codes_of(row) for row in rows_of(folder / "past.csv")}
    for query_id, query in queries.items():
        if codes_of(query) in past_term_sets:
            assert matches[query_id][0]["score"] == 1

    query_id = "22191996"
    with deployment.up() as server:
        server.become_officer()
        page = open_browser(server)
        share_sign_in(server, page)
        search_by_terms(page, codes_of(queries[query_id]))
        expect(page.locator("#ranked .case")).to_have_count(10)
        assert ranked_references(page) == [match["id"] for match in matches[query_id]]
