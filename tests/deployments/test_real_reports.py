import csv
import json

from playwright.sync_api import expect

from tests.support import reference_data


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def codes(row):
    return {code for axis in ("Device problem", "Patient problem") for code in row[axis].split(";") if code}


def test_fda_reports_rank_alike_by_command_and_in_the_browser(deployment, open_browser):
    folder = reference_data("cases/maude")
    deployment.pse("init", "--empty")
    deployment.pse("import_taxonomy", folder / "taxonomy.csv")
    assert "Added 2,743 reports" in deployment.pse("import_reports", folder / "past.csv").stderr
    lines = deployment.pse("similar", folder / "answers.csv").stdout.splitlines()
    results = {result["id"]: result["matches"] for result in map(json.loads, lines)}
    past, answers = rows(folder / "past.csv"), rows(folder / "answers.csv")
    assert list(results) == list(answers)
    tagged_alike = {frozenset(codes(row)) for row in past.values()}
    for key, matches in results.items():
        if frozenset(codes(answers[key])) in tagged_alike:
            assert matches[0]["score"] == 1

    with deployment.up() as server:
        server.become_officer()
        page, query = open_browser(server), answers["22191996"]
        page.context.add_cookies(
            [{"name": c.name, "value": c.value, "url": server.address} for c in server.cookies]
        )
        page.goto("/search/")
        for count, code in enumerate(codes(query), start=1):
            page.get_by_label("Type a few letters").fill(code)
            page.locator(f"[data-typed={code}] .option").first.click()
            expect(page.locator(".chosen li")).to_have_count(count)
        page.get_by_role("button", name="Find similar cases").click()
        expect(page.locator("#ranked .case")).to_have_count(10)
        shown = page.locator("#ranked .case").evaluate_all("cases => cases.map(c => c.dataset.reference)")
        assert shown == [match["id"] for match in results[query["id"]]]
