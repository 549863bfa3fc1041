"""One event with two injured people, from filing through every duty to closing."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.steps import follow, pick_term, press

TOLD = "Quillon syringe driver ran ten times the morphine dose. The nurse cut her hand opening the naloxone."
WORKER_MILLISECONDS = 60_000


def test_an_event_with_two_injured_people_goes_from_filing_to_closing(signed_in, accessible):
    file_the_report(signed_in("nurse"))
    event = advise_on_it(signed_in("pharmacist"))

    officer = signed_in("officer")
    officer.goto(event)
    expect(officer.locator("#people")).to_contain_text("Moderate harm")
    expect(officer.locator("#people")).to_contain_text("Member of staff")
    review = start_an_investigation(officer, event)
    write_the_findings(signed_in("investigator"), review)
    meet_the_duty_of_candour(officer, event, accessible)
    send_an_outside_report(officer, event, accessible)
    sign_off(officer, review)

    officer.goto(event)
    expect(officer.locator("main")).to_contain_text("Closed")
    officer.goto("/inbox/duties/")
    expect(officer.locator(f"main a[href^='{event}']")).to_have_count(0)


def today():
    """It is never ahead of the demo's clock, which is London's."""
    return datetime.now(UTC).date().isoformat()


def file_the_report(nurse):
    nurse.goto("/report/")
    nurse.get_by_label("What happened?").fill(TOLD)
    pick_term(nurse, "wrong dose", "Wrong dose")
    expect(nurse.locator(".chosen")).to_contain_text("Wrong dose")
    nurse.get_by_label("Where?").select_option(label="Alder ward")
    nurse.check("[name=affected][value=patient]")
    nurse.check("[name=harm][value=moderate]")
    nurse.get_by_text("Add another person").click()
    nurse.select_option("[name=other_role]", "staff")
    nurse.select_option("[name=other_physical_harm]", "mild")
    press(nurse, "Send report")
    expect(nurse.locator("#receipt-code")).to_be_visible()


def advise_on_it(pharmacist):
    """Returns the event's address."""
    link = pharmacist.get_by_role("link", name="syringe driver ran ten times")
    for _ in range(WORKER_MILLISECONDS // 1_000):
        pharmacist.goto("/inbox/?q=Quillon")
        if link.count():
            break
        pharmacist.wait_for_timeout(1_000)
    event_id = re.search(r"[0-9]+", link.get_attribute("href"))[0]
    event = f"/events/{event_id}/"
    pharmacist.goto(f"{event}hand-back/")
    pharmacist.get_by_label("What you found or advise").fill("The rate was set in ml, and not in mg.")
    press(pharmacist, "Hand it back")
    expect(pharmacist.locator("main")).to_contain_text("Handed back.")
    return event


def start_an_investigation(officer, event):
    """Returns the review's address."""
    officer.goto(f"/reviews/new/?event={event.split('/')[2]}")
    officer.get_by_label("Title").fill("Morphine by syringe driver")
    officer.get_by_label("Full investigation").check()
    officer.get_by_label("Why this kind of review?").fill("Two people were hurt.")
    officer.get_by_label("Who leads it?").select_option(label="Demo Investigator")
    press(officer, "Start the review")
    expect(officer.get_by_role("heading", level=1)).to_contain_text("Morphine by syringe driver")
    return officer.url


def write_the_findings(investigator, review):
    investigator.goto(review)
    follow(investigator, "Write the findings")
    investigator.wait_for_url("**/edit/?part=findings")
    for box in investigator.locator("[name^=section_], [name=findings]").all():
        box.fill("The drivers on the ward take their rate in two different units.")
    press(investigator, "Save")
    expect(investigator.locator("main")).to_contain_text("two different units")


def meet_the_duty_of_candour(officer, event, accessible):
    officer.goto(f"{event}candour/")
    accessible(officer)
    for still_owed in (3, 2, 1):
        expect(officer.get_by_role("link", name="Record it")).to_have_count(still_owed)
        follow(officer, "Record it")
        officer.get_by_label("It was done").check()
        officer.get_by_label("When?").fill(today())
        officer.get_by_label("Who did it").fill("The consultant")
        officer.get_by_label("To whom?").fill("The patient")
        press(officer, "Save")
    expect(officer.get_by_role("link", name="Record it")).to_have_count(0)


def send_an_outside_report(officer, event, accessible):
    officer.goto(f"{event}outside/new/")
    officer.get_by_label("To which body?").fill("The medicines regulator")
    officer.get_by_label("Which questions?").select_option("lfpse")
    press(officer, "Save")
    expect(officer.locator("main")).to_contain_text("ten times the morphine dose")
    expect(officer.locator("#missing")).to_be_visible()
    accessible(officer)
    follow(officer, "Record that it went")
    officer.get_by_label("Sent on").fill(today())
    officer.get_by_label("The reference that came back").fill("MR-1182")
    press(officer, "Save")
    expect(officer.locator("main")).to_contain_text("MR-1182")


def sign_off(officer, review):
    officer.goto(review)
    follow(officer, "Sign off")
    officer.get_by_label("What changed because of these reports?").fill(
        "The ward now has one kind of driver."
    )
    press(officer, "Sign off")
    expect(officer.locator("main")).to_contain_text("Signed off")
