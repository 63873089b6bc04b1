from django.apps import AppConfig


class WikipediaConfig(AppConfig):
    name = "entities.wikipedia"
    default_auto_field = "django.db.models.BigAutoField"
