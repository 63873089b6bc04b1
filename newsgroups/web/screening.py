"""Deals once, for every route, with what no database can store and no reply can quote."""

import json
from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from rest_framework.utils.mediatypes import media_type_matches

Respond = Callable[[HttpRequest], HttpResponse]


def screening_middleware(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if refusal := json_refusal(request):
            return refusal
        if any(map(names_no_row, request.path.split("/"))):
            raise Http404
        # PostgreSQL cannot even compare with NUL.
        if "%00" in (query := request.META.get("QUERY_STRING", "")):
            request.GET = QueryDict(query.replace("%00", "%20"))
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        return get_response(request)

    return middleware


def names_no_row(segment: str) -> bool:
    """Django guards plain keys against huge numbers, but not foreign and one-to-one keys."""
    try:
        return abs(int(segment)) > BigIntegerField.MAX_BIGINT
    except ValueError:
        return "\0" in segment


def json_refusal(request: HttpRequest) -> HttpResponse | None:
    if not media_type_matches("application/json", request.content_type or ""):
        return None
    try:
        json.dumps(json.loads(request.body), ensure_ascii=False).encode()
    except RequestDataTooBig:
        return JsonResponse({"detail": "This JSON is too long. Send less at a time."}, status=413)
    except RecursionError:
        return JsonResponse({"detail": "This JSON is nested too deeply."}, status=400)
    except UnicodeEncodeError:
        return JsonResponse({"detail": "This JSON holds half of a surrogate pair, which is no character."}, status=400)
    except ValueError:
        pass  # An empty body is fine, and the API explains bad syntax itself.
    return None
