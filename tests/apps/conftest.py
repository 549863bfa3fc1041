"""One fixed cast: two sites, three units, a person in each role and the starter taxonomy."""

import io
import re
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from rest_framework.test import APIClient

from ontology import starter_taxonomy
from pse_reporting.accounts.models import Grant, Installation, Role, Site, Unit, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Lesson, Report
from pse_reporting.matching.text import suggester_training
from pse_reporting.privacy.identifier_check import flagged_in, words_of
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.publishing import revise_taxonomy
from tests.apps.helpers import PASSWORD
from tests.apps.saved_rows import SavedRows
from tests.apps.slow_work import noting_slow_work_in_transactions
from tests.support import embedding_model

STARTER = starter_taxonomy()
# These are folders and files.
NOT_ABOUT_SUGGESTIONS = {
    "events",
    "exchange",
    "imports",
    "exports",
    "scheduler",
    "libraries",
    "safety_alerts",
    "operations",
    "voices",
    "duties",
    "feedback",
    "studies",
    "serious_events",
    "taxonomy",
    "triage",
    "test_matrices.py",
    "test_rescoring.py",
}


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The tables were made from the models, so they are as the migrations would have left them."""
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)


@pytest.fixture(autouse=True)
def _isolated(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    cache.clear()


@pytest.fixture(autouse=True)
def slow_work_in_transactions(db):
    """Every test fails if a page, call, command or job converts, parses or trains while others must wait."""
    with noting_slow_work_in_transactions() as noted:
        yield noted
    assert not noted


@pytest.fixture(autouse=True)
def _quick_training(request, monkeypatch):
    """An import trains the suggester, which takes seconds with the starter's examples."""
    if NOT_ABOUT_SUGGESTIONS.intersection(request.path.relative_to(Path(__file__).parent).parts):
        monkeypatch.setattr(suggester_training, "starter_examples", lambda taxonomy: [])


@pytest.fixture
def with_model(settings):
    settings.EMBEDDING_MODEL = embedding_model().model.name


def publish_starter_taxonomy():
    revise_taxonomy(curator=OPERATOR, revise=lambda _: STARTER)


def add_units():
    Installation.objects.create(pk=1, time_zone="Europe/London", urgent_contact="the coordinator on 4000")
    north = Site.objects.create(name="North")
    south = Site.objects.create(name="South")
    alder = Unit.objects.create(site=north, name="Alder")
    Unit.objects.create(site=north, name="Birch")
    Unit.objects.create(site=south, name="Larch")
    alder.terms.set(Term.objects.filter(code__in=["CA10", "SC01"]))


def add_cast():
    alder = Unit.objects.get(name="Alder")
    larch = Unit.objects.get(name="Larch")
    roles = {
        "nurse": [],
        "manager": [Grant(role=Role.MANAGER, unit=alder)],
        "officer": [Grant(role=Role.OFFICER, site=alder.site)],
        "south_officer": [Grant(role=Role.OFFICER, site=larch.site)],
        "admin": [Grant(role=Role.ADMINISTRATOR)],
    }
    for name, grants in roles.items():
        user = User(username=name, name=f"{name.title()} Person")
        save_user(administrator=OPERATOR, user=user, grants=grants, password=PASSWORD)


@pytest.fixture(scope="session")
def saved_rows(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        taxonomy = SavedRows(publish_starter_taxonomy)
        units = SavedRows(add_units, on_top_of=taxonomy)
        cast = SavedRows(add_cast, on_top_of=units)
    return SimpleNamespace(taxonomy=taxonomy, units=units, cast=cast)


@pytest.fixture
def term(saved_rows):
    """Publishes the starter taxonomy, and finds a term by its code."""
    saved_rows.taxonomy.put_back()
    return lambda code: Term.objects.get(code=code)


@pytest.fixture
def units(saved_rows, term):
    saved_rows.units.put_back()
    return SimpleNamespace(**{unit.name.lower(): unit for unit in Unit.objects.select_related("site")})


@pytest.fixture
def cast(saved_rows, units):
    saved_rows.cast.put_back()
    return SimpleNamespace(**{user.username: user for user in User.objects.order_by("pk")})


@pytest.fixture
def file(term, units):
    """Files a report with these terms, on Alder unless told otherwise, and returns its event."""

    def file_event(*codes, user=None, name="", **answers):
        answers.setdefault("narrative", f"Text{uuid.uuid4().hex}")
        answers.setdefault("unit", units.alder)
        terms = [term(code) for code in codes]
        filed = file_report(user=user, name=name, key=uuid.uuid4(), report=Report(**answers), terms=terms)
        return filed.report.event

    return file_event


@pytest.fixture
def publish(term, cast):
    def publish_lesson(*codes, events=(), title="Low beds", published=True):
        lesson = Lesson(title=title, what_happened="People fell.", what_helped=f"{title} helped.")
        save_lesson(
            officer=cast.officer,
            lesson=lesson,
            terms=[term(code) for code in codes],
            events=events,
            publish=published,
            approved=words_of(flagged_in(lesson)),
        )
        return lesson

    return publish_lesson


class Browser(Client):
    def text(self, path, **parameters):
        response = self.get(path, parameters, follow=True)
        assert response.status_code == 200
        return response.getvalue().decode()

    def every_tab(self, event):
        """All that an event's page shows."""
        tabs = ("", "handling/", "messages/", "history/")
        return "".join(self.text(f"/events/{event.pk}/{tab}") for tab in tabs)

    def hidden_fields(self, path):
        return dict(re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', self.text(path)))


@pytest.fixture
def browser():
    def open_as(user=None, **options):
        client = Browser(SERVER_NAME="localhost", **options)
        if user:
            client.force_login(user)
        return client

    return open_as


@pytest.fixture
def api():
    def connect_as(user=None):
        client = APIClient(SERVER_NAME="localhost")
        client.default_format = "json"
        if user:
            token = issue_token(user=user, name="test", scope="write")
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
        return client

    return connect_as


@pytest.fixture
def pse(tmp_path):
    """Runs a command and returns its output. Any text is written to a file, which is the first argument."""

    def run(command, text=None, *arguments):
        path = tmp_path / "input.csv"
        path.write_text(text or "", encoding="utf-8")
        if text:
            arguments = (str(path), *arguments)
        output = io.StringIO()
        call_command(command, *arguments, stdout=output, stderr=io.StringIO())
        return output.getvalue()

    return run
