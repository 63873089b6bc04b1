from django.contrib import admin

from entities.admin import ViewOnly
from newsgroups.stories.models import Run, Story


@admin.register(Story)
class StoryAdmin(ViewOnly):
    list_display = ["__str__", "last_at", "articles", "copies", "publishers"]
    list_select_related = ["headline"]


@admin.register(Run)
class RunAdmin(ViewOnly):
    list_display = ["created", "method", "first_day", "last_day", "articles", "moved", "by"]
    list_select_related = ["by"]
