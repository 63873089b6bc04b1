from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from entities.models import Alias, Entity

LONGEST_SEARCH = 500
"""The admin makes a condition of each word, and SQLite takes a thousand at most."""


class Screened(admin.ModelAdmin):
    """Takes only what its own pages send. Django would hand any lookup and any id to the database."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if len(search_term) > LONGEST_SEARCH:
            raise BadRequest("The search is too long.")
        return super().get_search_results(request, queryset, search_term)

    def response_action(self, request: HttpRequest, *rest: Any, **named: Any) -> Any:
        if not all(pk.isdecimal() and len(pk) < 16 for pk in request.POST.getlist("_selected_action")):
            raise BadRequest("A selected row has no such id.")
        return super().response_action(request, *rest, **named)


class ViewOnly(Screened):
    """For rows that only the product's own verbs may write, since other rows are derived from them."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Entity)
class EntityAdmin(ViewOnly):
    list_display = ["name", "type", "ticker", "locked", "ignored"]
    list_filter = ["type", "locked", "ignored"]
    search_fields = ["name"]


@admin.register(Alias)
class AliasAdmin(ViewOnly):
    list_display = ["spelling", "entity"]
    search_fields = ["spelling"]
