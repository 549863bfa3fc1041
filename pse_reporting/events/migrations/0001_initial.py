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
        ("taxonomy", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("published", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="FinishedVisit",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Tombstone",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("stamp", models.UUIDField()),
                ("event_ids", models.JSONField(default=list)),
                ("derived", models.BooleanField(default=False)),
                ("erases", models.BooleanField(db_index=True, default=False)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to="events.batch"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "occurred_on",
                    models.DateField(
                        blank=True, null=True, validators=[pse_reporting.events.models.validate_past]
                    ),
                ),
                ("occurred_at", models.TimeField(blank=True, null=True)),
                ("approximate", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("incident", "Incident"),
                            ("near_miss", "Near miss"),
                            ("unsafe_condition", "Unsafe condition"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "affected",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("patient", "A patient"),
                            ("staff", "Staff"),
                            ("visitor", "A visitor"),
                            ("nobody", "Nobody"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "harm",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("none", "No harm"),
                            ("mild", "Mild harm"),
                            ("moderate", "Moderate harm"),
                            ("severe", "Severe harm"),
                            ("death", "Death"),
                            ("unknown", "Harm not known"),
                        ],
                        max_length=20,
                    ),
                ),
                ("harm_scale", models.CharField(default="ahrq-1.2", max_length=20)),
                ("officers_only", models.BooleanField(default=False)),
                ("filed_on", models.DateField(blank=True, null=True)),
                ("reference", models.CharField(max_length=200, unique=True)),
                (
                    "harm_graded_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("reporter", "the reporter"),
                            ("reviewer", "a reviewer"),
                            ("import", "an import"),
                            ("unit", "the unit"),
                        ],
                        max_length=20,
                    ),
                ),
                ("was_graded_serious", models.BooleanField(default=False)),
                (
                    "day",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.functions.comparison.Coalesce("occurred_on", "filed_on"),
                        output_field=models.DateField(null=True),
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("with_manager", "With a manager"),
                            ("in_review", "In review"),
                            ("closed", "Closed"),
                        ],
                        default="new",
                        max_length=20,
                    ),
                ),
                ("priority", models.PositiveSmallIntegerField(default=0)),
                ("flagged_words", models.JSONField(default=list)),
                ("has_reply", models.BooleanField(default=False)),
                (
                    "actual_severity",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("minor", "Minor"),
                            ("moderate", "Moderate"),
                            ("major", "Major"),
                            ("catastrophic", "Catastrophic"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "potential_severity",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("minor", "Minor"),
                            ("moderate", "Moderate"),
                            ("major", "Major"),
                            ("catastrophic", "Catastrophic"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "likelihood",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("remote", "Remote"),
                            ("uncommon", "Uncommon"),
                            ("occasional", "Occasional"),
                            ("frequent", "Frequent"),
                        ],
                        max_length=20,
                    ),
                ),
                ("triaged_on", models.DateField(null=True)),
                ("closed_on", models.DateField(null=True)),
                ("set_aside", models.CharField(blank=True, max_length=500, verbose_name="set aside because")),
                ("legal_hold", models.CharField(blank=True, max_length=500)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "assignee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="events.batch",
                    ),
                ),
                (
                    "duplicate_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duplicates",
                        to="events.event",
                        verbose_name="another report of",
                    ),
                ),
                (
                    "excluded",
                    models.ManyToManyField(
                        related_name="excluded_from", to=settings.AUTH_USER_MODEL, verbose_name="kept from"
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="accounts.unit"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Annotation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("reporter", "the reporter"),
                            ("reviewer", "a reviewer"),
                            ("import", "an import"),
                            ("unit", "the unit"),
                        ],
                        max_length=20,
                    ),
                ),
                ("added_at", models.DateTimeField(null=True)),
                ("removed_at", models.DateTimeField(null=True)),
                (
                    "added_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "removed_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("term", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="taxonomy.term")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotations",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Lesson",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "what_happened",
                    models.TextField(
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ]
                    ),
                ),
                (
                    "what_helped",
                    models.TextField(
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ]
                    ),
                ),
                ("links", models.JSONField(blank=True, default=list)),
                ("published_on", models.DateField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("events", models.ManyToManyField(related_name="lessons", to="events.event")),
                ("terms", models.ManyToManyField(related_name="lessons", to="taxonomy.term")),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="LessonVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("saved_at", models.DateTimeField(auto_now_add=True)),
                ("title", models.TextField()),
                ("what_happened", models.TextField()),
                ("what_helped", models.TextField()),
                ("links", models.JSONField()),
                ("published", models.BooleanField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "lesson",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="events.lesson",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="events.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "occurred_on",
                    models.DateField(
                        blank=True, null=True, validators=[pse_reporting.events.models.validate_past]
                    ),
                ),
                ("occurred_at", models.TimeField(blank=True, null=True)),
                ("approximate", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("incident", "Incident"),
                            ("near_miss", "Near miss"),
                            ("unsafe_condition", "Unsafe condition"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "affected",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("patient", "A patient"),
                            ("staff", "Staff"),
                            ("visitor", "A visitor"),
                            ("nobody", "Nobody"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "harm",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("none", "No harm"),
                            ("mild", "Mild harm"),
                            ("moderate", "Moderate harm"),
                            ("severe", "Severe harm"),
                            ("death", "Death"),
                            ("unknown", "Harm not known"),
                        ],
                        max_length=20,
                    ),
                ),
                ("harm_scale", models.CharField(default="ahrq-1.2", max_length=20)),
                ("officers_only", models.BooleanField(default=False)),
                ("filed_on", models.DateField(blank=True, null=True)),
                (
                    "narrative",
                    models.TextField(
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ]
                    ),
                ),
                (
                    "immediate_action",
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
                    "prevention",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.MaxLengthValidator(
                                50000, "Shorten this to 50,000 characters. It has %(show_value)d."
                            )
                        ],
                    ),
                ),
                ("patient_reference", models.CharField(blank=True, max_length=200)),
                (
                    "identity",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("named", "Named"),
                            ("confidential", "Confidential"),
                            ("anonymous", "Anonymous"),
                        ],
                        max_length=20,
                    ),
                ),
                ("filed_at", models.DateTimeField(blank=True, null=True)),
                ("receipt_digest", models.CharField(blank=True, max_length=64, null=True, unique=True)),
                ("other_columns", models.JSONField(blank=True, default=dict)),
                ("later_actions", models.TextField(blank=True)),
                ("lesson", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="events.event"
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="accounts.unit"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("update", "Message to the reporter"),
                            ("question", "Question to the reporter"),
                            ("regraded", "The harm was graded differently"),
                            ("outcome", "What changed"),
                            ("from_reporter", "From the reporter"),
                        ],
                        max_length=20,
                    ),
                ),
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
                ("day", models.DateField()),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="events.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content_type", models.CharField(max_length=50)),
                ("data", models.BinaryField()),
                (
                    "added_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="events.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.TextField()),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="taxonomy.question",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="events.report",
                    ),
                ),
            ],
            options={
                "ordering": ["question_id"],
            },
        ),
        migrations.CreateModel(
            name="Reporter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "report",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reporter",
                        to="events.report",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["day", "id"], name="events_even_day_428bfa_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["status", "-priority", "filed_on"], name="events_even_status_15f962_idx"
            ),
        ),
    ]
