"""The manual's links, pictures, button names and example file match the product."""

import re
from pathlib import Path

from django.utils.text import slugify

from ontology.tables import TableFile
from pse_reporting.exchange.shared_lessons.reading import read_lessons_file

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]


def links_in(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text()):
        yield (page.parent / target).resolve() if target else page, anchor


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    linked = set()
    for page in PAGES:
        for target, anchor in links_in(page):
            linked.add(target)
            assert target.exists(), page
            if anchor:
                assert anchor in map(slugify, re.findall(r"(?m)^#+ (.*)", target.read_text())), page
    assert {*PAGES, *(ROOT / "docs" / "pictures").iterdir()} - linked == {ROOT / "README.md"}


def test_the_guides_name_only_what_is_on_the_pages():
    sources = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "pse_reporting").rglob("*.py")]
    wording = "".join(source.read_text() for source in sources)
    guides = "".join(guide.read_text() for guide in (ROOT / "docs" / "guides").iterdir())
    assert [name for name in re.findall(r"\*\*(.+?)\*\*", guides) if name not in wording] == []


def test_the_example_of_shared_lessons_loads():
    example = re.search(r"(?s)```json\n(.*?)```", (ROOT / "docs" / "libraries.md").read_text())[1]
    [lesson] = read_lessons_file(TableFile(example.encode())).cases
    assert lesson.actions_taken[0].verdict == "no_clear_change"
