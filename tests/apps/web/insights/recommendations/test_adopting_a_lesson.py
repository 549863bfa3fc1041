from pse_reporting.events.models import Lesson
from tests.apps.pages import forms_on


def test_the_officer_titles_the_action_and_the_lesson_describes_it(cast, file, publish, browser):
    publish("ST13", events=[file("ST13")])
    Lesson.objects.update(what_helped="The posters made no difference. We now do hourly rounds.")
    event = file("ST13")
    client = browser(cast.officer)
    page = client.get(f"/events/{event.pk}/")
    assert 'value="We now do hourly rounds."' not in page.text

    (form,) = (form for form in forms_on(page) if "Add the action" in form.buttons)
    form.send(client, "Add the action", title="Start hourly rounds")

    action = event.actions.get()
    assert action.title == "Start hourly rounds"
    assert action.description == "We now do hourly rounds."
    assert action.description in client.text(f"/actions/{action.pk}/")
