"""A PDF that release 0.1.0 stored is redrawn for every reader."""

import io

import pytest
from django.urls import reverse
from pypdf import PdfReader
from pypdf.annotations import Text
from pypdf.generic import NameObject, TextStringObject

from pse_reporting import limits
from pse_reporting.events.models import Attachment, Report
from tests.apps.events.attachments.pdfs import blank_pdf, written


def with_an_author():
    writer = blank_pdf()
    comment = Text(rect=(10, 10, 30, 30), text="Look here")
    comment[NameObject("/T")] = TextStringObject("Jane")
    writer.add_annotation(0, comment)
    return written(writer)


@pytest.fixture(params=["page", "API", "receipt"])
def open_old_pdf(request, cast, browser, api):
    reporter = browser()
    reporter.post("/report/", {"narrative": "A fall"})

    def store_and_open(data):
        attachments = Report.objects.get().attachments
        pk = attachments.create(content_type="application/pdf", data=data, needs_redrawing=True).pk
        if request.param == "page":
            return browser(cast.officer).get(reverse("attachment", args=[pk]))
        if request.param == "API":
            return api(cast.officer).get(f"/api/v1/attachments/{pk}/")
        return reporter.get(reverse("receipt-attachment", args=[pk]))

    return store_and_open


def test_the_reader_gets_no_author_and_the_stored_file_is_unchanged(open_old_pdf):
    original = with_an_author()
    served = open_old_pdf(original).content
    assert b"Jane" in original
    assert b"Jane" not in served
    assert len(PdfReader(io.BytesIO(served)).pages) == 1
    assert bytes(Attachment.objects.get().data) == original


def test_one_that_cannot_be_redrawn_is_refused_with_the_reason(open_old_pdf):
    response = open_old_pdf(written(blank_pdf(pages=limits.PDF_PAGES + 1)))
    assert response.status_code == 400
    assert f"The PDF has over {limits.PDF_PAGES} pages" in response.text
