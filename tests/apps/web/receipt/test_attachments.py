"""Photos and PDFs that are added on a receipt."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pypdf import PdfReader, PdfWriter

from pse_reporting.events.models import Attachment, Report
from tests.apps.web.receipt.photos import photo


@pytest.fixture
def reporter(browser, units):
    client = browser()
    client.post("/report/", {"narrative": "See the photo", "unit": units.alder.pk})
    return client


@pytest.fixture
def upload(reporter):
    def send(data):
        file = SimpleUploadedFile("Jane Doe.jpg", data)
        return reporter.post("/report/receipt/", {"file": file}, follow=True)

    return send


def test_a_photo_loses_its_position_and_author_but_stays_upright(upload, reporter):
    upload(photo())
    served = reporter.get(f"/report/receipt/files/{Attachment.objects.get().pk}/")
    image = Image.open(io.BytesIO(served.content))
    assert image.size == (20, 40)
    assert dict(image.getexif()) == {}
    assert "Jane" not in str(served.content) + str(served.headers)


def test_a_pdf_loses_its_author(upload):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.add_metadata({"/Author": "Jane Doe"})
    out = io.BytesIO()
    writer.write(out)
    upload(out.getvalue())
    stored = PdfReader(io.BytesIO(Attachment.objects.get().data))
    assert len(stored.pages) == 1
    assert stored.metadata is None


@pytest.mark.parametrize(
    ("size", "message"), [(15_000_001, "over 15 MB"), (30, "not a readable photo or PDF")]
)
def test_a_refusal_is_clear_and_keeps_the_report(upload, size, message):
    assert message in upload(b"<svg onload=alert(1)>".ljust(size)).text
    assert Report.objects.count() == 1
    assert Attachment.objects.count() == 0


def test_a_reviewers_file_is_not_the_reporters_to_see(reporter, cast, browser):
    file = SimpleUploadedFile("a.jpg", photo())
    browser(cast.manager).post(f"/events/{Report.objects.get().event_id}/attach/", {"file": file})
    assert reporter.get(f"/report/receipt/files/{Attachment.objects.get().pk}/").status_code == 404


def test_a_program_attaches_a_photo_with_the_receipts_code(api, units):
    code = api().post("/api/v1/reports/", {"narrative": "See the photo"}).json()["code"]
    sent = {"code": code, "file": SimpleUploadedFile("bed.jpg", photo())}

    answer = api().post("/api/v1/receipt/attachments/", sent, format="multipart")

    assert answer.status_code == 200
    assert Attachment.objects.get().report == Report.objects.get()
