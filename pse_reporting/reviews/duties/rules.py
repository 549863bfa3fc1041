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
    for rule in [
        _starter_rule("First look", Kind.TRIAGE, days=3),
        _starter_rule("Tell the patient or family", Kind.DISCLOSURE, days=10, least_harm=Harm.MODERATE),
        _starter_rule("Tell the board", Kind.OUTSIDE, days=3, least_harm=Harm.SEVERE),
    ]:
        save_rule(administrator=administrator, rule=rule)
    devices = Term.objects.filter(code="ST68", label="Devices and equipment")
    if devices:
        name = "Report the device to its maker or regulator"
        rule = _starter_rule(name, Kind.OUTSIDE, days=10, least_harm=Harm.SEVERE)
        save_rule(administrator=administrator, rule=rule, terms=devices)


def _starter_rule(name: str, kind: Kind, *, days: int, least_harm: str = "") -> DeadlineRule:
    return DeadlineRule(name=name, kind=kind, least_harm=least_harm, days=days, working_days=True)
