"""Staff propose a term that they missed, and a curator answers."""

from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import confirm
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.models import Proposal


@transaction.atomic
def propose_term(*, user: User, proposal: Proposal) -> None:
    require(user, Permission.SIGNED_IN)
    proposal.user = user
    proposal.full_clean()
    proposal.save()
    audit.record(user, "term.proposed", proposal)


@transaction.atomic
def answer_proposal(*, curator: Actor, proposal: Proposal, accepted: bool, confirmed: bool = False) -> None:
    """Tell whoever proposed it, and delete the proposal."""
    require(curator, Permission.CURATE)
    if accepted:
        text = "A term that you proposed has been added to the next release."
        verb = "proposal.accepted"
    else:
        confirm(
            f"This deletes the proposal, and tells {proposal.user} that it was not added.",
            confirmed=confirmed,
        )
        text = "A term that you proposed was not added."
        verb = "proposal.declined"
    notify([proposal.user], f"proposal {proposal.pk}", text, Link(Page.PROPOSE_A_TERM))
    audit.record(curator, verb, proposal)
    proposal.delete()
