"""The WSGI application, for a web server other than `pse serve`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pse_reporting.settings")

application = get_wsgi_application()
