"""Photos and PDFs are redrawn, so that nothing in one says who made it."""

import io
import re

import pillow_heif
import pypdfium2
import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from PIL import ExifTags, Image
from pypdf import PdfReader
from pypdf.actions import JavaScript
from pypdf.annotations import Rectangle, Text
from pypdf.generic import NameObject, TextStringObject

from pse_reporting import limits
from pse_reporting.events.attachments.cleaning import clean_file
from tests.apps.events.attachments.pdfs import blank_pdf, written
from tests.support import reference_data


def cleaned(data):
    return clean_file(ContentFile(data))


def saved(image, kind, **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def test_a_pdf_keeps_no_comment_author_script_or_time():
    writer = blank_pdf(pages=3)
    comment = Text(rect=(10, 10, 30, 30), text="Look here")
    comment[NameObject("/T")] = TextStringObject("Jane Doe")
    comment[NameObject("/M")] = TextStringObject("D:20260304031500")
    writer.add_annotation(0, comment)
    writer.add_open_action(JavaScript("app.alert('Jane Doe')"))
    clean = cleaned(written(writer))
    pages = PdfReader(io.BytesIO(clean.data)).pages
    assert clean.content_type == "application/pdf"
    assert [round(page.mediabox.width) for page in pages] == [200, 200, 200]
    assert not re.search(rb"Jane|/Annots|/JavaScript|Date|D:20", clean.data)


def test_a_box_drawn_over_words_in_a_pdf_still_covers_them():
    writer = blank_pdf()
    writer.add_annotation(0, Rectangle(rect=(50, 50, 150, 150), interior_color="000000"))
    page = pypdfium2.PdfDocument(cleaned(written(writer)).data)[0].render().to_pil().convert("L")
    assert page.getpixel((100, 100)) < 10
    assert page.getpixel((10, 10)) > 245


def test_a_photo_inside_a_pdf_loses_its_position():
    original = reference_data("failing/photo-in-pdf.pdf").read_bytes()
    assert b"Exif" in original
    clean = cleaned(original).data
    assert b"Exif" not in clean
    assert len(PdfReader(io.BytesIO(clean)).pages) == 1


def test_a_poster_sized_page_is_drawn_with_few_pixels():
    page = PdfReader(io.BytesIO(cleaned(written(blank_pdf(side=14_000))).data)).pages[0]
    assert page.images[0].image.width < 2_200


def test_a_pdf_with_too_many_pages_is_refused():
    with pytest.raises(ValidationError, match="over 50 pages"):
        cleaned(written(blank_pdf(pages=limits.PDF_PAGES + 1)))


def test_a_pdf_with_a_password_is_refused_for_that():
    writer = blank_pdf()
    writer.encrypt("secret")
    with pytest.raises(ValidationError, match="needs a password"):
        cleaned(written(writer))


def test_a_conversion_is_stopped_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(limits, "CONVERSION_SECONDS", 0)
    with pytest.raises(ValidationError, match="took too long"):
        cleaned(written(blank_pdf()))


def test_a_sixteen_bit_grey_png_keeps_its_shades():
    scan = Image.new("I;16", (3, 1))
    scan.putdata([0, 128 * 257, 65_535])
    clean = Image.open(io.BytesIO(cleaned(saved(scan, "PNG")).data))
    assert [clean.getpixel((x, 0))[0] for x in range(3)] == [0, 128, 255]


def test_an_iphones_heic_becomes_an_upright_jpeg_without_its_position():
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    clean = cleaned(saved(Image.new("RGB", (128, 64), "red"), "HEIF", exif=exif.tobytes()))
    photo = Image.open(io.BytesIO(clean.data))
    assert clean.content_type == "image/jpeg"
    assert photo.size == (64, 128)
    assert photo.getpixel((30, 30))[0] > 240
    assert not photo.getexif()


def test_a_small_png_of_very_many_pixels_is_refused():
    with pytest.raises(ValidationError, match="over 25 megapixels"):
        cleaned(saved(Image.new("1", (12_000, 9_000)), "PNG"))


def test_a_phones_largest_jpeg_is_scaled_down():
    clean = cleaned(saved(Image.new("L", (12_000, 9_000)), "JPEG"))
    assert Image.open(io.BytesIO(clean.data)).size == (4_000, 3_000)
