"""The installation's settings, its sites, divisions and units, and its users with roles, teams and tokens."""

from datetime import date
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac

from pse_reporting import declare
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.remembering import remembered
from pse_reporting.rows import row_with_key


def _usual_attention_words() -> list[str]:
    return [
        "fractur",
        "died",
        "death",
        "cardiac arrest",
        "resuscitat",
        "unconscious",
        "unresponsive",
        "head injury",
        "anaphyla",
        "overdose",
        "suicid",
        "ligature",
        "haemorrhag",
        "hemorrhag",
        "wrong site",
        "retained",
        "assault",
    ]


def _usual_weekend() -> list[int]:
    return [5, 6]  # Saturday and Sunday


class Installation(models.Model):
    """The one row of settings that an administrator edits."""

    name = declare.neutral(models.CharField(max_length=NAME_LENGTH, blank=True))
    time_zone = declare.neutral(models.CharField(max_length=64, blank=True))
    urgent_contact = declare.neutral(models.CharField(max_length=NAME_LENGTH, blank=True))
    address = declare.neutral(models.CharField(max_length=NAME_LENGTH + 10, blank=True))
    deputy = models.ForeignKey("User", models.PROTECT, null=True, blank=True)
    alert_minutes = models.PositiveSmallIntegerField(default=60)  # before the deputy is told
    attention_words = declare.neutral(models.JSONField(default=_usual_attention_words, blank=True))
    weekend = declare.neutral(models.JSONField(default=_usual_weekend, blank=True))  # Monday is 0
    holidays = declare.neutral(models.JSONField(default=list, blank=True))
    idle_minutes = models.PositiveSmallIntegerField(
        default=15, validators=[MinValueValidator(2), MaxValueValidator(720)]
    )
    offers_research = models.BooleanField(default=False)  # `studies.access` says when it is on anyway
    # `events.scales` reads and writes these two. They are empty while the standard ones are used.
    harm_levels = declare.neutral(models.JSONField(default=dict, blank=True))
    risk_matrix = declare.neutral(models.JSONField(default=dict, blank=True))

    @classmethod
    @remembered
    def current(cls) -> "Installation":
        return row_with_key(cls, 1) or cls(pk=1)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


def today() -> date:
    """The date at the hospital."""
    return timezone.localdate(timezone=Installation.current().zone)


class Site(models.Model):
    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"), name="site_name", violation_error_message="Another site has this name."
            )
        ]

    def __str__(self) -> str:
        return self.name


class Division(models.Model):
    """Units that are run together, such as Surgery. They may be on several sites."""

    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"), name="division_name", violation_error_message="Another division has this name."
            )
        ]

    def __str__(self) -> str:
        return self.name


class Unit(models.Model):
    site = models.ForeignKey(Site, models.PROTECT, related_name="units")
    division = models.ForeignKey(Division, models.PROTECT, null=True, blank=True, related_name="units")
    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["site__name", "name"]
        constraints = [
            models.UniqueConstraint(
                "site",
                Lower("name"),
                name="unit_name",
                violation_error_message="The site already has this unit.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def with_role(self, role: "Role") -> models.QuerySet["User"]:
        return self.filter(grants__role=role, is_active=True).distinct()


class User(AbstractBaseUser):
    username = declare.neutral(models.CharField(max_length=150, unique=True))
    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    email = declare.neutral(models.EmailField(blank=True))
    is_active = models.BooleanField(default=True)
    totp_secret = declare.neutral(models.CharField(max_length=64, blank=True))
    totp_step = models.BigIntegerField(default=0)  # of the last code, so that none works twice
    sessions_ended = models.PositiveIntegerField(default=0)  # how often all of them were ended at once
    directory_id = declare.neutral(models.CharField(max_length=255, unique=True, null=True, blank=True))
    directory_groups = declare.neutral(models.JSONField(default=list, blank=True))  # as of the last sign-in

    # It is never stored. `reader_of_figures` sets it on a copy of an executive.
    is_only_counting = False

    objects = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter.
        return super().normalize_username(username).strip().casefold()

    def get_session_auth_hash(self) -> str:
        """A new password or second step ends every session, and so does adding to `sessions_ended`."""
        basis = f"{self.password} {self.totp_secret}"
        if self.sessions_ended:  # It is left out at 0, so that an earlier release's sessions stay good.
            basis += f" {self.sessions_ended}"
        return salted_hmac("session", basis, algorithm="sha256").hexdigest()


declare.neutral(User._meta.get_field("password"))  # Django defines this one.


class Role(models.TextChoices):
    MANAGER = "manager", "Unit manager"
    OFFICER = "officer", "Safety officer"
    EXECUTIVE = "executive", "Executive"
    ADMINISTRATOR = "administrator", "Administrator"


class ScopedRole(models.Model):
    """An officer's or an executive's role without a site or a division covers every site."""

    role = models.CharField(max_length=20, choices=Role)
    site = models.ForeignKey(Site, models.PROTECT, null=True, blank=True)
    division = models.ForeignKey(Division, models.PROTECT, null=True, blank=True)
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(class)s_scope",
                condition=Q(role=Role.MANAGER, site=None, division=None, unit__isnull=False)
                | Q(role=Role.MANAGER, site=None, division__isnull=False, unit=None)
                | Q(role__in=[Role.OFFICER, Role.EXECUTIVE], division=None, unit=None)
                | Q(role__in=[Role.OFFICER, Role.EXECUTIVE], site=None, unit=None)
                | Q(role=Role.ADMINISTRATOR, site=None, division=None, unit=None),
            )
        ]

    def __str__(self) -> str:
        role = self.get_role_display()
        place = self.unit or self.division or self.site
        if place:
            return f"{role}, {place}"
        if self.role in (Role.OFFICER, Role.EXECUTIVE):
            return f"{role}, all sites"
        return role


class Grant(ScopedRole):
    """What one user holds."""

    user = models.ForeignKey(User, models.CASCADE, related_name="grants")


class GroupRole(ScopedRole):
    """What the members of a directory group hold."""

    group = declare.neutral(models.CharField(max_length=500))


class SpecialistTeam(models.Model):
    """People who are sent events by their subject, such as pharmacy.

    Someone who is sent events by name is a team of one, which has their `person` and no name of its own.
    """

    name = declare.neutral(models.CharField(max_length=NAME_LENGTH, blank=True))
    person = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="own_team")
    members = models.ManyToManyField(User, related_name="specialist_teams", blank=True)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                condition=Q(person=None),
                name="team_name",
                violation_error_message="Another team has this name.",
            )
        ]

    def __str__(self) -> str:
        return self.person.name if self.person else self.name

    @property
    def name_in_full(self) -> str:
        """Two people can have one name."""
        return f"{self.person.name} ({self.person.username})" if self.person else self.name


class Token(models.Model):
    """An API token. Only its hash is kept."""

    class Scope(models.TextChoices):
        READ = "read", "Read what I can read"
        WRITE = "write", "Read and change what I can"
        METRICS = "metrics", "Read the server's metrics, and nothing else"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    digest = declare.neutral(models.CharField(max_length=64, unique=True))
    scope = models.CharField(max_length=20, choices=Scope)
    expires_at = models.DateTimeField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name}, of {self.user}"

    def allows(self, *, only_reading: bool) -> bool:
        """Whether its scope covers an API call."""
        if self.scope == Token.Scope.READ:
            return only_reading
        return self.scope == Token.Scope.WRITE
