"""The demo's waiting import, proposed term and studies of term pairs."""

from importlib.resources import files
from random import Random

from pse_reporting.accounts.models import User
from pse_reporting.exchange.imports.uploads import open_sheet, start_upload
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.studies.models import Study
from pse_reporting.studies.running import close_study, rate_pair
from pse_reporting.studies.term_pairs import SCALE, open_term_study, sample_term_pairs
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Proposal
from pse_reporting.taxonomy.proposals import propose_term


def show_exchange(users: dict[str, User], chance: Random) -> None:
    officer, axis = users["officer"], catalogue().axes["Safety target"]
    data = (files("pse_reporting.demo") / "data" / "old_ward_log.csv").read_bytes()
    start_upload(user=officer, name="old_ward_log.csv", data=data, sheet=open_sheet(data))
    propose_term(
        user=users["nurse"],
        proposal=Proposal(axis=axis, label="Fall in the shower", reason="None of the falls fits."),
    )
    update_relatedness()
    pairs, raters = sample_term_pairs(axis, 32), [users[name] for name in ("officer", "manager", "nurse")]
    done, _ = (
        open_term_study(
            officer=officer,
            title=title,
            kind=Study.Kind.SIMILARITY,
            pairs=pairs[2:],
            practice=pairs[:2],
            seconds=4,
            raters=raters,
        )
        for title in ("Term pairs (simulated ratings)", "Term pairs")
    )
    for rater in done.raters.all():
        for pair in done.pairs.filter(practice=False):  # simulated raters follow the tree, with slips
            value = min(1, max(0, 1.5 * pair.scores["path"] + chance.gauss(0, 0.12)))
            rate_pair(
                rater=rater, pair=pair, value=round(SCALE * value), latency_ms=chance.randrange(1_200, 3_800)
            )
    close_study(officer=officer, study=done, confirmed=True)
