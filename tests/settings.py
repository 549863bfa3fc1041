"""The product's settings, made quick and kept apart from any real installation."""

import os
import tempfile
from pathlib import Path

# Tests must never open a real installation, whatever the shell has set.
os.environ["PSE_DATA_DIR"] = str(Path(tempfile.gettempdir()) / f"pse-tests-{Path.home().name}")
os.environ["DATABASE_URL"] = os.environ.get("PSE_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""

from pse_reporting.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMBEDDING_MODEL = "none"  # the tests that need it switch it on
WHITENOISE_AUTOREFRESH = True
REQUIRE_TOTP = False
# The migrations are slow, and tests/deployments runs them.
DATABASES["default"]["TEST"] = {"MIGRATE": False}  # noqa: F405
