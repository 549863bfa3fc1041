"""A program that sends too much is answered in JSON."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.limits import FIELDS_A_REQUEST, REQUEST_BYTES

TOO_LONG = "a" * (REQUEST_BYTES + 1)


@pytest.mark.parametrize(
    ("path", "format_name"), [("/api/v1/reports/", "json"), ("/api/v1/receipt/attachments/", "multipart")]
)
def test_an_oversized_body_is_told_its_limit(api, cast, path, format_name):
    response = api().post(path, {"narrative": TOO_LONG}, format=format_name)
    assert response.status_code == 413
    assert response.json() == {"detail": "The request is over 5 MB."}


@pytest.mark.parametrize("is_files", [False, True])
def test_too_many_parts_are_refused_in_json(api, cast, is_files):
    files = [SimpleUploadedFile("a.jpg", b"a") for _ in range(101)]
    parts = files if is_files else ["a"] * (FIELDS_A_REQUEST + 10)
    response = api().post("/api/v1/receipt/attachments/", {"file": parts}, format="multipart")
    assert response.status_code == 400
    assert response.json() == {"detail": "The request has too many fields or files."}
