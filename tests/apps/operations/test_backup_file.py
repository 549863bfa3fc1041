"""What a backup file holds, and which files a restore refuses. Whole restores are in tests/deployments."""

import json
import zipfile

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import Site
from pse_reporting.operations.backup import FORMAT, restore_backup, write_backup

# A backup opens a snapshot of its own, which cannot begin inside a test's transaction.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(tmp_path):
    Site.objects.create(name="North")
    path = tmp_path / "backup.zip"
    write_backup(path)
    return path


def replace_member(path, name, data):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = data
    with zipfile.ZipFile(path, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)


def test_a_restore_brings_the_rows_back(backup):
    Site.objects.all().delete()
    restore_backup(backup)
    assert Site.objects.get().name == "North"


def test_an_installation_with_its_own_data_is_not_overwritten(backup):
    with pytest.raises(ValidationError, match="data of its own"):
        restore_backup(backup)


def test_a_changed_table_is_refused(backup):
    replace_member(backup, "accounts_site", b'[1, "South"]\n')
    with pytest.raises(ValidationError, match="damaged"):
        restore_backup(backup)


def test_a_newer_format_is_refused(backup):
    replace_member(backup, "manifest.json", json.dumps({"format": FORMAT + 1}))
    with pytest.raises(ValidationError, match="A newer release"):
        restore_backup(backup)


def test_a_backup_never_replaces_another_kind_of_file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Keep this.")
    with pytest.raises(ValidationError, match="is no backup"):
        write_backup(path)
    assert path.read_text() == "Keep this."
