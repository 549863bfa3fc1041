"""The fields that say when a set, a group or a question is asked."""

from typing import Any

from django import forms

from ontology.questionnaires import Applies, Condition, Operator, TermCode
from ontology.questionnaires.values import MAX_ANSWER_LENGTH
from pse_reporting.events.models import Harm, Kind
from pse_reporting.events.questions.queries import OPERATOR_WORDS
from pse_reporting.taxonomy.queries import catalogue, stored_sets
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm

_FIELDS_OF_A_RULE = ("terms", "kinds", "harms", "any_condition")
_PARTS_OF_A_CONDITION = ("tested", "operator", "value")


def _ticks(label: str, choices: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False
    )


class RuleForm(VersionedForm):
    """It has a row for each condition of the rule, and an empty one for another."""

    terms = TermsField(
        label="Only if it is about one of these", help_text="A probable suggestion counts too."
    )
    kinds = _ticks("Only for these kinds", Kind.choices)
    harms = _ticks("Only for this harm", Harm.choices)
    any_condition = forms.BooleanField(label="One of these answers is enough", required=False)

    def __init__(self, data: Any, *, rule: Applies, set_key: str, initial: dict[str, Any]) -> None:
        self.rule = rule
        self._set_key = set_key
        self._sets = stored_sets()
        self._rows = range(len(rule.conditions) + 1)
        super().__init__(data, initial={**initial, **self._showing(rule)})
        for row in self._rows:
            self._add_condition_fields(row)

    def _showing(self, rule: Applies) -> dict[str, Any]:
        term_ids = catalogue().ids
        initial: dict[str, Any] = {
            "terms": [term_ids[term] for term in rule.terms if term in term_ids],
            "kinds": list(rule.kinds),
            "harms": list(rule.harms),
            "any_condition": rule.any_condition,
        }
        for row, condition in enumerate(rule.conditions):
            initial[f"tested-{row}"] = f"{condition.set_key or self._set_key} {condition.link_id}"
            initial[f"operator-{row}"] = condition.operator.value
            initial[f"value-{row}"] = condition.value
        return initial

    def _add_condition_fields(self, row: int) -> None:
        self.fields[f"tested-{row}"] = forms.ChoiceField(
            label="Only if the answer to", choices=self._testable_questions(), required=False
        )
        self.fields[f"operator-{row}"] = forms.ChoiceField(
            label="Test",
            choices=[(operator.value, words.rstrip(",")) for operator, words in OPERATOR_WORDS.items()],
            initial=Operator.IS.value,
            required=False,
        )
        self.fields[f"value-{row}"] = forms.CharField(
            label="This answer", max_length=MAX_ANSWER_LENGTH, required=False
        )

    def _testable_questions(self) -> list[Any]:
        """Its own set's come first. Each is sent as a key, which has no spaces, and a link id."""
        named = {condition.set_key for condition in self.rule.conditions} | {self._set_key}
        choices: list[Any] = [("", "No question")]
        for one in sorted(self._sets.values.values(), key=lambda one: one.key != self._set_key):
            questions = [(f"{one.key} {question.link_id}", question.text) for question in one.questions()]
            if questions and (one.key in named or not (one.retired or one.on_request)):
                choices.append((one.name, questions))
        return choices

    def own_fields(self) -> list[forms.BoundField]:
        """Those that are no part of the rule."""
        of_the_rule = {*_FIELDS_OF_A_RULE, *(field.name for row in self.condition_rows() for field in row)}
        return [field for field in self.visible_fields() if field.name not in of_the_rule]

    def condition_rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}-{row}"] for part in _PARTS_OF_A_CONDITION] for row in self._rows]

    def shows_its_rule(self) -> bool:
        return self.rule != Applies() or self.is_bound

    def applies(self) -> Applies:
        chosen = self.cleaned_data
        return Applies(
            kinds=tuple(chosen["kinds"]),
            terms=tuple(TermCode(term.axis.name, term.code) for term in chosen["terms"]) + self._lost_terms(),
            harms=tuple(chosen["harms"]),
            conditions=tuple(self._condition(row) for row in self._rows if chosen[f"tested-{row}"]),
            any_condition=chosen["any_condition"],
        )

    def _lost_terms(self) -> tuple[TermCode, ...]:
        """The form cannot show a term that has gone. Without it, the rule could come to mean "always"."""
        if self.cleaned_data["terms"]:
            return ()
        return tuple(term for term in self.rule.terms if term not in catalogue().ids)

    def _condition(self, row: int) -> Condition:
        key, _, link_id = self.cleaned_data[f"tested-{row}"].partition(" ")
        operator = Operator(self.cleaned_data[f"operator-{row}"] or Operator.IS)
        value = self.cleaned_data[f"value-{row}"] if operator.takes_a_value else ""
        return Condition(link_id, operator, value, set_key="" if key == self._set_key else key)
