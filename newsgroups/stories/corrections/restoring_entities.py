"""Takes back a correction to an entity."""

from django.db.models import Q

from entities.models import Entity, Ruling
from newsgroups.archive.resolving import follow_merges, resolve_names
from newsgroups.archive.stored import NAME_COLUMNS, name_from
from newsgroups.stories.corrections.recasting import recast
from newsgroups.stories.corrections.transfers import final, give_back, spellings_of, transfer
from newsgroups.stories.models import Correction


def restore_entity(correction: Correction, entity: Entity) -> None:
    """The correction is marked as undone already."""
    details, holder = correction.details, final(entity.pk)
    Ruling.objects.filter(pk__in=details.get("rulings", [])).delete()
    articles = [pk for done in details.get("transfers", []) for pk in give_back(done, holder)]
    holder.aliases.filter(key__in=details.get("aliases", [])).delete()
    if "new" in details and (new := Entity.objects.get(pk=details["new"])).merged_into_id is None and new != holder:
        new.aliases.filter(key__in=details["coined"]).delete()
        articles += transfer(new, holder)[1]
    if "was" in details:
        restore_fact(correction, entity)
        articles += [] if "name" in details["was"] else entity.mentions.values_list("article", flat=True)
    in_force = Correction.objects.filter(Q(entity=entity) | Q(details__new=entity.pk), undone_at=None)
    Entity.objects.filter(pk=entity.pk).update(locked=in_force.exists())
    articles += resolve_again(holder, details.get("strays", []))
    recast(articles, correction.undone_by)


def restore_fact(correction: Correction, entity: Entity) -> None:
    """If a later correction has set the same fact, it stands, and undoing that one will lead back here."""
    later = entity.corrections.filter(kind=correction.kind, pk__gt=correction.pk, undone_at=None).order_by("pk").first()
    if later:
        later.details["was"] = correction.details["was"]
        later.save(update_fields=["details"])
    else:
        Entity.objects.filter(pk=entity.pk).update(**correction.details["was"])


def resolve_again(entity: Entity, keys: list[str]) -> list[int]:
    """Mentions that came to it only through an alias have no earlier entity to go back to."""
    spellings = spellings_of(entity.mentions.all()) if keys else {}
    mentions = list(entity.mentions.filter(name__in=[name for key in keys for name in spellings.get(key, [])]))
    names = [name_from(*(getattr(mention, column) for column in NAME_COLUMNS)) for mention in mentions]
    found = resolve_names([(mention.article_id, [name]) for mention, name in zip(mentions, names, strict=True)])
    for mention, (pk,) in zip(mentions, found, strict=True):
        entity.mentions.filter(pk=mention.pk).update(entity=pk)
    follow_merges()
    return [mention.article_id for mention in mentions]
