"""One entity and its latest stories."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from entities.models import Entity
from newsgroups.accounts.access import SignedInRequest
from newsgroups.web.rows import story_rows

LATEST_MENTIONS = 200
STORIES = 40


def entity_page(request: SignedInRequest, pk: int) -> HttpResponse:
    entity = get_object_or_404(Entity, pk=pk)
    if entity.merged_into_id:
        return redirect("entity", entity.merged_into_id)
    latest = entity.mentions.order_by("-shown_at").values_list("article__membership__story", flat=True)
    stories = list(filter(None, dict.fromkeys(latest[:LATEST_MENTIONS])))[:STORIES]
    return render(request, "entity.html", {"entity": entity, "rows": story_rows(stories)})
