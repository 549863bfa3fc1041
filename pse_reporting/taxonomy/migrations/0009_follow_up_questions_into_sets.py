"""Put each term's follow-up questions into a set that applies to that term."""

import uuid
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from ontology.questionnaires import TermCode
from ontology.questionnaires.follow_up_keys import follow_up_key

NAME_LENGTH = 200


def make_a_set_for_each_term(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Question = apps.get_model("taxonomy", "Question")
    QuestionSet = apps.get_model("taxonomy", "QuestionSet")
    for question in Question.objects.select_related("term__axis").order_by("pk"):
        term: Any = question.term  # Every question had one until now.
        applies = {"terms": [[term.axis.name, term.code]]}
        question_set, _ = QuestionSet.objects.get_or_create(
            key=follow_up_key(TermCode(term.axis.name, term.code)),
            defaults={"name": term.label[:NAME_LENGTH], "applies": applies, "version": 1},
        )
        group, _ = question_set.groups.get_or_create(link_id="group-1")
        question.position = question_set.questions.count()
        question.link_id = f"question-{question.position + 1}"
        question.question_set = question_set
        question.group = group
        question.type = "choice" if question.choices else "text"
        question.choices = list(dict.fromkeys(question.choices))
        question.save()

    # Processes hold the sets in memory for as long as this stamp stays the same.
    Counter = apps.get_model("jobs", "Counter")
    if QuestionSet.objects.exists():
        Counter.objects.update_or_create(name="question_sets", defaults={"stamp": uuid.uuid4()})


class Migration(migrations.Migration):
    dependencies = [("taxonomy", "0008_question_sets"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(make_a_set_for_each_term, migrations.RunPython.noop)]
