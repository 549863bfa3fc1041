"""The installation's secret key, made on first use."""

import secrets
from pathlib import Path

from filelock import FileLock

_RANDOM_BYTES = 50


def stored_secret(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        with FileLock(folder / "secret_key.lock"):
            if not path.exists():  # another process may have made it while this one waited
                partial = path.with_suffix(".new")
                partial.touch(mode=0o600)
                partial.write_text(secrets.token_urlsafe(_RANDOM_BYTES))
                partial.replace(path)
    return path.read_text()
