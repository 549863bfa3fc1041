"""The retention rules."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

_YEARS = [MinValueValidator(1), MaxValueValidator(100)]


class Retention(models.Model):
    """The one row of rules on how long closed events are kept. No years means for ever."""

    years = models.PositiveSmallIntegerField(null=True, blank=True, validators=_YEARS)
    serious_years = models.PositiveSmallIntegerField(null=True, blank=True, validators=_YEARS)
    starts_on = models.DateField(null=True, blank=True)

    class Meta:
        app_label = "operations"  # its label is sealed into the audit log, and names its table

    @classmethod
    def current(cls) -> "Retention":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
