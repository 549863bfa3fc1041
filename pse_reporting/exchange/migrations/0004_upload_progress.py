import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exchange", "0003_upload_encoding"),
    ]

    operations = [
        migrations.CreateModel(
            name="UploadProgress",
            fields=[
                (
                    "upload",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="exchange.upload",
                    ),
                ),
                ("started_at", models.DateTimeField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("checking", "Checking the rows"),
                            ("writing", "Storing the reports"),
                            ("learning", "Learning from their terms"),
                            ("reading", "Reading the reports"),
                        ],
                        default="checking",
                        max_length=20,
                    ),
                ),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.RemoveField(
            model_name="upload",
            name="progress",
        ),
    ]
