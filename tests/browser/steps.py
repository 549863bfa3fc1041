"""What a person does on a page, for the tests that use a real browser."""

import io

from PIL import Image

DEMO_PASSWORD = "demo"


def fill_in_sign_in(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(DEMO_PASSWORD)


def press(page, name):
    """Press the first button whose name has these words."""
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    """Follow the first link whose name has these words."""
    page.get_by_role("link", name=name).first.click()


def pick_term(page, typed, label):
    page.get_by_label("Type a few letters").fill(typed)
    page.locator(".option", has_text=label).click()


def choose_photo(page, label="A photo or PDF"):
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(photo, "JPEG")
    file = {"name": "bed.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    page.get_by_label(label).set_input_files(file)


def ranked_references(page):
    """The references of the similar cases, in the order that the page shows them."""
    return page.locator("#ranked .case").evaluate_all("cases => cases.map(each => each.dataset.reference)")
