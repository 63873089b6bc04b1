"""The things that texts name, and the spellings they are known by."""

from django.db import models

from entities.readings import Kind

NAME_LENGTH = 200


class Entity(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    key = models.CharField(
        max_length=NAME_LENGTH, db_index=True, help_text="Its fullest name, as spellings are matched."
    )
    full_name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Differs once it goes by a short form.")
    type = models.CharField(
        max_length=20, choices=[(kind.value, kind.value) for kind in Kind], default=Kind.OTHER.value
    )
    ticker = models.CharField(max_length=20, blank=True)
    locked = models.BooleanField(default=False, help_text="A person chose its name and type, so they stay.")
    ignored = models.BooleanField(default=False, help_text="A person does not want it shown.")
    merged_into = models.ForeignKey("self", null=True, blank=True, on_delete=models.CASCADE, related_name="absorbed")
    votes = models.JSONField(
        default=dict, blank=True, editable=False, help_text="The weight of evidence for each type."
    )
    seen = models.PositiveIntegerField(default=0, editable=False, help_text="How often a name was resolved to it.")
    stated = models.BooleanField(default=False, editable=False, help_text="Some text left no doubt about its type.")

    class Meta:
        verbose_name_plural = "entities"

    def __str__(self) -> str:
        return self.name


class Alias(models.Model):
    entity = models.ForeignKey(Entity, on_delete=models.CASCADE, related_name="aliases", db_index=False)
    key = models.CharField(
        max_length=NAME_LENGTH, db_index=True, help_text="`entities.spelling.name_key` of the spelling."
    )
    spelling = models.CharField(max_length=NAME_LENGTH)
    is_short = models.BooleanField(default=False, help_text="A short form, such as a surname, that others may share.")
    uses = models.PositiveIntegerField(default=0, editable=False, help_text="Texts that gave it beside the full name.")
    uses_alone = models.PositiveIntegerField(default=0, editable=False, help_text="Texts that gave no fuller name.")

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(fields=["entity", "key"], name="one_alias_per_key")]

    def __str__(self) -> str:
        return self.spelling


class Ruling(models.Model):
    """A person's word that a spelling means an entity. It outranks resolution, and the latest outranks the others."""

    entity = models.ForeignKey(Entity, on_delete=models.PROTECT, related_name="rulings")
    key = models.CharField(max_length=NAME_LENGTH, db_index=True)
    text = models.BigIntegerField(null=True, blank=True, help_text="The id of the one text it holds in, if not in all.")

    def __str__(self) -> str:
        return f"“{self.key}” means entity {self.entity_id}"
