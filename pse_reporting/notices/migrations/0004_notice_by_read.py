from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notices", "0003_mailed_text")]

    operations = [
        migrations.AddIndex(
            model_name="notice", index=models.Index(fields=["user", "read"], name="notice_by_read")
        ),
    ]
