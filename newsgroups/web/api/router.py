"""The one router that every part of the API registers with, so that /api/ lists them all and all are strict."""

from typing import Any

from rest_framework.routers import DefaultRouter

from newsgroups.web.api.strictness import Strict


class Router(DefaultRouter):
    include_format_suffixes = False

    def register(self, prefix: str, viewset: Any, basename: str | None = None) -> None:
        super().register(prefix, type(viewset.__name__, (viewset, Strict), {"__doc__": viewset.__doc__}), basename)


router = Router()
