"""Finds the articles that match a query.

Every term can list its newest articles, and say which of some given articles it matches. Terms that must all hold are
answered by listing the rarest and checking the rest, so the cost follows the answer's size and not the archive's.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import Q

from entities.linking.parents import units_in_news
from entities.models import Entity
from newsgroups.archive.calendar import FIRST_DAY, LAST_DAY, local_day, noon
from newsgroups.archive.languages import archive_languages
from newsgroups.archive.models import Article, Listing, Mention
from newsgroups.archive.periods import Period
from newsgroups.base.chunks import chunks
from newsgroups.base.id_lists import id_list
from newsgroups.base.lookups import checked
from newsgroups.search.about import is_about, ordered_together
from newsgroups.search.engines import engine
from newsgroups.search.inflections import inflected
from newsgroups.search.keys import LAST_ID, article_of, key_of
from newsgroups.search.names import find_entity, find_publishers, find_sources
from newsgroups.search.parser import Query
from newsgroups.search.terms import All, Days, Either, InStory, Is, Named, Not, Term, is_text, leaves
from newsgroups.stories.listing.reports import IS_DATED, IS_GROUPED, IS_REPORT
from newsgroups.stories.listing.tags import VALUES as TAG_VALUES
from newsgroups.stories.listing.tags import is_tagged
from newsgroups.stories.models import ArticleTag, Membership

ENTITY_FIELDS = ("entity", "mentions")
KIND_CONDITIONS = {"report": IS_REPORT, "reprint": ~Q(copy_of=None), "undated": ~IS_DATED, "grouped": IS_GROUPED}
WIDENING, PATIENCE = 4, 3
SECOND = timedelta(seconds=1)
ZONES = timedelta(hours=27)
"""How far from its noon in UTC a day can reach in some time zone."""


class Finder:
    """One query over one stretch of time: from `since` up to but not including `until`."""

    def __init__(self, query: Query, since: datetime | None = None, until: datetime | None = None) -> None:
        self.query = query
        days = [part for part in query.term.parts if isinstance(part, Days)]
        bounds = [(noon(each.first) - ZONES, noon(each.last) + ZONES) for each in days]
        bounds += [(part.bounds[0], part.bounds[1] + SECOND) for part in query.term.parts if isinstance(part, Period)]
        self.since = max([since or noon(FIRST_DAY), *(start for start, _ in bounds)])
        self.until = min([until or noon(LAST_DAY), *(end for _, end in bounds)])

    @cached_property
    def entities(self) -> dict[str, Entity | None]:
        return {name: find_entity(name) for name in self.names(*ENTITY_FIELDS)}

    @cached_property
    def units(self) -> dict[int, list[Entity]]:
        """Of each entity that the query names, whether or not it includes them."""
        return units_in_news([entity for entity in self.entities.values() if entity])

    def with_units(self, entity: Entity) -> list[Entity]:
        return [entity, *(self.units[entity.pk] if self.query.units else ())]

    @cached_property
    def publishers(self) -> dict[str, list[int]]:
        return {name: find_publishers(name) for name in self.names("publisher")}

    @cached_property
    def folders(self) -> dict[str, list[int]]:
        """The sources in each."""
        return {name: find_sources(name) for name in self.names("folder")}

    @cached_property
    def languages(self) -> list[str]:
        return archive_languages()

    @cached_property
    def junk(self) -> set[int]:
        return set(Article.objects.filter(is_junk=True).values_list("pk", flat=True))

    @cached_property
    def needed_facts(self) -> list[Named]:
        """The types and sectors that every match must have."""
        named = dict.fromkeys(part for part in self.query.term.parts if isinstance(part, Named))
        return [part for part in named if part.field in ("type", "sector")]

    @property
    def subjects(self) -> list[Entity]:
        """The entities that are asked for, with their units."""
        return [each for entity in self.asked_for for each in self.with_units(entity)]

    @property
    def asked_for(self) -> list[Entity]:
        """The entities that are asked for, as opposed to ruled out."""
        wanted = [term for term, is_wanted in leaves(self.query.term) if is_wanted and isinstance(term, Named)]
        return [entity for term in wanted if term.field in ENTITY_FIELDS and (entity := self.entities[term.name])]

    @property
    def unknown(self) -> list[Named]:
        """The filters that name nothing in the archive, and so match nothing."""
        known: dict[str, Any] = {"publisher": self.publishers, "folder": self.folders}
        known |= {field: {name: name in values for name in self.names(field)} for field, values in TAG_VALUES.items()}
        named = dict.fromkeys(term for term, _ in leaves(self.query.term) if isinstance(term, Named))
        return [term for term in named if not known.get(term.field, self.entities)[term.name]]

    def names(self, *fields: str) -> set[str]:
        return {term.name for term, _ in leaves(self.query.term) if isinstance(term, Named) and term.field in fields}

    def articles(self, limit: int) -> list[int]:
        """The newest first."""
        return list(map(article_of, self.newest_of_all(self.query.term, limit))) if self.query else []

    def first_articles(self, limit: int, enough: int, term: All | None = None) -> tuple[list[int], bool]:
        """The same, and whether they are all that match. After a few rounds it makes do with `enough`.

        Two common terms that seldom meet would otherwise have the whole archive read while someone waits.
        """
        rounds = self.rounds(term or self.query.term, limit + 1) if self.query else ()
        for number, (keys, is_final) in enumerate(rounds, 1):
            if is_final or (number >= PATIENCE and len(keys) >= enough):
                return list(map(article_of, keys[:limit])), is_final and len(keys) <= limit
        return [], True

    def matching(self, ids: Iterable[int]) -> set[int]:
        return {pk for some in chunks(ids) if self.query for pk in self.among(self.query.term, self.shown(some))}

    def shown(self, ids: Collection[int]) -> set[int]:
        rows = Article.objects.filter(pk__in=ids, is_junk=False).values_list("pk", "shown_at")
        # Given a range of times, a planner may read the whole of it rather than look up the ids.
        return {pk for pk, moment in rows if self.since <= moment < self.until}

    def shown_by_key(self, keys: Collection[int]) -> set[int]:
        """A key tells the second, so only an article at the very edge of the time range needs reading."""
        low, high = key_of(self.since, LAST_ID), key_of(self.until, 0)
        inside = {article_of(key) for key in keys if low < key < high} - self.junk
        return inside | self.shown([article_of(key) for key in keys if not low < key < high])

    def newest(self, term: Term, limit: int) -> list[int]:
        """Keys, in descending order and perhaps repeated. There are fewer than `limit` only if there are no more."""
        if is_text(term):
            return engine().newest(
                inflected(term, self.languages), key_of(self.since, 0), key_of(self.until, LAST_ID), limit
            )
        if isinstance(term, Either):
            return sorted((key for part in term.parts for key in self.newest(part, limit)), reverse=True)[:limit]
        if isinstance(term, All | Not):
            return self.newest_of_all(term if isinstance(term, All) else All((term,)), limit)
        if isinstance(term, Named) and (batches := ordered_together(self.entities_of(term))):
            lists = (self.newest_rows(term, (Mention, self.about(term, ids), "article_id"), limit) for ids in batches)
            return sorted(chain(*lists), reverse=True)[:limit]
        return self.newest_rows(term, (Article, Q(), "id") if isinstance(term, Days) else self.filter(term), limit)

    def newest_rows(self, term: Term, source: tuple[Any, Q, str], limit: int) -> list[int]:
        model, condition, column = source
        rows: Any = Article.objects.on_days(term.first, term.last) if isinstance(term, Days) else model.objects
        time = "article__shown_at" if model in (Listing, Membership) else "shown_at"
        rows = rows.filter(condition, **{f"{time}__gte": self.since, f"{time}__lt": self.until})
        newest = rows.order_by(f"-{time}", f"-{column}").values_list(time, column)[:limit]
        return [key_of(moment, pk) for moment, pk in newest]

    def newest_of_all(self, term: All, limit: int) -> list[int]:
        *_, (keys, _) = self.rounds(term, limit)
        return keys

    def rounds(self, term: All, limit: int) -> Iterator[tuple[list[int], bool]]:
        """The matching keys so far, and whether they are final. Each round reaches further back."""
        parts = with_text_joined(term)
        leaders: list[Term] = [part for part in parts if not isinstance(part, Not | Days | Period | Is)]
        # The list of a type or a sector that the whole query needs holds the other too, so one of the two will do.
        facts = [part for part in self.needed_facts if part in leaders]
        leaders = [part for part in leaders if part not in facts[1:]]
        size = limit + limit // 8 + 10
        lists = {part: self.newest(part, size) for part in leaders or [Days(FIRST_DAY, LAST_DAY)]}
        leader = min(lists, key=lambda part: (len(lists[part]), lists[part][-1:]))
        rest, keys = All(tuple(part for part in parts if part != leader)), lists[leader]
        checked, kept = set[int](), set[int]()
        while True:
            for some in chunks(key for key in keys if key not in checked):
                kept |= self.among(rest, self.shown_by_key(some))
                checked.update(some)
                if len(kept) >= limit:
                    break
            is_final = len(kept) >= limit or len(keys) < size
            yield [key for key in dict.fromkeys(keys) if article_of(key) in kept][:limit], is_final
            if is_final:
                return
            size *= WIDENING
            keys = self.newest(leader, size)

    def among(self, term: Term, ids: set[int]) -> set[int]:
        if not ids:
            return ids
        if is_text(term):
            return set(map(article_of, engine().among(inflected(term, self.languages), ids)))
        if isinstance(term, Not):
            return ids - self.among(term.part, ids)
        if isinstance(term, Either):
            return {pk for part in term.parts for pk in self.among(part, ids)}
        if isinstance(term, All):
            for part in with_text_joined(term):
                ids = self.among(part, ids)
            return ids
        if isinstance(term, Days):
            times = Article.objects.filter(pk__in=ids).values_list("pk", "shown_at", "date_only")
            return {pk for pk, moment, date_only in times if term.first <= local_day(moment, date_only) <= term.last}
        model, condition, column = self.filter(term)
        rows = model.objects.filter(checked(condition), **{f"{column}__in": id_list(ids)})
        return set(rows.values_list(column, flat=True))

    def filter(self, term: Term) -> tuple[Any, Q, str]:
        """A filter as a model, a condition on it, and its column that holds the article's id."""
        if isinstance(term, Period):
            return Article, term.condition, "id"
        if isinstance(term, Is):
            return Article, KIND_CONDITIONS[term.kind], "id"
        if isinstance(term, InStory):
            return Membership, Q(story=term.story), "article_id"
        assert isinstance(term, Named)
        if term.field == "publisher":
            return Article, Q(publisher__in=self.publishers[term.name]), "id"
        if term.field == "language":
            return Article, Q(language=term.name), "id"
        if term.field in TAG_VALUES:
            return ArticleTag, self.tagged(term), "article_id"
        if term.field == "folder":
            return Listing, Q(source__in=self.folders[term.name]), "article_id"
        return Mention, self.about(term, [each.pk for each in self.entities_of(term)]), "article_id"

    def tagged(self, term: Named) -> Q:
        """A type or a sector that the whole query needs is checked in the same statement, which lists far fewer."""
        others = [(f"story__{part.field}", part.name) for part in self.needed_facts if part != term]
        return Q(is_tagged(f"{term.field}:{term.name}", [each.pk for each in self.subjects]), *others)

    def entities_of(self, term: Named) -> list[Entity]:
        entity = self.entities[term.name] if term.field in ENTITY_FIELDS else None
        return self.with_units(entity) if entity else []

    def about(self, term: Named, entity_ids: list[int]) -> Q:
        return is_about(entity_ids, self.query.passing or term.field == "mentions")


def with_text_joined(term: All) -> list[Term]:
    """Its parts, with all that the word index can answer as one, which comes last."""
    text = All(tuple(part for part in term.parts if is_text(part.part if isinstance(part, Not) else part)))
    return [*(part for part in term.parts if part not in text.parts), text] if is_text(text) else list(term.parts)


def matching_articles(query: Query, article_ids: Iterable[int]) -> set[int]:
    """Which of these articles match. Words are found only in those that have reached Stage.INDEXED."""
    return Finder(query).matching(article_ids)
