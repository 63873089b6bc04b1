"""A route takes what the OpenAPI document says that it takes, so that a misspelt name is never passed over."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import QueryDict
from django.urls import re_path
from drf_spectacular.generators import SchemaGenerator
from rest_framework.exceptions import APIException, ParseError, ValidationError
from rest_framework.request import Request
from rest_framework.views import APIView

Schemas = dict[str, dict[str, Any]]
"""By name."""


class TooLong(APIException):
    status_code, default_detail = 413, "This body is too long. Send less at a time."


class Strict(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        try:
            # A session's CSRF check is the first to read the body.
            super().initial(request, *args, **kwargs)
            if not isinstance(request.data, QueryDict):
                json.dumps(request.data, ensure_ascii=False).encode()
        except RequestDataTooBig:
            raise TooLong from None
        except RecursionError:
            raise ParseError("This JSON is nested too deeply.") from None
        except UnicodeEncodeError:
            raise ParseError("This JSON holds half of a surrogate pair, which is no character.") from None
        route: Any = request.resolver_match
        if (method := str(request.method).lower()) in route.func.actions:
            parameters, fields = documented(route.route, route.func, "get" if method == "head" else method)
            if not isinstance(request.data, Mapping):
                raise ParseError('The body must be an object, such as {"name": "…"}.')
            # REST framework itself reads `format`.
            wrong = unknown(request.query_params.keys() - {"format"}, parameters, "parameter")
            if wrong := wrong | unknown(request.data, fields, "field") | repeated(request.query_params, parameters):
                raise ValidationError(wrong)


@cache
def documented(route: str, view: Any, method: str) -> tuple[Schemas, set[str]]:
    """Its query parameters, and the fields of its body."""
    document = SchemaGenerator(patterns=[re_path(route, view)]).get_schema(public=True)
    (path,) = document["paths"].values()
    operation = path[method]
    # What was fetched may be put back whole, with the fields that cannot be changed.
    bodies = [operation.get("requestBody", {}), *(operation["responses"].values() if method == "put" else [])]
    references = (each["schema"].get("$ref") for body in bodies for each in body.get("content", {}).values())
    shapes = (document["components"]["schemas"][each.rpartition("/")[2]] for each in references if each)
    parameters = {each["name"]: each["schema"] for each in operation.get("parameters", []) if each["in"] == "query"}
    return parameters, {name for shape in shapes for name in shape.get("properties", {})}


def unknown(given: Iterable[str], known: Collection[str], kind: str) -> dict[str, list[str]]:
    advice = f"It takes: {', '.join(sorted(known)) or 'none'}."
    return {name: [f"This route has no such {kind}. {advice}"] for name in given if name not in known}


def repeated(query: QueryDict, known: Schemas) -> dict[str, list[str]]:
    """Only the last value would count."""
    single = (name for name, schema in known.items() if schema.get("type") != "array")
    return {name: ["Give this parameter once."] for name in single if len(query.getlist(name)) > 1}
