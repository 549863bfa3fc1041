"""Looking inside a backup."""

import json
import zipfile


def rows_by_table(backup):
    """Each table's rows, as dictionaries by column."""
    tables = {}
    with zipfile.ZipFile(backup) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        for table, description in manifest["tables"].items():
            columns = description["columns"]
            lines = archive.read(table).splitlines()
            tables[table] = [dict(zip(columns, json.loads(line), strict=True)) for line in lines]
    return tables
