"""Photos and PDFs are written afresh, so that nothing in one says who made it, where or when."""

import io
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.files import File
from PIL import Image, ImageOps
from pypdf import PdfWriter

from pse_reporting.limits import ATTACHMENT_BYTES, ATTACHMENT_PIXELS

_LONGEST_SIDE = 4_000
TOO_LARGE = f"The file is over {ATTACHMENT_BYTES // 10**6} MB, so it was not attached. The report is safe."


@dataclass(frozen=True)
class CleanFile:
    content_type: str
    data: bytes


def clean_file(upload: File[bytes]) -> CleanFile:
    """Convert an upload, or raise ValidationError. This can take seconds: call it outside any transaction."""
    if upload.size > ATTACHMENT_BYTES:
        raise ValidationError(TOO_LARGE)
    data = upload.read()
    try:
        return _clean_pdf(data) if b"%PDF-" in data[:1024] else _clean_photo(data)
    except ValidationError:
        raise
    except Exception:  # both libraries raise many kinds for a damaged file
        raise ValidationError(
            "That is not a readable photo or PDF, so it was not attached. The report is safe."
        ) from None


def _clean_photo(data: bytes) -> CleanFile:
    with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF"]) as original:
        if original.width * original.height > ATTACHMENT_PIXELS:
            raise ValidationError(
                f"The photo is over {ATTACHMENT_PIXELS // 10**6} megapixels. The report is safe."
            )
        original.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = ImageOps.exif_transpose(original).convert("RGBA")
        kind = "PNG" if original.format in ("PNG", "GIF") else "JPEG"
    pixels = Image.new("RGB", upright.size, "white")  # a new image has none of the old one's metadata
    pixels.paste(upright, mask=upright)
    pixels.save(out := io.BytesIO(), kind, quality=90)
    return CleanFile(f"image/{kind.lower()}", out.getvalue())


def _clean_pdf(data: bytes) -> CleanFile:
    """The pages alone, without the document's author, dates and scripts."""
    writer = PdfWriter()
    writer.append(io.BytesIO(data), import_outline=False, excluded_fields=["/Metadata", "/PieceInfo", "/AA"])
    writer.write(out := io.BytesIO())
    return CleanFile("application/pdf", out.getvalue())
