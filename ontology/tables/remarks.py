"""Cells that do not stop a file from being read, but that its reader should be told of."""

from dataclasses import dataclass, field

from ontology.tables.rows import Row

_MOST_COUNTED = 1_000
_MOST_NAMED = 5


@dataclass
class CellRemark:
    """A remark on some cells. It takes what is so of them, and what to do about it.

    A cell counts once, however often the file is read.
    """

    finding: str
    advice: str
    _cells: dict[str, str] = field(default_factory=dict)  # What each holds, by its place.

    def note(self, row: Row, column: str) -> None:
        """Take a row and a heading, and count that cell. Returns nothing."""
        if len(self._cells) <= _MOST_COUNTED:
            sheet = f" of “{row.sheet}”" if row.sheet else ""
            self._cells[f"row {row.number}{sheet}, column “{column}”"] = row[column]

    def sentences(self, *, quoting: bool) -> list[str]:
        """Take whether the cells may be quoted, and return the remark, or nothing if no cell was noted."""
        if not self._cells:
            return []
        count = f"over {_MOST_COUNTED:,}" if len(self._cells) > _MOST_COUNTED else f"{len(self._cells):,}"
        named = []
        for place, cell in list(self._cells.items())[:_MOST_NAMED]:
            named.append(f"“{cell}” in {place}" if quoting else place)
        if len(self._cells) > _MOST_NAMED:
            named.append("and more")
        return [f"{self.finding}: {count} ({'; '.join(named)}). {self.advice}"]
