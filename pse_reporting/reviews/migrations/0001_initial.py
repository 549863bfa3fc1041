import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

import pse_reporting.events.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("events", "0001_initial"),
        ("taxonomy", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pasted",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                ("day", models.DateField(blank=True, null=True)),
                ("is_read", models.BooleanField(db_index=True, default=False)),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("day"), nulls_last=True), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="alert",
                        serialize=False,
                        to="events.event",
                    ),
                ),
                ("deputy_at", models.DateTimeField(null=True)),
                (
                    "acknowledged_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DeadlineRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("triage", "First look: met when the event is no longer new"),
                            ("close", "Closing: met when the event is closed"),
                            ("disclosure", "Disclosure to the patient"),
                            ("outside", "A report to an outside body or the board"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "least_harm",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("none", "No harm"),
                            ("mild", "Mild harm"),
                            ("moderate", "Moderate harm"),
                            ("severe", "Severe harm"),
                            ("death", "Death"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "days",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(1000)]
                    ),
                ),
                ("working_days", models.BooleanField(default=False)),
                ("active", models.BooleanField(default=True)),
                ("terms", models.ManyToManyField(blank=True, to="taxonomy.term")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="DraftStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("words", models.TextField()),
                ("text", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("activity", "Activity"), ("observation", "Observation")], max_length=20
                    ),
                ),
                (
                    "assertion",
                    models.CharField(
                        choices=[
                            ("affirmed", "Affirmed"),
                            ("negated", "Negated"),
                            ("historical", "Historical"),
                            ("hypothetical", "Hypothetical"),
                        ],
                        max_length=20,
                    ),
                ),
                ("relation", models.JSONField()),
                ("about", models.JSONField()),
                ("day", models.DateField(null=True)),
                ("clock", models.TimeField(null=True)),
                ("sorts_at", models.TimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="reviews.account",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("huddle", "Huddle"),
                            ("after_action", "After-action review"),
                            ("root_cause", "Root cause analysis"),
                            ("thematic", "Thematic review"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "team",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                (
                    "findings",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                ("started_on", models.DateField()),
                ("signed_off_on", models.DateField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("events", models.ManyToManyField(related_name="reviews", to="events.event")),
                (
                    "factors",
                    models.ManyToManyField(
                        blank=True, to="taxonomy.term", verbose_name="contributing factors"
                    ),
                ),
                (
                    "lead",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "signed_off_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=300, verbose_name="action")),
                ("due_on", models.DateField(verbose_name="due")),
                (
                    "strength",
                    models.PositiveSmallIntegerField(
                        choices=[(3, "Stronger"), (2, "Intermediate"), (1, "Weaker")]
                    ),
                ),
                (
                    "measure",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                ("decided_on", models.DateField()),
                (
                    "done_on",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[pse_reporting.events.models.validate_past],
                        verbose_name="done",
                    ),
                ),
                (
                    "evidence",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                ("dropped", models.BooleanField(default=False)),
                ("check_on", models.DateField(blank=True, null=True, verbose_name="check due")),
                ("checked_on", models.DateField(blank=True, null=True, verbose_name="checked")),
                (
                    "check_result",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                ("verdict", models.CharField(default="too_early", max_length=20)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="owned_actions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "terms",
                    models.ManyToManyField(blank=True, to="taxonomy.term", verbose_name="should prevent"),
                ),
                ("units", models.ManyToManyField(blank=True, to="accounts.unit")),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="reviews.review",
                    ),
                ),
            ],
            options={
                "ordering": ["due_on", "pk"],
            },
        ),
        migrations.AddField(
            model_name="account",
            name="review",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="accounts", to="reviews.review"
            ),
        ),
        migrations.CreateModel(
            name="SavedFilter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("query", models.CharField(blank=True, max_length=2000)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_filters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="TimelineEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(blank=True, null=True)),
                ("clock", models.TimeField(blank=True, null=True)),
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
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("activity", "Activity"), ("observation", "Observation")],
                        max_length=20,
                    ),
                ),
                ("step_number", models.BigIntegerField(blank=True, null=True)),
                ("sorts_at", models.TimeField(blank=True, null=True)),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="timeline",
                        to="reviews.review",
                    ),
                ),
            ],
            options={
                "ordering": [
                    models.OrderBy(models.F("day"), nulls_last=True),
                    models.OrderBy(
                        django.db.models.functions.comparison.Coalesce("clock", "sorts_at"), nulls_last=True
                    ),
                    models.OrderBy(models.F("step_number"), nulls_last=True),
                    "pk",
                ],
            },
        ),
        migrations.CreateModel(
            name="Deadline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_on", models.DateField()),
                (
                    "done_on",
                    models.DateField(
                        blank=True, null=True, validators=[pse_reporting.events.models.validate_past]
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deadlines",
                        to="events.event",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="reviews.deadlinerule"),
                ),
            ],
            options={
                "ordering": ["due_on", "pk"],
                "indexes": [
                    models.Index(fields=["done_on", "due_on"], name="reviews_dea_done_on_364dd7_idx")
                ],
                "constraints": [models.UniqueConstraint(fields=("event", "rule"), name="deadline_once")],
            },
        ),
    ]
