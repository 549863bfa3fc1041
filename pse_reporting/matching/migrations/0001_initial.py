import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0001_initial"),
        ("taxonomy", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredFinder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edition", models.PositiveIntegerField()),
                ("tagger", models.BinaryField(default=b"")),
                ("taught", models.JSONField(default=list)),
                ("dictionary", models.BigIntegerField()),
                ("corrections", models.BigIntegerField()),
                ("through", models.BigIntegerField()),
                ("day", models.DateField()),
                ("stamp", models.UUIDField()),
            ],
        ),
        migrations.CreateModel(
            name="StoredRelatedness",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.UUIDField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="StoredSuggester",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.UUIDField()),
                ("data", models.BinaryField()),
                ("sources", models.TextField()),
                ("embedded_by", models.TextField(blank=True)),
                ("dimensions", models.PositiveIntegerField()),
                ("through", models.BigIntegerField()),
                ("examples", models.PositiveIntegerField()),
                ("complete", models.BooleanField()),
                ("day", models.DateField()),
                ("edition", models.PositiveIntegerField()),
                ("edition_examples", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="TermMatrix",
            fields=[
                (
                    "axis",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="taxonomy.axis",
                    ),
                ),
                ("nearest", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="TextVector",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("vector", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="reading",
                        serialize=False,
                        to="events.event",
                    ),
                ),
                ("edition", models.PositiveIntegerField(default=0)),
                ("words", models.BinaryField(default=b"")),
                ("embedded_by", models.TextField(blank=True)),
                ("vector", models.BinaryField(default=b"")),
                ("guarded_vector", models.BinaryField(default=b"")),
                ("suggestions", models.JSONField(default=list)),
                ("finder_edition", models.PositiveIntegerField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["edition", "-event"], name="matching_re_edition_d50e20_idx"),
                    models.Index(fields=["finder_edition", "-event"], name="matching_re_finder__9266c5_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="WeightSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(null=True)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("learned", "Learned from votes"),
                            ("frozen", "Frozen"),
                            ("resumed", "Learning resumed"),
                            ("reset", "Reset to equal"),
                            ("rolled_back", "Rolled back"),
                        ],
                        max_length=20,
                    ),
                ),
                ("weights", models.JSONField(default=dict)),
                ("moved", models.BooleanField(default=False)),
                ("frozen", models.BooleanField(default=False)),
                ("votes_after", models.BigIntegerField(default=0)),
                ("votes", models.PositiveIntegerField(default=0)),
                ("voters", models.PositiveIntegerField(default=0)),
                ("held_out_learned", models.FloatField(null=True)),
                ("held_out_equal", models.FloatField(null=True)),
                (
                    "officer",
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
            name="Mention",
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
                        choices=[("drug", "Drug"), ("device", "Device"), ("condition", "Condition")],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=200)),
                ("words", models.CharField(max_length=200)),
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
                ("verdict", models.BooleanField(db_index=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "name"],
                "constraints": [models.UniqueConstraint(fields=("event", "name"), name="mention_once")],
            },
        ),
        migrations.CreateModel(
            name="Neighbour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.FloatField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="neighbours",
                        to="events.event",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="events.event"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("event", "other"), name="neighbour_once")],
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("agrees", models.BooleanField()),
                ("scores", models.JSONField()),
                ("measure", models.CharField(max_length=20)),
                ("day", models.DateField()),
                ("number", models.BigIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
                (
                    "lesson",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="events.lesson"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="events.report"
                    ),
                ),
                (
                    "voter",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("voter"),
                        django.db.models.functions.comparison.Least("event", "match"),
                        django.db.models.functions.comparison.Greatest("event", "match"),
                        name="one_vote_a_pair",
                    ),
                    models.UniqueConstraint(fields=("report", "lesson"), name="one_vote_a_lesson"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("report", None), ("voter__isnull", False)),
                            models.Q(("report__isnull", False), ("voter", None)),
                            _connector="OR",
                        ),
                        name="vote_has_one_owner",
                    ),
                ],
            },
        ),
    ]
