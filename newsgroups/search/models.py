"""Which articles are in the word index. The words themselves are kept as each database needs: see engines.py."""

from django.db import models

from newsgroups.archive.models import Article


class Entry(models.Model):
    """It can be rebuilt. On SQLite a trigger removes its words, and a migration that alters it must restore that."""

    key = models.BigIntegerField(primary_key=True, help_text="The article's time and id, so that keys run in time.")
    article = models.OneToOneField(Article, models.CASCADE, related_name="search_entry")

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry of article {self.article_id}"
