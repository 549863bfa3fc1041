"""The list of commands for `pse --help`. Importing them would load Django and the numerical libraries."""

import ast
from pathlib import Path

_USAGE = """\
Usage: pse COMMAND [OPTIONS]

{commands}

`pse help COMMAND` gives a command's options. Django's own commands, such as `pse check`, work too.
"""


def usage() -> str:
    files = Path(__file__).parent.glob("*/management/commands/[a-z]*.py")
    summaries = {file.stem: _help_in(file) for file in files}
    width = max(map(len, summaries))
    lines = [f"  {name:<{width}}  {summaries[name]}" for name in sorted(summaries)]
    return _USAGE.format(commands="\n".join(lines))


def _help_in(file: Path) -> str:
    """The text that the command's class gives as its `help`."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Assign(targets=[ast.Name(id="help")], value=ast.Constant(value=str(text))):
                return text
    return ""
