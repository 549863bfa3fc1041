"""Tokens, permissions and errors for the API."""

from io import BytesIO
from typing import IO, Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent, ValidationError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions, serializers, views
from rest_framework.authentication import BaseAuthentication
from rest_framework.parsers import JSONParser
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from pse_reporting.accounts.actions import ThrottledError
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of, valid_token
from pse_reporting.audit.actions import EditConflictError
from pse_reporting.limits import REQUEST_BYTES
from pse_reporting.lists import check_list_lengths


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        header = request.headers.get("Authorization")
        if not header:
            return None
        token = valid_token(header)
        if token is None:
            raise exceptions.AuthenticationFailed(
                "This token is not valid, or has expired. Send “Authorization: Bearer TOKEN”."
            )
        if not token.allows(only_reading=_only_reads(request)):
            raise exceptions.PermissionDenied(f"This token's scope is “{token.scope}”.")
        return token.user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _only_reads(request: Request) -> bool:
    """A view that takes a POST only to keep words out of its address says so with `only_reads`."""
    view = (request.parser_context or {}).get("view")
    return request.method in SAFE_METHODS or getattr(view, "only_reads", False)


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def needs(permission: Permission) -> list[type[BasePermission]]:
    """The `permission_classes` of a view that needs this permission."""

    class HasPermission(BasePermission):
        def has_permission(self, request: Request, view: Any) -> bool:
            return permission in permissions_of(request.user)

    return [HasPermission]


def read_by_anyone_written_by_curators(request: Request) -> list[BasePermission]:
    """The permissions of a call on the taxonomy, which the public report form is made from."""
    if request.method in SAFE_METHODS:
        return [AllowAny()]
    return [permission() for permission in needs(Permission.CURATE)]


def signed_in(request: Request) -> User:
    if not isinstance(request.user, User):
        raise exceptions.NotAuthenticated
    return request.user


def valid(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    """The checked data. A field that the call does not take is an error, so that no typo goes unseen."""
    check_list_lengths(serializer)
    serializer.is_valid(raise_exception=True)
    unknown = set(serializer.initial_data) - {*serializer.fields, "page"}
    if unknown:
        raise serializers.ValidationError({name: ["There is no such field."] for name in unknown})
    return dict(serializer.validated_data)


class BoundedJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read(REQUEST_BYTES + 1)
        if len(body) > REQUEST_BYTES:
            raise RequestDataTooBig
        try:
            return super().parse(BytesIO(body), media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


@csrf_exempt
def not_found(request: HttpRequest, rest: str) -> JsonResponse:
    """Also keeps a POST without its last slash from being redirected into a GET."""
    return JsonResponse({"detail": "There is no such call. Paths end with a slash."}, status=404)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, EditConflictError):
        return Response({"detail": error.message}, status=409)
    # Django would answer these with a page.
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": f"The request is over {REQUEST_BYTES // 10**6} MB."}, status=413)
    if isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        return Response({"detail": "The request has too many fields or files."}, status=400)
    if isinstance(error, ValidationError):
        error = exceptions.ValidationError(serializers.as_serializer_error(error))
    elif isinstance(error, ThrottledError):
        error = exceptions.Throttled(detail=str(error))
    return views.exception_handler(error, context)
