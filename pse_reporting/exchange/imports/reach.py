"""How far one person's import may go: where it writes, and which stored events it may take notice of."""

from dataclasses import dataclass

from django.db.models import QuerySet

from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.accounts.permissions import Actor, Permission, permissions_of, require
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import events_in, overseen_by, scope_of
from pse_reporting.exchange.column_mapping.places import Places, PlacesAtSites


@dataclass(frozen=True)
class Reach:
    actor: Actor
    administers: bool
    site_ids: frozenset[int] | None  # None stands for every site, and for new ones too.

    @classmethod
    def of(cls, actor: Actor) -> "Reach":
        require(actor, Permission.IMPORT)
        if not isinstance(actor, User) or Permission.ADMINISTER in permissions_of(actor):
            return cls(actor, administers=True, site_ids=None)
        grants = actor.grants.filter(role=Role.OFFICER, division=None)
        if grants.filter(site=None).exists():
            return cls(actor, administers=False, site_ids=None)
        return cls(actor, administers=False, site_ids=frozenset(grants.values_list("site", flat=True)))

    def places(self) -> Places:
        return Places() if self.site_ids is None else PlacesAtSites(self.site_ids)

    def units(self) -> QuerySet[Unit]:
        units = Unit.objects.select_related("site")
        return units if self.site_ids is None else units.filter(site__in=self.site_ids)

    def events(self) -> QuerySet[Event]:
        """The events that the import may link to, and that undoing it may delete."""
        if self.administers:
            everything_not_kept = Scope(everything=True, kept_ids=scope_of(self.actor).kept_ids)
            return events_in(everything_not_kept, uncounted=True)
        return overseen_by(self.actor, uncounted=True)

    def known_events(self) -> QuerySet[Event]:
        """The same events, and those that the person imported and so knows of, wherever they are now."""
        if not isinstance(self.actor, User):
            return self.events()
        own_batches = self.actor.uploads.filter(batch__published=True).values("batch")
        return self.events() | Event.objects.filter(batch__in=own_batches)
