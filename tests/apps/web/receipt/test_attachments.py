import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pypdf import PdfReader, PdfWriter

from pse_reporting.events.models import Attachment, Report
from tests.apps.web.receipt.photos import photo


@pytest.fixture
def upload(browser, units):
    reporter = browser()
    reporter.post("/report/", {"narrative": "See the photo", "unit": units.alder.pk})

    def send(data):
        return reporter.post(
            "/report/receipt/", {"file": SimpleUploadedFile("Jane Doe.jpg", data)}, follow=True
        )

    send.reporter = reporter
    return send


def test_a_photo_loses_its_position_and_author_but_stays_upright(upload):
    upload(photo())
    served = upload.reporter.get(f"/report/receipt/files/{Attachment.objects.get().pk}/")
    image = Image.open(io.BytesIO(served.content))
    assert (image.size, dict(image.getexif())) == ((20, 40), {})
    assert "Jane" not in str(served.content) + str(served.headers)


def test_a_pdf_loses_its_author(upload):
    writer = PdfWriter()
    writer.add_blank_page(100, 100), writer.add_metadata({"/Author": "Jane Doe"})
    writer.write(out := io.BytesIO())
    upload(out.getvalue())
    stored = PdfReader(io.BytesIO(Attachment.objects.get().data))
    assert (len(stored.pages), stored.metadata) == (1, None)


@pytest.mark.parametrize(
    ("size", "message"), [(15_000_001, "over 15 MB"), (30, "not a readable photo or PDF")]
)
def test_a_refusal_is_clear_and_keeps_the_report(upload, size, message):
    assert message in upload(b"<svg onload=alert(1)>".ljust(size)).text
    assert (Report.objects.count(), Attachment.objects.count()) == (1, 0)


def test_a_reviewers_file_is_not_the_reporters_to_see(upload, cast, browser):
    file = SimpleUploadedFile("a.jpg", photo())
    browser(cast.manager).post(f"/events/{Report.objects.get().event_id}/attach/", {"file": file})
    assert upload.reporter.get(f"/report/receipt/files/{Attachment.objects.get().pk}/").status_code == 404
