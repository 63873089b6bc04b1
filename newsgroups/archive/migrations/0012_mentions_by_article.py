import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0011_language_index"),
        ("entities", "0004_parents_and_lists"),
    ]

    operations = [
        migrations.AlterField(
            model_name="mention",
            name="article",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mentions",
                to="archive.article",
            ),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["article", "entity", "salience", "focus"], name="by_article"),
        ),
    ]
