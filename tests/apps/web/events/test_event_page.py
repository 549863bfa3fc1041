"""An event's page."""

from tests.apps.helpers import planned


def test_common_solutions_put_evidence_before_strength(cast, file, term, browser):
    for title, strength, verdict in [
        ("Weak", 1, "too_early"),
        ("Failed", 3, "more"),
        ("Strong", 3, "too_early"),
        ("Held", 1, "fewer"),
    ]:
        planned(cast, file("ST13"), term, title=f"Fix {title}", strength=strength, verdict=verdict)
    page = browser(cast.officer).text(f"/events/{file('ST13').pk}/")
    solutions = page.partition(">Common solutions<")[2]
    places = [solutions.index(f"Fix {title}") for title in ("Held", "Strong", "Weak", "Failed")]
    assert places == sorted(places)
