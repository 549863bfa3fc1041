"""The curator's draft. Nothing here reaches the form, the counts or the matching until it is published."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

import ontology
from ontology.graph import MAX_LABEL_LENGTH
from ontology.text import fold, squash
from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, confirm
from pse_reporting.jobs import counters
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.catalogue import DRAFT, TAXONOMY, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Axis, Proposal, Term
from pse_reporting.taxonomy.publishing import Revise, hold_as_seen, revise_taxonomy, revised_axes


@transaction.atomic
def revise_draft(*, curator: Actor, revise: Revise) -> None:
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    before, published = draft_catalogue().graph, catalogue().graph
    for axis in revised_axes(before, revise):
        old, live = before.get(axis.name), published.get(axis.name)
        row, _ = Axis.everything.get_or_create(name=axis.name, defaults={"published": False})
        is_as_published = live and (live.kind, live.question) == (axis.kind, axis.question)
        row.draft = None if is_as_published else {"kind": axis.kind, "question": axis.question}
        row.save()
        Term.everything.bulk_create(
            (
                Term(
                    axis=row,
                    code=term.code,
                    published=False,
                    draft=None if live and live.terms.get(term.code) == term else asdict(term),
                )
                for term in axis.terms.values()
                if not old or old.terms.get(term.code) != term
            ),
            batch_size=500,
            update_conflicts=True,
            unique_fields=["axis", "code"],
            update_fields=["draft"],
        )
        audit.record(curator, "draft.changed", row)
    counters.advance(DRAFT)


def has_draft() -> bool:
    return Term.everything.exclude(draft=None).exists() or Axis.everything.exclude(draft=None).exists()


@transaction.atomic
def publish_draft(*, curator: Actor, note: str = "", version: int | None = None) -> None:
    hold_as_seen(version)
    drafted = draft_catalogue().graph
    revise_taxonomy(curator=curator, revise=lambda _: drafted, note=note)
    _clear_draft(curator)


@transaction.atomic
def discard_draft(*, curator: Actor, version: int | None = None, confirmed: bool = False) -> None:
    require(curator, Permission.CURATE)
    hold_as_seen(version)
    if not has_draft():
        raise NothingChangedError("There is no draft to discard.")
    terms = Term.everything.exclude(draft=None).count()
    axes = Axis.everything.exclude(draft=None).count()
    confirm(
        "This deletes every unpublished change, whoever made it, and cannot be undone. "
        f"The draft has changes to {terms:,} term{pluralize(terms)} "
        f"and {axes:,} ax{pluralize(axes, 'is,es')}.",
        confirmed=confirmed,
    )
    _clear_draft(curator)


def _clear_draft(curator: Actor) -> None:
    for model in (Term, Axis):
        model.everything.filter(published=False).delete()
        model.everything.exclude(draft=None).update(draft=None)
    audit.record(curator, "draft.cleared", Installation.current())
    counters.advance(DRAFT)


@contextmanager
def released_at_once(curator: Actor) -> Iterator[None]:
    with transaction.atomic():
        counters.lock(TAXONOMY)
        if has_draft():
            raise ValidationError("A draft is waiting. Publish or discard it first.")
        yield
        publish_draft(curator=curator)


def add_axis(*, curator: Actor, name: str, kind: ontology.AxisKind, question: str) -> None:
    def revise(taxonomy: ontology.Taxonomy) -> ontology.Taxonomy:
        if squash(name) in ("", *map(squash, taxonomy)):
            raise ValidationError({"name": "Give the axis a name that no other axis has."})
        return {**taxonomy, name: ontology.Axis(name, [], kind, question)}

    revise_draft(curator=curator, revise=revise)


def edit_axis(*, curator: Actor, name: str, kind: ontology.AxisKind, question: str) -> None:
    revise_draft(
        curator=curator,
        revise=lambda old: {**old, name: ontology.Axis(name, old[name].terms.values(), kind, question)},
    )


def add_term(*, curator: Actor, axis: Axis, term: ontology.Term) -> Term:
    def make(graph: ontology.Axis) -> list[ontology.Term]:
        if fold(term.code) in map(fold, graph.terms) or ";" in term.code:
            raise ValidationError({"code": "Choose a code that is not in use and has no “;”."})
        return [replace(term, code=term.code or _unused_codes(graph, 1)[0])]

    return _put_terms(curator, axis, make)


@transaction.atomic
def withdraw_term(*, curator: Actor, term: Term) -> None:
    """Take a new term out of the draft, unless it has been published or built on."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    others = draft_catalogue().graph[term.axis.name].terms.values()
    if not any(term.code in (*other.parents, other.replaced_by) for other in others):
        Term.everything.filter(pk=term.pk, published=False).delete()
        counters.advance(DRAFT)


def edit_term(*, curator: Actor, term: Term, edited: ontology.Term) -> None:
    """Change a term's wording or parents. Its code is for life."""

    def make(graph: ontology.Axis) -> list[ontology.Term]:
        old = graph.terms[term.code]
        return [replace(edited, code=old.code, retired=old.retired, replaced_by=old.replaced_by)]

    _put_terms(curator, term.axis, make)


def retire_term(*, curator: Actor, term: Term, replaced_by: Term | None = None) -> None:
    """Stop offering a term. With a replacement it is a merge: its events, names and children go there."""

    def make(graph: ontology.Axis) -> list[ontology.Term]:
        old = graph.terms[term.code]
        if replaced_by is None:
            if graph.offered_children(term.code):
                raise ValidationError("Move or retire the terms under this one first.")
            return [replace(old, retired=True, replaced_by="")]
        if replaced_by.axis_id != term.axis_id or term.code in graph.ancestors(replaced_by.code):
            raise ValidationError("Merge it into another term on the same axis, which is not under it.")
        target = graph.terms[replaced_by.code]
        names = dict.fromkeys([*target.synonyms, old.label.replace(";", ","), *old.synonyms])
        moved = [
            replace(
                child,
                parents=tuple(dict.fromkeys(target.code if p == old.code else p for p in child.parents)),
            )
            for child in graph.children(old.code)
        ]
        return [
            replace(old, retired=True, replaced_by=target.code),
            replace(target, synonyms=tuple(names)),
            *moved,
        ]

    _put_terms(curator, term.axis, make)


def split_term(*, curator: Actor, term: Term, labels: Sequence[str]) -> None:
    """Offer new terms in its place. They stay under it, so its old events and its count carry on."""

    def make(graph: ontology.Axis) -> list[ontology.Term]:
        if not 2 <= len(labels) == len(set(map(fold, labels))):
            raise ValidationError({"labels": "Give at least two new terms, each once."})
        if max(map(len, labels)) > MAX_LABEL_LENGTH:
            raise ValidationError({"labels": f"A label can have at most {MAX_LABEL_LENGTH} characters."})
        old = graph.terms[term.code]
        parts = zip(_unused_codes(graph, len(labels)), labels, strict=True)
        return [
            replace(old, retired=True),
            *(ontology.Term(code, label, (old.code,), hint=old.hint) for code, label in parts),
        ]

    _put_terms(curator, term.axis, make)


def restore_term(*, curator: Actor, term: Term) -> None:
    _put_terms(
        curator, term.axis, lambda graph: [replace(graph.terms[term.code], retired=False, replaced_by="")]
    )


def _unused_codes(graph: ontology.Axis, wanted: int) -> list[str]:
    used = set(map(fold, graph.terms))
    initials = "".join(word[0] for word in graph.name.upper().split() if word[0].isalnum())[:4]
    unused = (f"{initials}-{n}" for n in count(1) if fold(f"{initials}-{n}") not in used)
    return [next(unused) for _ in range(wanted)]


@transaction.atomic
def _put_terms(curator: Actor, axis: Axis, make: Callable[[ontology.Axis], list[ontology.Term]]) -> Term:
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    graph = draft_catalogue().graph[axis.name]
    for term in (made := make(graph)):
        if any(";" in item for item in (*term.synonyms, *term.solutions)):
            raise ValidationError("A synonym or solution cannot contain “;”, which separates lists in files.")
        is_new_label = term.code not in graph.terms or graph.terms[term.code].label != term.label
        if is_new_label and any(
            other.code != term.code and not other.retired for other in graph.named(term.label)
        ):
            raise ValidationError({"label": f"{axis.name} already has a term called “{term.label}”."})
    terms = [*graph.terms.values(), *made]
    revise_draft(
        curator=curator,
        revise=lambda old: {**old, axis.name: ontology.Axis(graph.name, terms, graph.kind, graph.question)},
    )
    return draft_catalogue().term(axis.name, made[0].code)


@transaction.atomic
def propose_term(*, user: User, proposal: Proposal) -> None:
    require(user, Permission.SIGNED_IN)
    proposal.user = user
    proposal.full_clean()
    proposal.save()
    audit.record(user, "term.proposed", proposal)


@transaction.atomic
def answer_proposal(*, curator: Actor, proposal: Proposal, accepted: bool, confirmed: bool = False) -> None:
    require(curator, Permission.CURATE)
    if not accepted:
        confirm(
            f"This deletes the proposal, and tells {proposal.user} that it was not added.",
            confirmed=confirmed,
        )
    text = "A term that you proposed " + (
        "has been added to the next release." if accepted else "was not added."
    )
    notify([proposal.user], f"proposal {proposal.pk}", text, Link(Page.PROPOSE_A_TERM))
    audit.record(curator, "proposal.accepted" if accepted else "proposal.declined", proposal)
    proposal.delete()
