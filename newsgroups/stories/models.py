"""Stories, their articles, and the runs that regrouped them."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from entities.models import Entity
from newsgroups.archive.models import Article


class Story(models.Model):
    """Its figures are derived from its articles. One that has lost them all stays, so that links to it lead on."""

    headline = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")
    first_at = models.DateTimeField(null=True)
    last_at = models.DateTimeField(null=True, db_index=True)
    articles = models.PositiveIntegerField(default=0)
    copies = models.PositiveIntegerField(default=0)
    publishers = models.PositiveIntegerField(default=0, help_text="Those that did more than reprint.")
    is_threaded = models.BooleanField(default=False, help_text="What it continues has been looked for.")

    class Meta:
        verbose_name_plural = "stories"
        indexes = [models.Index(fields=["id"], condition=Q(is_threaded=False), name="unthreaded")]

    def __str__(self) -> str:
        return str(self.headline or f"Story {self.pk}")

    def get_absolute_url(self) -> str:
        return reverse("story", args=[self.pk])


class Membership(models.Model):
    article = models.OneToOneField(Article, models.CASCADE, primary_key=True)
    story = models.ForeignKey(Story, models.PROTECT, related_name="members")
    nearest = models.BigIntegerField(null=True, help_text="The id of the member that it is most like.")
    similarity = models.FloatField(null=True)
    regroup_at = models.DateTimeField(null=True, help_text="When to look again at an article that joined on arrival.")

    class Meta:
        indexes = [models.Index(fields=["regroup_at"], condition=Q(regroup_at__isnull=False), name="provisional")]

    def __str__(self) -> str:
        return f"Article {self.article_id} in story {self.story_id}"


class StoryCompany(models.Model):
    """One of the salient companies that a story is presented by."""

    story = models.ForeignKey(Story, models.CASCADE, related_name="companies")
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="story_companies")
    rank = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return str(self.entity)


class Sequel(models.Model):
    """A story continues one of an earlier day. Stories that are linked so make a thread."""

    story = models.OneToOneField(Story, models.CASCADE, primary_key=True)
    follows = models.ForeignKey(Story, models.CASCADE, related_name="sequels")
    similarity = models.FloatField()

    def __str__(self) -> str:
        return f"Story {self.story_id} follows story {self.follows_id}"


class GoldSet(models.Model):
    """Articles that people have sorted into stories, to score a grouping against."""

    name = models.CharField(max_length=200)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class GoldLabel(models.Model):
    """It points at a stored article or, for an uploaded article that is not in the archive, holds the record."""

    gold = models.ForeignKey(GoldSet, models.CASCADE, related_name="labels")
    article = models.ForeignKey(Article, models.PROTECT, null=True, blank=True, related_name="gold_labels")
    record = models.JSONField(null=True, blank=True)
    story = models.CharField(max_length=200, blank=True, help_text="Empty if the article is not scored.")
    excluded = models.CharField(max_length=200, blank=True, help_text="Why not: partial, summary or invalid.")

    def __str__(self) -> str:
        return self.story or self.excluded


class DomainVectors(models.Model):
    """Word vectors trained on this archive. They are kept here so that every worker can reach them."""

    created = models.DateTimeField(auto_now_add=True)
    articles = models.PositiveIntegerField()
    vocabulary = models.PositiveIntegerField()
    words = models.TextField(help_text="One to a line.")
    vectors = models.BinaryField(help_text="A row of little-endian half-precision numbers for each word.")

    class Meta:
        verbose_name_plural = "domain vectors"

    def __str__(self) -> str:
        return f"{self.vocabulary:,} words from {self.articles:,} articles"


class Run(models.Model):
    """One regrouping."""

    first_day = models.DateField()
    last_day = models.DateField()
    method = models.CharField(max_length=40, default="default")
    options = models.JSONField(default=dict)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    articles = models.PositiveIntegerField()
    moved = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.method}, {self.first_day} to {self.last_day}"
