"""What happens around every request. The setting `MIDDLEWARE` gives the order."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]
