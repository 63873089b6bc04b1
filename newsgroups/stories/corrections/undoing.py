"""Takes a correction back. Any older one that it had overridden holds again."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from entities.errors import Problem
from newsgroups.accounts.models import User
from newsgroups.archive.models import Article, Stage
from newsgroups.archive.turns import take_turn
from newsgroups.stories.applying import take_back
from newsgroups.stories.catching_up import stories_of
from newsgroups.stories.models import Correction
from newsgroups.stories.summarising import summarise_stories


@transaction.atomic
def undo_correction(correction: Correction, *, by: User | None) -> Correction:
    take_turn()
    correction = Correction.objects.get(pk=correction.pk)
    if correction.undone_at:
        raise Problem(f"This was undone already{f', by {correction.undone_by}' if correction.undone_by else ''}.")
    correction.undone_at, correction.undone_by = timezone.now(), by
    correction.save(update_fields=["undone_at", "undone_by"])
    correction.placements.all().delete()
    restore_stories(correction)
    return correction


def restore_stories(correction: Correction) -> None:
    articles = correction.details["articles"]
    if correction.kind == Correction.Kind.JUNK:
        family = Article.objects.filter(Q(pk__in=articles) | Q(copy_of__in=articles), is_junk=True)
        restored = list(family.exclude(placements__correction__kind=correction.kind).values_list("pk", flat=True))
        Article.objects.filter(pk__in=restored).update(is_junk=False)
    take_back(correction, also=articles)
    # An older correction that was undone while this one held its articles in place can only now take effect.
    held_up = Correction.objects.filter(pk__lt=correction.pk, undone_at__gt=correction.created, entity=None)
    for older in held_up.order_by("-pk"):
        if not set(articles).isdisjoint(older.details["articles"]):
            take_back(older)
    if correction.kind == Correction.Kind.JUNK:
        # Those that had no story to return to are given one like any new arrival.
        homeless = Article.objects.filter(pk__in=restored, membership=None, is_digest=False, stage__gt=Stage.RESOLVED)
        homeless.update(stage=Stage.RESOLVED)
    if correction.kind in (Correction.Kind.HEADLINE, Correction.Kind.MOVE):
        summarise_stories(stories_of(articles).values())
