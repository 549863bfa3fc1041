"""`python -m benchmarks.harness.inside MODULE FUNCTION ARGUMENTS` calls a function with Django set up.

The arguments are a JSON list, and the last line printed is the result in JSON.
"""

import json
import os
import sys
from importlib import import_module

import django


def main() -> None:
    module, function, arguments = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "pse_reporting.settings"
    django.setup()
    result = getattr(import_module(module), function)(*json.loads(arguments))
    print(json.dumps(result))


main()
