"""What watchlists and briefs have in common."""

from django.conf import settings
from django.db import models

NAME_LENGTH = 200


class Owned(models.Model):
    """Only its owner changes it, and only its readers see it besides. Admins are no exception."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="%(class)ss")
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="shared_%(class)ss", blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
