"""Seeded walks through the steps that people take, by page and by API, with what must hold after each."""

from collections import Counter
from random import Random

import pytest
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.harm import URGENT_HARMS, is_worse, worst
from pse_reporting.events.models import SERIOUS_HARMS, Event, Harm, Message, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.notices.models import Notice
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import Alert, Deadline, Review
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report

STEPS_A_WALK = 35
REASON = "New findings"


class Walk:
    """Each step is drawn as the same request for a page and for the API. Many are rightly refused."""

    def __init__(self, seed, cast, units, file, browser, api):
        self.chance = Random(seed)
        self.cast = cast
        self.units = units
        self.file = file
        self.people = [cast.manager, cast.officer]
        self.pages = {person: browser(person) for person in self.people}
        self.calls = {person: api(person) for person in self.people}
        self.worst_harm = {}  # by event: the worst that it was ever reported or graded as
        self.shown_to_officer = {}  # by event: the worst that it has had in an officer's inbox

    def file_a_report(self):
        self.file(
            *self.chance.sample(["ST13", "ST19", "ST41"], self.chance.randint(0, 2)),
            harm=self.chance.choice(["", "mild", *Harm.values]),
            unit=self.chance.choice([self.units.alder, self.units.alder, self.units.birch]),
            officers_only=self.chance.random() < 0.1,
            user=self.cast.nurse,
            identity=self.chance.choice(["named", "confidential", "anonymous"]),
        )

    def any_event(self):
        return self.chance.choice(list(Event.objects.order_by("pk")))

    def step(self):
        kind = self.chance.choice(["file", "reply", "review", *["grade", "status", "officer"] * 2])
        if kind == "file":
            self.file_a_report()
        elif kind == "reply":
            add_to_report(report=self.any_event().report, text=self.chance.choice(["Bed 4", "He has died"]))
        elif kind == "review":
            self.work_on_a_review()
        elif kind == "grade":
            self.by_page_and_by_api(*self.draw_grade(self.any_event()))
        elif kind == "status":
            self.by_page_and_by_api(*self.draw_status(self.any_event()))
        else:
            self.by_page_and_by_api(*self.draw_officers_step(self.any_event()))
        route_events()

    def draw_grade(self, event):
        fields = {"harm": self.chance.choice(Harm.values), "reason": REASON}
        return self.chance.choice(self.people), event, ("grade", fields), ("patch", "", fields)

    def draw_status(self, event):
        status = self.chance.choice([Status.CLOSED, Status.CLOSED, *Status.values])
        assignee = self.chance.choice([None, None, self.cast.manager.pk, self.cast.officer.pk])
        page = ("status", {"status": status, "assignee": assignee or ""})
        return (
            self.chance.choice(self.people),
            event,
            page,
            ("patch", "", {"status": status, "assignee": assignee}),
        )

    def draw_officers_step(self, event):
        other = self.any_event()
        reason = self.chance.choice(["", "A test"])
        manager = self.cast.manager
        page, call = self.chance.choice(
            [
                (("link", {"original": other.reference}), ("link/", {"original": other.pk})),
                (("link", {"original": other.reference}), ("link/", {"original": other.pk})),
                (("link", {}), ("link/", {"original": None})),
                (("set-aside", {"set_aside": reason}), ("set-aside/", {"reason": reason})),
                (("acknowledge", {}), ("acknowledge/", {})),
                (("accept-grade", {}), ("accept-grade/", {})),
                (("exclude", {"add": manager.pk}), ("exclusions/", {"add": [manager.username]})),
                (("message", {"text": "Hello"}), ("messages/", {"text": "Hello"})),
            ]
        )
        return self.cast.officer, event, page, ("post", *call)

    def by_page_and_by_api(self, person, event, page, call):
        step, fields = page
        path = f"/events/{event.pk}/{step}/"
        with transaction.atomic():
            response = self.pages[person].post(path, fields)
            if response.status_code == 200 and response.context["form"].warning:
                self.pages[person].post(
                    path, fields | {"confirmed": response.context["form"].answers_digest()}
                )
            left_by_page = state()
            transaction.set_rollback(True)
        method, part, body = call
        getattr(self.calls[person], method)(f"/api/v1/events/{event.pk}/{part}", body)
        assert state() == left_by_page, (person, page)

    def work_on_a_review(self):
        review = Review.objects.order_by("pk").last()
        officer = self.calls[self.cast.officer]
        if review is None or self.chance.random() < 0.3:
            events = [self.any_event().pk, self.any_event().pk]
            fields = {"title": "A review", "kind": "huddle", "events": events, "findings": "No rails"}
            self.calls[self.chance.choice(self.people)].post("/api/v1/reviews/", fields)
        elif review.signed_off_on:
            officer.post(f"/api/v1/reviews/{review.pk}/reopen/")
        elif self.chance.random() < 0.3:
            officer.patch(f"/api/v1/reviews/{review.pk}/", {"events": [self.any_event().pk]})
        else:
            officer.post(f"/api/v1/reviews/{review.pk}/sign-off/", {"outcome": "Rails are on order"})

    def check_the_worst_harm_has_been_before_an_officer(self):
        in_inbox = set(inbox_of(self.cast.officer))
        for event in Event.objects.all():
            self.worst_harm[event] = worst(self.worst_harm.get(event, ""), event.harm, event.report.harm)
            counted = event.counted_as
            if counted in in_inbox:
                shown = self.shown_to_officer.get(event, "")
                self.shown_to_officer[event] = worst(shown, counted.harm, counted.unaccepted_harm)
            if self.worst_harm[event] in SERIOUS_HARMS:
                assert not is_worse(self.worst_harm[event], than=self.shown_to_officer.get(event, ""))

    def check_urgent_harm_has_raised_an_alert(self):
        for event in visible_to(OPERATOR).filter(harm__in=URGENT_HARMS, status__in=Status.open()):
            assert not is_worse(event.harm, than=event.alert.harm)

    def check_every_open_event_is_in_an_inbox(self):
        held = {event for person in User.objects.all() for event in inbox_of(person)}
        assert held == set(visible_to(OPERATOR).filter(status__in=Status.open()))

    def check_an_open_review_holds_its_open_events(self):
        covered = Event.objects.filter(reviews__in=Review.objects.filter(signed_off_on=None))
        assert {event.status for event in covered if event.is_open} <= {Status.IN_REVIEW}

    def check_link_then_unlink_changes_no_count(self):
        free = list(visible_to(OPERATOR).filter(duplicates=None, reviews=None).order_by("pk"))
        if len(free) < 2:
            return
        report, original = self.chance.sample(free, 2)
        with transaction.atomic():
            before = counts(self.people)
            link_duplicate(officer=self.cast.officer, duplicate=report, original=original)
            assert counts(self.people) != before
            link_duplicate(officer=self.cast.officer, duplicate=report, original=None)
            assert counts(self.people) == before
            transaction.set_rollback(True)


def counts(people):
    counted = Counter()
    for person in people:
        for event in visible_to(person).prefetch_related("annotations"):
            counted.update((person, fact) for fact in ["all", event.harm, *event.term_ids()])
    return counted


def state():
    return [
        list(
            Event.objects.order_by("pk", "excluded").values(
                *(field.name for field in Event._meta.fields), "excluded"
            )
        ),
        list(Message.objects.values_list("report", "kind", "text", "officers_only")),
        list(Alert.objects.order_by("pk").values_list("event", "harm", "acknowledged_by")),
        list(Deadline.objects.order_by("event", "rule").values_list("event", "rule", "due_on", "done_on")),
        list(Review.objects.values_list("lead", flat=True)),
        Counter(Notice.objects.values_list("user", "text", "path")),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_the_life_cycle_keeps_its_promises_through_any_steps(seed, cast, units, file, browser, api):
    add_starter_rules(OPERATOR)
    walk = Walk(seed, cast, units, file, browser, api)
    for _ in range(4):
        walk.file_a_report()
    route_events()
    walk.check_the_worst_harm_has_been_before_an_officer()
    for number in range(STEPS_A_WALK):
        walk.step()
        walk.check_the_worst_harm_has_been_before_an_officer()
        walk.check_urgent_harm_has_raised_an_alert()
        walk.check_every_open_event_is_in_an_inbox()
        walk.check_an_open_review_holds_its_open_events()
        if number % 5 == 0:
            walk.check_link_then_unlink_changes_no_count()
