import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_offers_research"),
        ("events", "0020_lesson_credit"),
        ("reviews", "0014_sheets_as_sent"),
        ("taxonomy", "0011_starter_questions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SafetyAlert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("issuer", models.CharField(blank=True, max_length=200)),
                ("reference", models.CharField(blank=True, max_length=200)),
                (
                    "text",
                    models.TextField(
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ]
                    ),
                ),
                ("hazard", models.TextField(max_length=2000)),
                ("names", models.JSONField(blank=True, default=list)),
                ("is_watched", models.BooleanField(default=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("flagged_for_version", models.PositiveIntegerField(default=0)),
                ("added_on", models.DateField()),
                ("closed_on", models.DateField(blank=True, null=True)),
                (
                    "added_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("terms", models.ManyToManyField(blank=True, related_name="+", to="taxonomy.term")),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="action",
            name="safety_alert",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="actions",
                to="reviews.safetyalert",
            ),
        ),
        migrations.CreateModel(
            name="AlertFlag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_dismissed", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alert_flags",
                        to="events.event",
                    ),
                ),
                (
                    "safety_alert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="reviews.safetyalert",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event", "safety_alert"), name="alert_flag_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="UnitRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("instruction", models.TextField(blank=True, max_length=2000)),
                ("sent_on", models.DateField()),
                ("due_on", models.DateField()),
                (
                    "answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("done", "Done"),
                            ("under_way", "Under way"),
                            ("not_relevant", "Does not apply here"),
                        ],
                        max_length=20,
                    ),
                ),
                ("note", models.TextField(blank=True, max_length=2000)),
                ("answered_on", models.DateField(null=True)),
                ("earlier_answers", models.JSONField(default=list)),
                ("times_sent", models.PositiveIntegerField(default=0)),
                (
                    "answered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lesson",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="events.lesson",
                    ),
                ),
                (
                    "safety_alert",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="reviews.safetyalert",
                    ),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.unit"
                    ),
                ),
            ],
            options={
                "ordering": ["due_on", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("safety_alert", "unit"), name="alert_sent_once"),
                    models.UniqueConstraint(fields=("lesson", "unit"), name="lesson_sent_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("lesson__isnull", False), ("safety_alert", None)),
                            models.Q(("lesson", None), ("safety_alert__isnull", False)),
                            _connector="OR",
                        ),
                        name="request_has_one_subject",
                    ),
                ],
            },
        ),
    ]
