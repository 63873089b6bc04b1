import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

WORDS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE search_words USING fts5(words, columnsize=0, tokenize=\"ascii tokenchars '&.^#_'\")",
        "CREATE TRIGGER search_forget AFTER DELETE ON search_entry BEGIN DELETE FROM search_words WHERE rowid = old.key; END",
    ],
    "postgresql": [
        "ALTER TABLE search_entry ADD COLUMN words tsvector",
        "CREATE INDEX search_words ON search_entry USING gin (words)",
    ],
}


def add_words(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in WORDS[editor.connection.vendor]:
        editor.execute(statement)


def drop_words(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("DROP TABLE search_words")


class Migration(migrations.Migration):
    initial = True

    dependencies = [("archive", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "key",
                    models.BigIntegerField(
                        help_text="The article's time and id, so that keys run in time.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="search_entry", to="archive.article"
                    ),
                ),
            ],
            options={"verbose_name_plural": "entries"},
        ),
        migrations.RunPython(add_words, drop_words),
    ]
