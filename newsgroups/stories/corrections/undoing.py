"""Takes a correction back. Any older one that it had overridden holds again."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from entities.errors import Problem
from newsgroups.accounts.models import User
from newsgroups.archive.models import Article, Stage
from newsgroups.archive.turns import take_turn
from newsgroups.stories.applying import carry_out, take_back
from newsgroups.stories.catching_up import stories_of
from newsgroups.stories.corrections.restoring_entities import restore_entity
from newsgroups.stories.links import current_ids
from newsgroups.stories.models import Correction, Placement
from newsgroups.stories.planning import plan_moves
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
    if correction.entity:
        restore_entity(correction, correction.entity)
    else:
        restore_stories(correction)
    return correction


def restore_stories(correction: Correction) -> None:
    articles = correction.details["articles"]
    restored = clear_junk(articles) if correction.kind == Correction.Kind.JUNK else []
    take_back(correction, also=articles, dissolving=correction.details["made"])
    # An older correction that was undone while this one held its articles in place can only now take effect.
    held_up = Correction.objects.filter(pk__lt=correction.pk, undone_at__gt=correction.created, entity=None)
    for older in held_up.order_by("-pk"):
        if not set(articles).isdisjoint(older.details["articles"]):
            take_back(older)
    rehouse(restored)
    if correction.kind in (Correction.Kind.HEADLINE, Correction.Kind.MOVE):
        summarise_stories(stories_of(articles).values())


def clear_junk(article_ids: list[int]) -> list[int]:
    """With their reprints, except any that another correction marks."""
    family = Article.objects.filter(Q(pk__in=article_ids) | Q(copy_of__in=article_ids), is_junk=True)
    cleared = list(family.exclude(placements__correction__kind=Correction.Kind.JUNK).values_list("pk", flat=True))
    Article.objects.filter(pk__in=cleared).update(is_junk=False)
    return cleared


def rehouse(article_ids: list[int]) -> None:
    """Former junk with no story to return to joins its original, or else finds a story like any new arrival."""
    homeless = Article.objects.filter(pk__in=article_ids, membership=None, is_digest=False, stage__gt=Stage.RESOLVED)
    copies = homeless.filter(copy_of__membership__isnull=False).values_list("pk", "copy_of__membership__story")
    carry_out(plan_moves(dict(copies)))
    homeless.update(stage=Stage.RESOLVED)


def still_held_by(correction: Correction) -> Correction | None:
    """After it was undone: a later correction that keeps some of its articles from going back."""
    left = {pk: old for pk, old in correction.moves if old}
    homes, now = current_ids(set(left.values()) - set(correction.emptied)), stories_of(left)
    stuck = [pk for pk, old in left.items() if now.get(pk) != homes.get(old, old)]
    later = Placement.objects.filter(article__in=stuck[:1000], correction__gt=correction, side__isnull=False)
    return Correction.objects.filter(pk__in=later.values("correction")).order_by("-pk").first()
