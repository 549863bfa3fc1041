import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matching", "0004_suggester_data_last"),
    ]

    operations = [
        migrations.CreateModel(
            name="Library",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("source", models.CharField(blank=True, max_length=1000)),
                ("terms_of_use", models.CharField(blank=True, max_length=1000)),
                ("edition", models.PositiveIntegerField(default=0)),
                ("loaded_on", models.DateField(null=True)),
                ("case_count", models.PositiveIntegerField(default=0)),
                ("read_with", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "verbose_name_plural": "libraries",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="OutsideCase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("added_in", models.PositiveIntegerField()),
                ("dropped_in", models.PositiveIntegerField(null=True)),
                ("digest", models.CharField(max_length=64)),
                ("read_with", models.CharField(blank=True, max_length=200)),
                ("reference", models.CharField(max_length=200)),
                ("year", models.PositiveSmallIntegerField(null=True)),
                ("harm", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("what_happened", models.TextField(blank=True)),
                ("what_was_done", models.TextField(blank=True)),
                ("what_helped", models.TextField(blank=True)),
                ("link", models.CharField(blank=True, max_length=2048)),
                ("credit", models.TextField(blank=True)),
                ("actions", models.JSONField(default=list)),
                ("categories", models.JSONField(default=list)),
                ("term_ids", models.JSONField(default=list)),
                ("suggestions", models.JSONField(default=list)),
                ("words", models.BinaryField(default=b"")),
                ("vector", models.BinaryField(default=b"")),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="matching.library",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
