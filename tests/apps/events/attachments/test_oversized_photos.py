"""A photo with too many pixels is told so, and is not called unreadable."""

import io
import struct

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from PIL import Image

from pse_reporting.events.attachments.cleaning import clean_file
from pse_reporting.events.attachments.webp import pixels_of_webp


def saved(kind, **options):
    out = io.BytesIO()
    Image.new("RGB", (300, 70)).save(out, kind, **options)
    return bytearray(out.getvalue())


def test_a_webp_too_large_to_open_is_refused_for_its_size():
    photo = saved("WEBP")
    photo[26:30] = struct.pack("<HH", 16_000, 12_000)
    with pytest.raises(ValidationError, match="over 25 megapixels"):
        clean_file(ContentFile(photo))


def test_a_progressive_jpeg_too_large_to_hold_is_refused_for_its_size():
    photo = saved("JPEG", progressive=True, subsampling=0)
    frame = photo.index(b"\xff\xc2")
    photo[frame + 5 : frame + 9] = struct.pack(">HH", 9_000, 12_000)
    with pytest.raises(ValidationError, match="over 65 megapixels"):
        clean_file(ContentFile(photo))


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"xmp": b"<x/>"}])
def test_each_layout_of_webp_gives_its_size(options):
    assert pixels_of_webp(bytes(saved("WEBP", **options))) == 300 * 70
