"""Tokens, idempotency keys, and refusals as one `detail` sentence."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer

from rules.engine.refusals import Confirm, Conflict, Invalid, NeedsDie, Refusal
from rules.engine.schema import explain_faults
from sheets.access import Forbidden
from sheets.models import ApiToken, User


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return ApiToken.user_for(token)


class Api(NinjaAPI):
    _document: OpenAPISchema | None = None

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        """Describing every action is slow, and gives the same answer each time."""
        self._document = self._document or super().get_openapi_schema(**where)
        return self._document


api = Api(
    title="Terra Machina",
    version="1",
    description="A refusal is a 4xx with a `detail`. An `Idempotency-Key` makes a POST act once.",
    auth=Token(),
    urls_namespace="api",
    docs_url=None,
)


def caller(request: HttpRequest) -> User:
    user: User = request.auth  # type: ignore[attr-defined]
    return user


def _refuse(request: HttpRequest, status: int, detail: object, **more: object) -> HttpResponse:
    text = str(detail).encode(errors="replace").decode()
    return api.create_response(request, {"detail": text, **more}, status=status)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    match refusal:
        case Invalid():
            return _refuse(request, 422, refusal)
        case Forbidden():
            return _refuse(request, 403, refusal)
        case NeedsDie():
            return _refuse(request, 409, refusal, needs_die=refusal.sides)
        case Confirm():
            return _refuse(request, 409, refusal, needs_confirm=True)
        case Conflict():
            return _refuse(request, 409, refusal, theirs=refusal.theirs)
    return _refuse(request, 409, refusal)


@api.exception_handler(ValidationError)
def unreadable(request: HttpRequest, error: ValidationError) -> HttpResponse:
    if any(fault["loc"][0] == "path" for fault in error.errors):
        return not_found(request, Http404())
    # A place starts with the part of the request and the name of the view's parameter.
    faults = [{**fault, "loc": fault["loc"][2:] or fault["loc"][-1:]} for fault in error.errors]
    return _refuse(request, 422, explain_faults(faults))


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return _refuse(request, 404, "There is no such thing, or it is not yours to see.")


@api.exception_handler(AuthenticationError)
def unknown_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return _refuse(request, 401, "Send a valid API token as “Authorization: Bearer TOKEN”.")


@api.exception_handler(HttpError)
def not_json(request: HttpRequest, error: HttpError) -> HttpResponse:
    cause = f": {error.__cause__}" if isinstance(error.__cause__, ValueError) else ""
    return _refuse(request, error.status_code, f"{error}{cause}")
