from playwright.sync_api import expect


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def test_from_an_anonymous_report_to_its_reporter_reading_the_outcome(
    open_browser, demo, signed_in, accessible
):
    reporter = open_browser(demo, phone=True)
    reporter.goto("/report/")
    reporter.get_by_label("What happened?").fill("Wombat bay: the rail dropped and he rolled out of bed")
    reporter.get_by_label("Type a few letters").fill("fall from bed")
    reporter.locator(".option", has_text="Fall from bed").click()
    reporter.get_by_label("Did anyone see the fall?").select_option("No")
    reporter.get_by_label("Mild harm").check()
    accessible(reporter)
    click(reporter, "Send report")
    code = reporter.locator("#receipt-code").inner_text()
    click(reporter, "Finish")

    officer = signed_in("officer")
    officer.goto("/inbox/?all=1")
    accessible(officer)
    officer.locator("#inbox a").first.focus()
    officer.keyboard.type("jx")
    expect(officer.locator("#inbox input").nth(1)).to_be_checked()
    officer.goto("/inbox/?all=1&q=wombat")
    officer.locator("#inbox a").press("Enter")
    expect(officer.locator("main")).to_contain_text("Did anyone see the fall?")
    accessible(officer)
    triage = officer.url
    click(officer, "Keep it open with me")
    officer.goto(triage)
    click(officer, "Ask the reporter a question", "link")
    officer.get_by_label("Message").fill("Which make of bed?")
    officer.get_by_label("This is a question").check()
    click(officer, "Send")

    reporter.goto("/report/find/")
    reporter.get_by_label("Receipt code").fill(code)
    click(reporter, "Open the report")
    expect(reporter.locator(".message-question")).to_contain_text("Which make of bed?")
    reporter.get_by_label("Answer a question").fill("The old grey one")
    accessible(reporter)
    click(reporter, "Send")

    officer.reload()
    expect(officer.locator(".message-from_reporter")).to_contain_text("The old grey one")
    officer.get_by_label("Include in the review").first.check()
    click(officer, "Start a review")
    officer.get_by_label("Title").fill("Bed rails")
    click(officer, "Start the review")
    click(officer, "Write the findings", "link")
    officer.get_by_label("Findings").fill("The catch wears out on the old beds.")
    accessible(officer)
    click(officer, "Save")
    click(officer, "Add an action", "link")
    officer.get_by_label("What will be done?").fill("Replace the old beds")
    officer.get_by_label("Owner").select_option(label="Demo Nurse")
    officer.get_by_label("Due").fill("2099-01-01")
    officer.get_by_label("Stronger").check()
    accessible(officer)
    click(officer, "Add the action")
    accessible(officer)
    click(officer, "Sign off", "link")
    click(officer, "Sign off")

    reporter.reload()
    expect(reporter.locator("#progress")).to_have_text("closed")
    expect(reporter.locator(".message-outcome")).to_contain_text("Replace the old beds")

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
