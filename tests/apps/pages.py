"""Reading a page's forms as a browser does."""

from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup


@dataclass
class PageForm:
    action: str
    fields: dict  # what it would send, untouched
    buttons: dict  # by label, what pressing each adds
    element: object

    def send(self, client, button=None, **answers):
        pressed = self.buttons[button] if button else {}
        return client.post(self.action, self.fields | pressed | answers)

    def double_click(self, client, button=None, **answers):
        """Both responses. The browser abandons the first, cookies and all."""
        cookies = deepcopy(client.cookies)
        first = self.send(client, button, **answers)
        client.cookies = cookies
        return first, self.send(client, button, **answers)


def forms_on(response):
    address = response.wsgi_request.get_full_path()
    page = BeautifulSoup(response.text, "html.parser")
    return [
        PageForm(urljoin(address, element.get("action", "")), _fields(element), _buttons(element), element)
        for element in page.select("main form[method=post]")
    ]


def form_with(button, response):
    return next(form for form in forms_on(response) if button in form.buttons)


def press(client, button, response, **answers):
    return form_with(button, response).send(client, button, **answers)


def as_shown(response):
    """What all the page's forms together would send, untouched."""
    fields = {}
    for field in BeautifulSoup(response.text, "html.parser").select("main input[name], main textarea"):
        if field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
            fields.setdefault(field["name"], []).append(field.get("value", field.text.strip()))
    return fields


def go_ahead(client, address, answers, **options):
    """Send the answers, and then again from the check step."""
    asked = BeautifulSoup(client.post(address, answers).text, "html.parser")
    confirmation = asked.select_one("input[name=confirmed]")["value"]
    return client.post(address, answers | {"confirmed": confirmation}, **options)


def _fields(form):
    fields = {}
    for field in form.select("input[name], textarea[name], select[name]"):
        values = _values(field)
        if values and not field.has_attr("disabled"):
            fields.setdefault(field["name"], []).extend(values)
    return fields


def _values(field):
    if field.name == "textarea":
        return [field.text.removeprefix("\n")]
    if field.name == "select":
        chosen = field.select("option[selected]") or field.select("option")[:1]
        return [option.get("value", option.text) for option in chosen]
    if field.get("type") in ("radio", "checkbox"):
        return [field.get("value", "on")] if field.has_attr("checked") else []
    return [] if field.get("type") == "file" else [field.get("value", "")]


def _buttons(form):
    buttons = {}
    for button in form.select("button:not([type=button])"):
        label = " ".join(button.text.split())
        buttons[label] = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
    return buttons
