"""Articles, where they came from, and what was found in them."""

from collections.abc import Iterable
from datetime import date, timedelta
from operator import itemgetter
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Length
from django.urls import reverse
from django.utils import timezone

from entities.facts.labels import Tone
from entities.models import Entity
from entities.readings import Kind
from entities.text.headlines import bare_headline
from entities.text.language import ENGLISH
from newsgroups.archive.calendar import local_day, midnight, noon
from newsgroups.base.chunks import sized_chunks
from newsgroups.base.id_lists import id_list
from newsgroups.base.lookups import checked
from newsgroups.work import models as work_models  # noqa: F401 - Django loads them with this app.


class Publisher(models.Model):
    key = models.CharField(max_length=255, unique=True, editable=False)
    name = models.CharField(max_length=255)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Source(models.Model):
    """A feed, or one import of a file."""

    class Kind(models.TextChoices):
        FILE = "file"
        FEED = "feed"

    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=500)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Stage(models.IntegerChoices):
    """The last step that an article has finished."""

    SET_ASIDE = -1
    NEW = 0
    ANALYSED = 1
    RESOLVED = 2
    GROUPED = 3
    INDEXED = 4
    DONE = 5


def is_dated() -> Q:
    return Q(published__isnull=False) | Q(Listing.by_any(Source.Kind.FEED))


class Articles(models.QuerySet["Article"]):
    def awaiting_names(self) -> Self:
        """Those whose names another version found, and that are to be read again."""
        return self.filter(analysis__names_version="", stage__gte=Stage.RESOLVED)

    def at(self, stage: Stage) -> Self:
        return self.filter(stage=stage)

    def batch(self, most: int, characters: int) -> list[int]:
        """The ids of the first few: as many as fit both limits, and at least one."""
        sizes = self.values_list("pk", Length("text"))[:most].iterator(chunk_size=64)
        return [pk for pk, _ in next(sized_chunks(sizes, itemgetter(1), characters), [])]

    def among(self, ids: Iterable[int], condition: Q) -> Self:
        """For a stretch of time and thousands of ids. Passing over `by_time` is quicker than looking up each row."""
        return self.filter(checked(Q(pk__in=id_list(ids)) & condition))

    def dated(self) -> Self:
        """Articles with a usable time: a publication date, or the time at which a feed brought them."""
        return self.filter(is_dated())

    def on_days(self, first: date, last: date) -> Self:
        """In the current time zone. A date without a time is on that day in every zone."""
        start, end = midnight(first), midnight(last + timedelta(days=1))
        timed = Q(date_only=False, shown_at__gte=start, shown_at__lt=end)
        dated = Q(date_only=True, shown_at__range=(noon(first), noon(last)))
        # The plain range lets the database use its index.
        return self.filter(timed | dated, shown_at__range=(min(start, noon(first)), max(end, noon(last))))


class Article(models.Model):
    own_id = models.CharField("id in its file", max_length=500, blank=True)
    publisher = models.ForeignKey(Publisher, models.PROTECT, null=True, blank=True, db_index=False)
    published = models.DateTimeField(null=True, blank=True)
    date_only = models.BooleanField(default=False, help_text="The source gave a day but no time.")
    first_seen = models.DateTimeField(default=timezone.now)
    shown_at = models.DateTimeField(help_text="When it was published or, if that is unknown, first seen.")
    url_key = models.BigIntegerField(null=True, editable=False, db_index=True)

    stage = models.SmallIntegerField(choices=Stage, default=Stage.NEW)
    claim = models.CharField(max_length=32, blank=True, help_text="The lease of the worker that is analysing it.")
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=500, blank=True, help_text="Why it was set aside.")

    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="copies", db_index=False)
    language = models.CharField(max_length=2, blank=True, help_text="Its ISO 639-1 code. Blank until it is analysed.")
    is_round_up = models.BooleanField(default=False)
    is_junk = models.BooleanField(default=False, help_text="A person marked it as no news. It is in no story or list.")

    # The long columns come last, so that SQLite need not read past them to reach the others.
    title = models.TextField(blank=True)
    url = models.TextField(blank=True)
    lead = models.TextField(blank=True)
    text = models.TextField(blank=True)

    objects = Articles.as_manager()

    class Meta:
        indexes = [
            # Answers a day's ranking without touching the table.
            models.Index(
                fields=["shown_at", "id", "date_only", "publisher", "copy_of", "is_round_up", "published"],
                name="by_time",
            ),
            models.Index(fields=["shown_at"], condition=Q(date_only=True), name="date_only_by_time"),
            models.Index(fields=["shown_at"], condition=Q(date_only=False), name="timed_by_time"),
            models.Index(fields=["publisher", "shown_at"], name="by_publisher"),
            models.Index(fields=["language", "shown_at"], name="by_language"),
            models.Index(fields=["stage", "id"], name="by_stage"),
            # Partial, or SQLite would take it as a way to find the originals, which are nearly all the rows.
            models.Index(fields=["copy_of"], condition=Q(copy_of__isnull=False), name="copies"),
            models.Index(fields=["id"], condition=Q(is_junk=True), name="junk"),
        ]

    def __str__(self) -> str:
        return self.headline

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.pk])

    @property
    def headline(self) -> str:
        return bare_headline(self.title) or self.title or self.lead or "(untitled)"

    @property
    def standfirst(self) -> str:
        """The lead, unless it already serves as the headline."""
        return self.lead if self.lead != self.headline else ""

    @property
    def is_english(self) -> bool:
        return self.language in ("", ENGLISH)

    @property
    def public_id(self) -> str:
        return self.own_id or f"ng-{self.pk}"

    @property
    def day(self) -> date:
        return local_day(self.shown_at, self.date_only)

    @property
    def published_iso(self) -> str | None:
        if self.published is None:
            return None
        return (self.day if self.date_only else timezone.localtime(self.published)).isoformat()


class Listing(models.Model):
    """A source carried an article. Many sources can carry the same one."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="listings", db_index=False)
    article = models.ForeignKey(Article, models.CASCADE, related_name="listings")
    version = models.UUIDField(null=True, help_text="The key of the version that a feed gave last.")
    is_summary = models.BooleanField(null=True, help_text="Whether that version was only a summary.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "article"], name="listed_once")]

    def __str__(self) -> str:
        return f"Article {self.article_id} in source {self.source_id}"

    @classmethod
    def by_any(cls, kind: Source.Kind) -> Exists:
        """A condition on rows whose key is an article's: a source of this kind carried it."""
        return Exists(cls.objects.filter(article=OuterRef("pk"), source__kind=kind))


class Analysis(models.Model):
    """What the models made of an article's current text. It can be rebuilt."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    names_version = models.CharField(
        max_length=64, db_index=True, help_text="What found its sentences and names. Blank while it waits to be reread."
    )
    profile_version = models.CharField(max_length=64, db_index=True, help_text="What made its profile for grouping.")
    profile = models.BinaryField()
    sentences = models.JSONField()
    facts = models.JSONField(null=True, help_text="What happened, if the article is in a language that is read.")
    unresolved = models.JSONField(null=True, help_text="Its names, until they are resolved into mentions.")

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of article {self.article_id}"


class ArticleScores(models.Model):
    """The figures among an article's facts, in columns, so that a query can order by them."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="scores")
    importance = models.FloatField(help_text="0 is routine, 1 is real news, and 2 is among the day's main stories.")
    teaser = models.FloatField(help_text="The probability that the headline does not state the news.")
    dollars = models.FloatField(help_text="Its largest sum of money, at rough rates. 0 if it states none.")

    class Meta:
        verbose_name_plural = "article scores"

    def __str__(self) -> str:
        return f"Scores of article {self.article_id}"


class Mention(models.Model):
    """An entity's appearance in one article, under the spelling and type that it has there."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="mentions", db_index=False)
    entity = models.ForeignKey(Entity, models.PROTECT, related_name="mentions", db_index=False)
    shown_at = models.DateTimeField(help_text="The article's, so that one index finds an entity's latest news.")
    salience = models.FloatField()
    focus = models.FloatField()
    type = models.CharField(max_length=16, choices=[(kind.value, kind.value) for kind in Kind])
    evidence = models.PositiveSmallIntegerField(help_text="How well the article shows its type.")
    name = models.TextField()
    short_forms = models.JSONField()
    listings = models.TextField(blank=True, help_text="The symbols that the article gives it, one on each line.")
    company = models.TextField(blank=True, db_default="", help_text="Its id in the company directory.")
    tone = models.CharField(max_length=8, choices=[(tone.value, tone.value) for tone in Tone], db_default="neutral")
    spans = models.JSONField(help_text="Offsets into the title, a newline and the text.")

    class Meta:
        indexes = [
            models.Index(fields=["entity", "shown_at", "salience", "focus", "article"], name="by_entity"),
            models.Index(fields=["article", "entity", "salience", "focus"], name="by_article"),
        ]

    def __str__(self) -> str:
        return self.name


class Relinked(models.Model):
    """An article whose entities or story's facts have changed, until its part of the story's summary is made again."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Article {self.article_id}"


class Fingerprint(models.Model):
    """Articles that share one may be reprints of each other."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="fingerprints")
    value = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return str(self.value)
