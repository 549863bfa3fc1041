"""What is wrong with a file, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_PROBLEMS_SHOWN = 100


@dataclass(frozen=True)
class Problem:
    """One fault, which `str` turns into a sentence that says where it is.

    It takes the row's number (None for the whole file), the column's heading (empty for the whole row), a
    message that says how to mend it, and the sheet's name where a workbook has several.
    """

    row: int | None
    column: str
    message: str
    sheet: str = ""

    def __str__(self) -> str:
        if self.row is None:
            return self.message
        place = f"Row {self.row}"
        if self.sheet:
            place += f" of “{self.sheet}”"
        if self.column:
            place += f", column “{self.column}”"
        return f"{place}: {self.message}"


class TableError(ValueError):
    """A file was refused. It takes the problems, and keeps them as `problems`, in the order of their rows.

    `lines` has a sentence for each of the first hundred, and a count of the rest.
    """

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = sorted(problems, key=_row_number)
        self.lines = [str(problem) for problem in self.problems[:MAX_PROBLEMS_SHOWN]]
        if len(problems) > MAX_PROBLEMS_SHOWN:
            self.lines.append(f"… and {len(problems) - MAX_PROBLEMS_SHOWN:,} more problems.")
        super().__init__("\n".join(self.lines))


def refusal(message: str) -> TableError:
    """Take a message about a whole file, and return the error to raise for it."""
    return TableError([Problem(None, "", message)])


def _row_number(problem: Problem) -> int:
    return problem.row or 0
