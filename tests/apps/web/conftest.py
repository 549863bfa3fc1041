import pytest

from tests.apps.web.routes import make_subjects


@pytest.fixture
def subjects(cast, units, file, publish, term):
    return make_subjects(cast, units, file, publish, term)
