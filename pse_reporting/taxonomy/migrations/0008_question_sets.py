"""Sets and groups of questions, and what a question needs to belong to them."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("taxonomy", "0007_outdated_regroupings"),
    ]

    operations = [
        migrations.CreateModel(
            name="QuestionGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("link_id", models.CharField(max_length=255)),
                ("title", models.CharField(blank=True, max_length=500)),
                ("applies", models.JSONField(blank=True, default=dict)),
                ("position", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="QuestionSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100, unique=True)),
                ("name", models.CharField(max_length=250)),
                ("description", models.TextField(blank=True)),
                ("url", models.CharField(blank=True, max_length=500)),
                ("applies", models.JSONField(blank=True, default=dict)),
                ("on_request", models.BooleanField(default=False)),
                ("retired", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="question",
            name="question_once",
        ),
        migrations.AddField(
            model_name="question",
            name="applies",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="question",
            name="asked_of",
            field=models.CharField(default="reporter", max_length=20),
        ),
        migrations.AddField(
            model_name="question",
            name="choice_codes",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="question",
            name="help",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="question",
            name="link_id",
            field=models.CharField(default="", max_length=255),
        ),
        migrations.AddField(
            model_name="question",
            name="position",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="question",
            name="prefill",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="question",
            name="replaced",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="question",
            name="required",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="question",
            name="since_version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="question",
            name="type",
            field=models.CharField(default="text", max_length=20),
        ),
        migrations.AddField(
            model_name="question",
            name="unit",
            field=models.CharField(blank=True, max_length=50),
        ),
        migrations.AddField(
            model_name="question",
            name="whole_number",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="question",
            name="term",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="questions",
                to="taxonomy.term",
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="text",
            field=models.CharField(max_length=500),
        ),
        migrations.AddField(
            model_name="question",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="questions",
                to="taxonomy.questiongroup",
            ),
        ),
        migrations.AddField(
            model_name="questiongroup",
            name="question_set",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="groups", to="taxonomy.questionset"
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="question_set",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="questions",
                to="taxonomy.questionset",
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced", False)),
                fields=("question_set", "link_id"),
                name="question_link_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="questiongroup",
            constraint=models.UniqueConstraint(fields=("question_set", "link_id"), name="group_link_once"),
        ),
    ]
