"""`pse verify` finds any change to the sealed log."""

import pytest
from django.core.management import CommandError

from pse_reporting.accounts.tokens import issue_token
from pse_reporting.audit import chain
from pse_reporting.audit.models import Entry


def rewrite_the_chain(entries):
    entries.filter(number=3).update(actor_id=99)
    entries.update(number=None)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda entries: entries.filter(number=3).update(actor_id=99), "entry 3 has been changed"),
        (lambda entries: entries.filter(number=3).delete(), "missing after number 2"),
        (lambda entries: entries.filter(number__gt=3).delete(), "cut short"),
        (rewrite_the_chain, "rewritten"),
    ],
)
def test_verify_finds_tampering_even_after_more_entries(tamper, finding, cast, pse):
    seal = pse("verify").strip()
    pse("verify", None, "--seal", seal)
    tamper(Entry.objects.all())
    issue_token(user=cast.nurse, name="later")
    chain.seal()
    with pytest.raises(CommandError, match=finding):
        pse("verify")
