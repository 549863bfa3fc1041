"""Forms that arrive at the same moment, on each database."""

import io
from concurrent.futures import ThreadPoolExecutor

import requests
from bs4 import BeautifulSoup
from PIL import Image

from benchmarks.harness.processes import extract

AT_ONCE = 6


def hidden_fields(page):
    fields = BeautifulSoup(page, "html.parser").select("main input[type=hidden]")
    return {field["name"]: field.get("value", "") for field in fields}


def send_at_once(address, cookies, forms, **options):
    # As a header, because `requests` alters cookies that hold quotation marks.
    headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)}

    def send(fields):
        return requests.post(address, fields, headers=headers, allow_redirects=False, timeout=60, **options)

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(send, forms))


def large_photo():
    """It takes long enough to clean that the repeats overlap."""
    data = io.BytesIO()
    Image.effect_noise((1500, 1500), 50).save(data, "JPEG")
    return data.getvalue()


def check_that_repeats_of_a_photo_store_one(server):
    server.submit("/report/", narrative="She fell.", identity="anonymous")
    receipt = server.get("/report/receipt/")
    addition = BeautifulSoup(receipt, "html.parser").select_one("form:has(input[type=file])")
    fields = hidden_fields(f"<main>{addition}</main>") | {"text": "The rail was down."}
    answers = send_at_once(
        f"{server.address}/report/receipt/",
        server.cookies,
        [fields] * AT_ONCE,
        files={"file": ("rail.jpg", large_photo())},
    )
    assert {answer.headers.get("Location") for answer in answers} == {"/report/receipt/"}
    assert len({answer.headers["Set-Cookie"] for answer in answers}) == 1
    receipt = server.get("/report/receipt/")
    assert receipt.count("The rail was down.") == 1
    assert "/files/1/" in receipt
    assert "/files/2/" not in receipt


def check_that_one_of_several_edits_wins(server):
    forms = []
    for number in range(AT_ONCE):
        form = hidden_fields(server.get("/retention/"))
        form["years"] = str(10 + number)
        forms.append(form)

    answers = send_at_once(f"{server.address}/retention/", server.cookies, forms)

    saved = [form["years"] for form, answer in zip(forms, answers, strict=True) if answer.is_redirect]
    stored = extract(r'name="years"\s+value="(\d+)', server.get("/retention/"))
    assert saved == [stored]
    refused = [answer for answer in answers if "Someone else changed this" in answer.text]
    assert len(refused) == AT_ONCE - 1


def test_forms_sent_at_once_save_once(deployment):
    with deployment.up() as server:
        check_that_repeats_of_a_photo_store_one(server)
        server.become_officer()
        check_that_one_of_several_edits_wins(server)
        assert "Traceback" not in server.log.read_text()
