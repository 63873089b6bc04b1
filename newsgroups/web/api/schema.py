"""Adds to the OpenAPI document the refusals that the routes share."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

DETAIL = {"type": "object", "properties": {"detail": {"type": "string"}}}
REFUSALS = {
    "400": "A sentence in `detail`, or what is wrong with each field under its name.",
    "401": "No token, or an unknown one.",
    "403": "Your role does not allow this, or it is someone else's.",
    "404": "There is no such thing or page, or it is private.",
    "503": "The database is down or the disk is full.",
}
BODY_REFUSALS = {"413": "The body is too long.", "415": "The body is of a type that this route does not take."}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            for status, meaning in (REFUSALS | (BODY_REFUSALS if "requestBody" in operation else {})).items():
                content = {"application/json": {"schema": dict(DETAIL)}}
                operation["responses"][status] = {"description": meaning, "content": content}
        return operation
