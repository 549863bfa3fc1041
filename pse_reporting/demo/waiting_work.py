"""The demo's import that waits to be mapped, and its proposed term that waits for an answer."""

from pse_reporting.accounts.models import User
from pse_reporting.demo.sources import read_file
from pse_reporting.exchange.imports.uploads import open_sheet, start_upload
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Proposal
from pse_reporting.taxonomy.proposals import propose_term


def leave_an_import_waiting(officer: User) -> None:
    name = "old_ward_log.csv"
    data = read_file(name)
    start_upload(user=officer, name=name, data=data, sheet=open_sheet(data))


def leave_a_proposal_waiting(nurse: User) -> None:
    axis = catalogue().axes["Safety target"]
    proposal = Proposal(axis=axis, label="Fall in the shower", reason="None of the falls fits.")
    propose_term(user=nurse, proposal=proposal)
