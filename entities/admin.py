from django.contrib import admin
from django.http import HttpRequest

from entities.models import Alias, Entity


class ViewOnly(admin.ModelAdmin):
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
