"""`python -m pse_reporting` is the same as `pse`."""

from pse_reporting.cli import main

main()
