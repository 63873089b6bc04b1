"""The exceptions to the address rule."""

from django.conf import settings
from django.db import models


class IntranetHost(models.Model):
    """A host that an admin allows although its address is not public."""

    name = models.CharField(max_length=260, unique=True, help_text="A host, or host:port.")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Intranet:
    """The hosts that the setting or an admin allows, looked up only once an address proves not to be public."""

    def __contains__(self, name: object) -> bool:
        return name in settings.INTRANET_HOSTS or IntranetHost.objects.filter(name=str(name)).exists()

    @staticmethod
    def snapshot() -> frozenset[str]:
        """For threads that should not open a database connection."""
        return frozenset([*settings.INTRANET_HOSTS, *IntranetHost.objects.values_list("name", flat=True)])
