"""Pages kept from a dump or from a live wiki. All of it can be loaded again."""

import json
import zlib
from functools import cached_property
from urllib.parse import quote

from django.db import models

from entities.readings import Kind
from entities.wikipedia.titles import TITLE_LENGTH
from entities.wikipedia.wikitext import Document, Line, Link

DUMP = ""
"""The edition that dumps are loaded into. A live wiki's is its address, with the date if there is one."""


class Page(models.Model):
    class State(models.TextChoices):
        ARTICLE = "article"
        REDIRECT = "redirect"
        SECTION = "section", "Redirect to a section"
        DISAMBIGUATION = "disambiguation"
        MISSING = "missing"

    edition = models.CharField(max_length=300, blank=True)
    title = models.CharField(max_length=TITLE_LENGTH)
    key = models.CharField(max_length=TITLE_LENGTH)
    reversed_key = models.CharField(max_length=TITLE_LENGTH, help_text="Finds a title whose beginning is misspelt.")
    sorted_key = models.CharField(max_length=TITLE_LENGTH, help_text="Finds a title whose words are out of order.")
    state = models.CharField(max_length=20, choices=State)
    target = models.CharField(max_length=TITLE_LENGTH, blank=True, help_text="Where a redirect leads.")
    site = models.CharField(max_length=300, blank=True, help_text="The address of the wiki's index.php.")
    revision = models.BigIntegerField(null=True)
    revised = models.DateTimeField(null=True)
    stored = models.DateTimeField(auto_now_add=True)
    type = models.CharField(max_length=20, default=Kind.OTHER.value)
    introduction = models.TextField(blank=True)
    outlinks = models.TextField(blank=True, help_text="A line for each title that it links to.")
    packed_text = models.BinaryField(default=b"")
    packed_layout = models.BinaryField(default=b"")
    vector = models.BinaryField(null=True, help_text="The introduction's embedding, once a method has needed it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "title"], name="one_page_per_title")]
        indexes = [models.Index(fields=["edition", name]) for name in ("key", "reversed_key", "sorted_key", "target")]

    def __str__(self) -> str:
        return self.title

    @property
    def url(self) -> str:
        """The very revision that was read, since the page may have changed."""
        revision = f"&oldid={self.revision}" if self.revision else ""
        return f"{self.site}?title={quote(self.title.replace(' ', '_'))}{revision}" if self.site else ""

    @property
    def targets(self) -> list[str]:
        return self.outlinks.split("\n") if self.outlinks else []

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed_text).decode() if self.packed_text else ""

    @cached_property
    def document(self) -> Document:
        lines, links = json.loads(zlib.decompress(self.packed_layout)) if self.packed_layout else ([], [])
        return Document(self.text, [Line(*line) for line in lines], [Link(*link) for link in links])

    def pack(self, document: Document) -> None:
        self.introduction = document.introduction
        self.outlinks = "\n".join(dict.fromkeys(link.target for link in document.links))
        self.packed_text = zlib.compress(document.text.encode(), 1)
        self.packed_layout = zlib.compress(json.dumps([document.lines, document.links]).encode(), 1)


class Inlinks(models.Model):
    """How many pages link to a title, which need not have a page itself."""

    edition = models.CharField(max_length=300, blank=True)
    title = models.CharField(max_length=TITLE_LENGTH)
    pages = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "title"], name="one_count_per_title")]

    def __str__(self) -> str:
        return self.title


class Search(models.Model):
    """What a live wiki's search answered."""

    edition = models.CharField(max_length=300)
    query = models.CharField(max_length=TITLE_LENGTH)
    titles = models.JSONField()
    stored = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "query"], name="one_answer_per_query")]

    def __str__(self) -> str:
        return self.query
