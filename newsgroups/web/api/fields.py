"""Parameters that several routes take."""

from datetime import date
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from rest_framework import serializers
from rest_framework.request import Request

from newsgroups.archive.calendar import FIRST_DAY, LAST_DAY


def day_field(**options: Any) -> serializers.DateField:
    limits = [MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)]
    return serializers.DateField(**{"required": False, "validators": limits, **options})


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(**{"required": False, "min_value": 1, "max_value": 2**53, **options})


def query(request: Request, shape: type[serializers.Serializer]) -> dict[str, Any]:
    """The query string, or a 400 that names what is wrong with it."""
    return valid(shape(data=request.query_params))


def body(request: Request, shape: type[serializers.Serializer], partial: bool = False) -> dict[str, Any]:
    return valid(shape(data=request.data, partial=partial))


def valid(parsed: serializers.Serializer) -> dict[str, Any]:
    parsed.is_valid(raise_exception=True)
    return dict(parsed.validated_data)


def days(asked: dict[str, Any]) -> tuple[date, date]:
    return asked.get("day") or asked.get("since", FIRST_DAY), asked.get("day") or asked.get("until", LAST_DAY)
