"""Making sets of questions for tests."""

from ontology import questionnaires
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.questions.actions import save_question_set
from pse_reporting.taxonomy.actions import save_question
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.queries import stored_sets


def follow_up(term, text, choices=()):
    question = Question(term=term, text=text, choices=list(choices))
    save_question(curator=OPERATOR, question=question)
    return question


def saved_set(*questions, key="own", name="Our questions", **details):
    """Store a set with one group of these questions."""
    group = questionnaires.Group("group", questions=questions)
    value = questionnaires.QuestionSet(key, name, groups=(group,), **details)
    return save_question_set(curator=OPERATOR, value=value)


def asked(link_id, key="own"):
    """The row of a question's present wording."""
    return stored_sets().questions[key, link_id]
