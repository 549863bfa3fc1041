"""The server's log holds no report text."""

import json
import logging

from pse_reporting.logs import JsonLines


def test_a_logged_error_has_its_place_but_not_its_message():
    error = ValueError("Mrs Okafor fell")
    line = JsonLines().format(
        logging.makeLogRecord({"msg": "It failed", "exc_info": (ValueError, error, None)})
    )
    assert json.loads(line)["error"] == "ValueError"
    assert "Okafor" not in line
