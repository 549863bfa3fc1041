"""Coming back to a receipt."""

from tests.apps.web.report.reporting import SHOWN, code_in, rows_by_model, send


def test_the_receipt_survives_a_reload(browser):
    client = browser()
    response = send(client)
    assert response.redirect_chain == [("/report/receipt/", 302)]
    assert code_in(response) in client.text("/report/receipt/")


def test_the_receipt_opens_by_a_loosely_typed_code(browser):
    code = code_in(send(browser()))
    typed = code.lower().replace("-", " ").replace("0", "o")
    assert SHOWN in browser().post("/report/find/", {"code": typed}, follow=True).text


def test_an_unknown_code_opens_nothing(browser):
    send(browser())
    assert "No report has this code" in browser().post("/report/find/", {"code": "0" * 16}).text


def test_the_code_is_stored_nowhere(browser):
    code = code_in(send(browser()))
    browser().post("/report/find/", {"code": code}, follow=True)
    assert code.replace("-", "") not in str(rows_by_model()).replace("-", "")


def test_too_many_tries_open_nothing_even_with_the_right_code(browser, monkeypatch):
    code = code_in(send(browser()))
    monkeypatch.setattr("pse_reporting.limits.RECEIPT_TRIES_AN_HOUR", 0)
    page = browser().post("/report/find/", {"code": code}, follow=True).text
    assert "Too many tries" in page
    assert SHOWN not in page
