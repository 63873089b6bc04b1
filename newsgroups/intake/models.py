"""What has come in."""

from django.db import models

from newsgroups.archive.models import Article


class Seen(models.Model):
    """One version of an article that was taken in. It outlives the article, so a deleted one does not come back."""

    key = models.UUIDField(primary_key=True)
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="versions")

    def __str__(self) -> str:
        return str(self.key)
