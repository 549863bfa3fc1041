import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Axis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("published", models.BooleanField(default=True)),
                ("draft", models.JSONField(blank=True, null=True)),
                ("name", models.CharField(max_length=100, unique=True)),
                ("kind", models.CharField(default="subject", max_length=20)),
                ("question", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="DictionaryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("written", models.CharField(max_length=200, unique=True)),
                ("means", models.TextField(blank=True)),
                ("kind", models.CharField(max_length=20)),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("written")],
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=250)),
                ("reason", models.CharField(blank=True, max_length=1000)),
                ("axis", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="taxonomy.axis")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("note", models.TextField(blank=True)),
                ("added", models.PositiveIntegerField()),
                ("changed", models.PositiveIntegerField()),
                ("undo", models.JSONField()),
                (
                    "curator",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("published", models.BooleanField(default=True)),
                ("draft", models.JSONField(blank=True, null=True)),
                ("code", models.CharField(max_length=100)),
                ("label", models.CharField(max_length=250)),
                ("parents", models.JSONField(default=list)),
                ("definition", models.TextField(blank=True)),
                ("synonyms", models.JSONField(default=list)),
                ("hint", models.TextField(blank=True)),
                ("solutions", models.JSONField(default=list)),
                ("retired", models.BooleanField(default=False)),
                ("replaced_by", models.CharField(blank=True, max_length=100)),
                (
                    "axis",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="terms", to="taxonomy.axis"
                    ),
                ),
                ("units", models.ManyToManyField(related_name="terms", to="accounts.unit")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Regrouping",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("description", models.TextField()),
                ("affects", models.ManyToManyField(related_name="regroupings", to="taxonomy.term")),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=250)),
                ("choices", models.JSONField(blank=True, default=list)),
                ("retired", models.BooleanField(default=False)),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="questions",
                        to="taxonomy.term",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Crosswalk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("match", models.CharField(max_length=20)),
                ("system", models.CharField(max_length=250)),
                ("target", models.CharField(max_length=250)),
                ("target_label", models.CharField(blank=True, max_length=250)),
                ("source", models.CharField(blank=True, max_length=250)),
                (
                    "term",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crosswalks",
                        to="taxonomy.term",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("axis", "code"), name="term_code"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                fields=("term", "text"),
                name="question_once",
                violation_error_message="The term already has this question.",
            ),
        ),
        migrations.AddConstraint(
            model_name="crosswalk",
            constraint=models.UniqueConstraint(fields=("term", "system", "target"), name="crosswalk_once"),
        ),
    ]
