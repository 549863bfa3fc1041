"""Coming back to a receipt."""

from tests.apps.web.report.reporting import SHOWN, code_in, rows_by_model, send


def test_the_receipt_survives_a_reload_and_opens_by_its_code(browser):
    client = browser()
    response = send(client)
    code = code_in(response)
    assert response.redirect_chain == [("/report/receipt/", 302)]
    assert code in client.text("/report/receipt/")
    typed = code.lower().replace("-", " ").replace("0", "o")
    assert SHOWN in browser().post("/report/find/", {"code": typed}, follow=True).text
    assert "No report has this code" in browser().post("/report/find/", {"code": "0" * 16}).text
    assert code.replace("-", "") not in str(rows_by_model()).replace("-", "")
