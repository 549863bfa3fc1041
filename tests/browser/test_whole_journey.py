"""One report, from the form to its reporter reading what came of it."""

from playwright.sync_api import expect

from tests.browser.steps import follow, pick_term, press


def file_a_fall(reporter, accessible):
    """Returns the receipt code."""
    reporter.goto("/report/")
    reporter.get_by_label("What happened?").fill("Wombat bay: the rail dropped and he rolled out of bed")
    pick_term(reporter, "fall from bed", "Fall from bed")
    reporter.get_by_label("Did anyone see the fall?").select_option("No")
    reporter.get_by_label("Mild harm").check()
    accessible(reporter)
    press(reporter, "Send report")
    code = reporter.locator("#receipt-code").inner_text()
    press(reporter, "Finish")
    return code


def open_it_from_the_inbox_by_keyboard(officer, accessible):
    officer.goto("/inbox/?all=1")
    accessible(officer)
    officer.locator("#inbox a").first.focus()
    # These keys move down a row, and tick it.
    officer.keyboard.type("jx")
    expect(officer.locator("#inbox input").nth(1)).to_be_checked()
    officer.goto("/inbox/?all=1&q=wombat")
    officer.locator("#inbox a").press("Enter")
    expect(officer.locator("main")).to_contain_text("Did anyone see the fall?")
    accessible(officer)


def ask_the_reporter(officer):
    triage = officer.url
    press(officer, "Keep it open with me")
    officer.goto(triage)
    officer.locator(".page-actions summary").click()
    follow(officer, "Ask the reporter a question")
    officer.get_by_label("Message").fill("Which make of bed?")
    officer.get_by_label("This is a question").check()
    press(officer, "Send")
    expect(officer.get_by_label("What did you find?")).to_be_visible()


def answer_the_question(reporter, code, accessible):
    reporter.goto("/report/find/")
    reporter.get_by_label("Receipt code").fill(code)
    press(reporter, "Open the report")
    expect(reporter.locator(".news-question")).to_contain_text("Which make of bed?")
    reporter.get_by_label("Answer a question").fill("The old grey one")
    accessible(reporter)
    press(reporter, "Send")
    expect(reporter.get_by_text("It is now part of your report.")).to_be_visible()


def start_a_review(officer):
    officer.reload()
    expect(officer.locator(".message-from_reporter")).to_contain_text("The old grey one")
    follow(officer, "See all")
    officer.get_by_label("Add to review").first.check()
    press(officer, "Start a review")
    officer.get_by_label("Title").fill("Bed rails")
    press(officer, "Start the review")


def write_the_findings(officer, accessible):
    follow(officer, "Write the findings")
    officer.get_by_label("Findings").fill("The catch wears out on the old beds.")
    accessible(officer)
    press(officer, "Save")


def plan_a_corrective_action(officer, accessible):
    follow(officer, "Add an action")
    officer.get_by_label("What will be done?").fill("Replace the old beds")
    officer.get_by_label("Owner").select_option(label="Demo Nurse")
    officer.get_by_label("Due").fill("2099-01-01")
    officer.get_by_label("Stronger").check()
    accessible(officer)
    press(officer, "Add the action")
    accessible(officer)


def sign_off(officer):
    follow(officer, "Sign off")
    press(officer, "Sign off")
    expect(officer.locator("main")).to_contain_text("since a reporter last added")
    press(officer, "Sign off")
    expect(officer.get_by_role("status").first).to_contain_text("Signed off")


def test_an_anonymous_reporter_reads_the_outcome_of_the_review(open_browser, demo, signed_in, accessible):
    reporter = open_browser(demo, phone=True)
    code = file_a_fall(reporter, accessible)

    officer = signed_in("officer")
    open_it_from_the_inbox_by_keyboard(officer, accessible)
    ask_the_reporter(officer)
    answer_the_question(reporter, code, accessible)
    start_a_review(officer)
    write_the_findings(officer, accessible)
    plan_a_corrective_action(officer, accessible)
    sign_off(officer)

    reporter.reload()
    expect(reporter.locator("#progress")).to_have_text("Closed")
    expect(reporter.locator(".news-outcome")).to_contain_text("Replace the old beds")

    # These pages are checked here because the journey has given them something to show.
    for path in (
        "/reviews/",
        "/actions/",
        "/actions/1/",
        "/lessons/queue/",
        "/notices/",
        "/inbox/phoned-in/",
    ):
        officer.goto(path)
        accessible(officer)
