"""Take the manual's pictures from a new demo. Run it with `make pictures`."""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness.installation import Installation

FOLDER = Path(__file__).parent / "pictures"
LAPTOP = {"width": 1280, "height": 760}
PHONE = {"width": 390, "height": 760}
COLOURS = 128  # A page has few, and the files are then a third of the size.
A_FALL = (
    "Found on the floor at 3 am on her way to the toilet. The light was off and her frame was out of reach."
)


class Camera:
    def __init__(self, browser: Browser, address: str) -> None:
        self._browser = browser
        self._address = address

    @contextmanager
    def visit(self, username: str = "", *, screen: dict[str, int] = LAPTOP) -> Iterator[Page]:
        with self._browser.new_context(base_url=self._address, viewport=screen) as context:
            page = context.new_page()
            if username:
                page.goto("/sign-in/")
                page.get_by_label("Username").fill(username)
                page.get_by_label("Password").fill("demo")
                press(page, "Sign in")
            yield page


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def follow(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("link", name=name).first.click()


def take(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def of_staff(camera: Camera) -> None:
    with camera.visit(screen=PHONE) as page:
        page.goto("/report/")
        page.get_by_label("What happened?").fill(A_FALL)
        page.locator(".offer").first.wait_for()
        take(page, "report")
        page.locator(".offer").first.click()
        press(page, "Send")
        page.wait_for_url(lambda address: not address.endswith("/report/"))
        take(page, "receipt")


def of_a_manager(camera: Camera) -> None:
    with camera.visit("manager") as page:
        take(page, "managers-today")
        follow(page, "Start triage")
        take(page, "triage")
        follow(page, "Today", "Flowmed")
        page.get_by_role("button", name="Save the answer").scroll_into_view_if_needed()
        take(page, "unit-answer")
        follow(page, "Lessons", "Huddle", "Alder ward")
        take(page, "huddle")


def of_an_officer(camera: Camera) -> None:
    with camera.visit("officer") as page:
        take(page, "today")
        follow(page, "Reviews", "Safety alerts", "Flowmed")
        take(page, "safety-alert")
        follow(page, "Keyed 2.5")
        take(page, "event")
        follow(page, "Tenfold infusion rates")
        take(page, "outside-lesson")
        follow(page, "Reviews", "A fall with a fracture")
        take(page, "review")
        follow(page, "Actions", "Print labels at the bedside")
        take(page, "action")
        follow(page, "Lessons", "Share")
        page.get_by_label("Call, don't fall").check()
        press(page, "Preview the file")
        take(page, "sharing")


def of_a_specialist(camera: Camera) -> None:
    with camera.visit("pharmacist") as page:
        follow(page, "Inbox")
        take(page, "specialists-inbox")


def of_an_executive(camera: Camera) -> None:
    with camera.visit("executive") as page:
        take(page, "committee-pack")
        follow(page, "Trends")
        take(page, "trends")


def of_an_administrator(camera: Camera) -> None:
    with camera.visit("admin") as page:
        take(page, "checklist")
        follow(page, "Terms")
        take(page, "terms")


def main() -> None:
    chromium = shutil.which(os.environ.get("PSE_TEST_CHROMIUM", "chromium"))
    with (
        TemporaryDirectory() as folder,
        Installation(Path(folder)).serving("pse", "demo") as server,
        sync_playwright() as playwright,
    ):
        camera = Camera(playwright.chromium.launch(executable_path=chromium), server.address)
        for role in (
            of_an_administrator,
            of_an_executive,
            of_a_specialist,
            of_a_manager,
            of_an_officer,
            of_staff,
        ):
            role(camera)


if __name__ == "__main__":
    main()
