from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from entities.admin import ViewOnly
from newsgroups.stories.models import Correction, Run, Story
from newsgroups.stories.reclustering.runs import runs


@admin.register(Story)
class StoryAdmin(ViewOnly):
    list_display = ["__str__", "last_at", "articles", "copies", "publishers"]
    list_select_related = ["headline"]


@admin.register(Run)
class RunAdmin(ViewOnly):
    list_display = ["created", "state", "method", "first_day", "last_day", "articles", "moved", "by"]
    list_select_related = ["by"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return runs()


@admin.register(Correction)
class CorrectionAdmin(ViewOnly):
    list_display = ["summary", "by", "created", "undone_at"]
    list_filter = ["kind"]
    list_select_related = ["by"]
