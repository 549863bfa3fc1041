#!/usr/bin/env python
from pse_reporting.cli import main

if __name__ == "__main__":
    main()
