"""Every question now has a set and a link id."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("taxonomy", "0009_follow_up_questions_into_sets")]

    operations = [
        migrations.AlterField(
            model_name="question",
            name="question_set",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="questions",
                to="taxonomy.questionset",
            ),
        ),
        migrations.AlterField(model_name="question", name="link_id", field=models.CharField(max_length=255)),
    ]
