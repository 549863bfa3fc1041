"""The forms for searching the lessons, and for writing one."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.queries import overseen_by, tags_for_a_lesson, with_details
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.search.queries import Options, similar_to_event
from pse_reporting.web.shared.fields import LinesField, TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.shared.stale_forms import VersionedRowForm

_LETTERS_QUOTED = 110


class SearchForm(Form):
    q = forms.CharField(label="Search the lessons", max_length=NAME_LENGTH, required=False)


class LessonForm(VersionedRowForm):
    what_happened = TextField(
        label="What happened?",
        help_text="Anyone who files a similar report will read this, so identify no one.",
        rows=4,
        error_messages={"required": "Say what happened."},
    )
    what_helped = TextField(label="What helped?", rows=4, error_messages={"required": "Say what helped."})
    links = LinesField(
        label="Links to policy or evidence",
        help_text="One a line: a title if you like, then the address.",
        rows=2,
        required=False,
    )
    terms = TermsField(label="Show it to people who report about")
    events = forms.ModelMultipleChoiceField(
        Event.objects.none(),
        label="Events that it covers",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = Lesson
        fields = ["title", "what_happened", "what_helped", "links", "terms", "events"]
        error_messages = {"title": {"required": "Give the lesson a title."}}

    def __init__(self, officer: User, lesson: Lesson, covered: list[Event], *args: Any) -> None:
        """A new lesson starts with the terms of the first event that it covers."""
        self.lesson = lesson
        self.covered = covered
        super().__init__(lesson, *args)
        self._offer_events(officer)

    def read_row(self) -> dict[str, Any]:
        return {
            **_as_typed(self.lesson),
            "terms": self._first_term_ids(),
            "events": [event.pk for event in self.covered],
            "version": self.lesson.version,
        }

    def clean_links(self) -> list[dict[str, str]]:
        links = []
        for line in self.cleaned_data["links"]:
            found = re.search(r"https?://\S+", line, re.IGNORECASE)
            if not found:
                raise ValidationError(f"“{line}” has no address that starts with https:// or http://.")
            address = found.group()
            title = line.replace(address, "").strip(" -:|")
            links.append({"title": title or address, "url": address})
        return links

    def edited_lesson(self) -> Lesson:
        """With the words that were typed, and the version that was shown. It is not yet saved."""
        edited: Lesson = self.instance
        edited.links = self.cleaned_data["links"]
        edited.version = self.cleaned_data["version"] or 0
        return edited

    def show_words_of(self, lesson: Lesson) -> None:
        """Put them in place of what was typed."""
        typed: Any = self.data
        replaced = typed.copy()
        for name, words in _as_typed(lesson).items():
            replaced[name] = words
        self.data = replaced

    def _first_term_ids(self) -> list[int]:
        if self.lesson.pk:
            return self.lesson.term_ids()
        if self.covered:
            return [term.pk for term in tags_for_a_lesson(self.covered[0])]
        return []

    def _offer_events(self, officer: User) -> None:
        """Those covered so far, those that are ticked, and the cases like the first."""
        field: Any = self.fields["events"]
        field.queryset = overseen_by(officer)
        other_ids = [as_id(ticked) for ticked in self["events"].value() or []]
        if self.covered:
            similar = similar_to_event(officer, self.covered[0], Options())
            other_ids += [case.event.pk for case in similar.precedents]
        others = with_details(field.queryset).filter(pk__in=other_ids)
        offered = dict.fromkeys([*self.covered, *others])
        if offered:
            field.widget.choices = [(event.pk, _event_label(event)) for event in offered]
        else:
            field.widget = forms.MultipleHiddenInput()


def _event_label(event: Event) -> str:
    return f"{event.reference}: {event.report.narrative[:_LETTERS_QUOTED]}…"


def _as_typed(lesson: Lesson) -> dict[str, str]:
    return {
        "title": lesson.title,
        "what_happened": lesson.what_happened,
        "what_helped": lesson.what_helped,
        "links": "\n".join(_link_as_typed(link) for link in lesson.links),
    }


def _link_as_typed(link: dict[str, str]) -> str:
    if link["title"] == link["url"]:
        return link["url"]
    return f"{link['title']} {link['url']}"
