"""The deadline rules, which an administrator edits."""

from collections.abc import Collection

from django.db import transaction

from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Harm
from pse_reporting.reviews.duties.deadlines import Kind
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.taxonomy.models import Term


@transaction.atomic
def save_rule(*, administrator: Actor, rule: DeadlineRule, terms: Collection[Term] = ()) -> None:
    require(administrator, Permission.ADMINISTER)
    rule.full_clean()
    rule.save()
    rule.terms.set(terms)
    audit.record(administrator, "rule.saved", rule)


def add_starter_rules(administrator: Actor) -> None:
    """Examples, to be checked against local law and policy."""
    for name, kind, least_harm, days in [
        ("First look", Kind.TRIAGE, "", 3),
        ("Tell the patient or family", Kind.DISCLOSURE, Harm.MODERATE, 10),
        ("Tell the board", Kind.OUTSIDE, Harm.SEVERE, 3),
    ]:
        rule = DeadlineRule(name=name, kind=kind, least_harm=least_harm, days=days, working_days=True)
        save_rule(administrator=administrator, rule=rule)
    if devices := Term.objects.filter(code="ST68", label="Devices and equipment"):
        rule = DeadlineRule(
            name="Report the device to its maker or regulator",
            kind=Kind.OUTSIDE,
            least_harm=Harm.SEVERE,
            days=10,
            working_days=True,
        )
        save_rule(administrator=administrator, rule=rule, terms=devices)
