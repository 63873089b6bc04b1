"""The buttons that change a brief."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from entities.errors import Problem
from newsgroups.accounts.access import SignedInRequest
from newsgroups.desk.briefs import drafting
from newsgroups.desk.models import Brief, Item
from newsgroups.stories.models import Story
from newsgroups.web import owning
from newsgroups.web.parameters import number
from newsgroups.web.refusals import explaining


@require_POST
def save_story(request: SignedInRequest, pk: int) -> HttpResponse:
    """Answers with what takes the button's place."""
    try:
        item = drafting.save_story(get_object_or_404(Story, pk=pk), by=request.user)
    except Problem as problem:
        return render(request, "briefs/saved.html", {"problem": problem})
    return render(request, "briefs/saved.html", {"brief": item.brief})


@require_POST
def write(request: SignedInRequest, pk: int) -> HttpResponse:
    """Saves the editor's text as it is typed. A refusal leaves the text where it is."""
    try:
        save_text(request, owning.to_change(Brief, request, pk))
    except Problem as problem:
        return render(request, "briefs/written.html", {"problem": problem})
    return render(request, "briefs/written.html")


def save_text(request: SignedInRequest, brief: Brief) -> None:
    fields = {pk: f"note-{pk}" for pk in brief.items.values_list("pk", flat=True)}
    notes = {pk: request.POST.get(field, "") for pk, field in fields.items() if field in request.POST}
    drafting.change_brief(brief, title=request.POST.get("title", ""), summary=request.POST.get("summary"), notes=notes)


@require_POST
def edit(request: SignedInRequest, pk: int, verb: str) -> HttpResponse:
    """Each of the editor's buttons saves the text first."""
    brief = owning.to_change(Brief, request, pk)
    if verb not in EDITS:
        raise Http404
    with explaining(request):
        save_text(request, brief)
        EDITS[verb](request, brief)
        if verb in ("preview", "freeze"):
            return redirect(brief)
    kept = {name: value for name in ("q", "item") if (value := request.POST.get(name))}
    return redirect(reverse("edit-brief", args=[pk], query=kept))


def asked_item(request: SignedInRequest, brief: Brief) -> Item:
    if not (item := brief.items.filter(pk=number(request.POST, "item")).first()):
        raise Problem("That story is no longer in this brief.")
    return item


def add(request: SignedInRequest, brief: Brief) -> None:
    drafting.add_story(brief, get_object_or_404(Story, pk=number(request.POST, "story")))


EDITS: dict[str, Callable[[SignedInRequest, Brief], object]] = {
    "add": add,
    "move": lambda request, brief: drafting.move_item(asked_item(request, brief), number(request.POST, "place")),
    "remove": lambda request, brief: drafting.remove_item(asked_item(request, brief)),
    "freeze": lambda request, brief: drafting.freeze(brief),
    "save": lambda request, brief: None,
    "preview": lambda request, brief: None,
}


@require_POST
def share(request: SignedInRequest, pk: int) -> HttpResponse:
    brief = owning.to_change(Brief, request, pk)
    with explaining(request):
        owning.share(request, brief)
    return redirect(brief)


@require_POST
def copy(request: SignedInRequest, pk: int) -> HttpResponse:
    return redirect("edit-brief", drafting.copy_brief(owning.to_change(Brief, request, pk), by=request.user).pk)


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    brief = owning.to_change(Brief, request, pk)
    brief.delete()
    messages.success(request, f"Deleted “{brief}”.")
    return redirect("briefs")
