"""Photos and PDFs. Each is written afresh, so that nothing in it says who made it, where or when."""

import io

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from PIL import Image, ImageOps
from pypdf import PdfWriter

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Attachment, Report
from pse_reporting.events.visibility import require_sight
from pse_reporting.limits import ATTACHMENT_BYTES, ATTACHMENT_PIXELS, ATTACHMENTS_A_REPORT

_LONGEST_SIDE = 4_000
TOO_LARGE = f"The file is over {ATTACHMENT_BYTES // 10**6} MB, so it was not attached. The report is safe."


def attach(*, report: Report, upload: File[bytes], reviewer: User | None = None) -> Attachment:
    """By the reporter, or by a reviewer, whose file the reporter does not see. Its name is not kept."""
    if reviewer:
        require_sight(reviewer, report.event)
    if upload.size > ATTACHMENT_BYTES:
        raise ValidationError(TOO_LARGE)
    if report.attachments.count() >= ATTACHMENTS_A_REPORT:
        raise ValidationError(f"A report can have {ATTACHMENTS_A_REPORT} attachments. The report is safe.")
    data = upload.read()
    try:
        content_type, clean = _clean_pdf(data) if b"%PDF-" in data[:1024] else _clean_photo(data)
    except ValidationError:
        raise
    except Exception:  # both libraries raise many kinds for a damaged file
        raise ValidationError(
            "That is not a readable photo or PDF, so it was not attached. The report is safe."
        ) from None
    with transaction.atomic():
        attachment = Attachment.objects.create(
            report=report, content_type=content_type, data=clean, added_by=reviewer
        )
        if reviewer:
            audit.record(reviewer, "attachment.added", report.event, detail="Added an attachment.")
    return attachment


def _clean_photo(data: bytes) -> tuple[str, bytes]:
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
    return f"image/{kind.lower()}", out.getvalue()


def _clean_pdf(data: bytes) -> tuple[str, bytes]:
    """The pages alone, without the document's author, dates and scripts."""
    writer = PdfWriter()
    writer.append(io.BytesIO(data), import_outline=False, excluded_fields=["/Metadata", "/PieceInfo", "/AA"])
    writer.write(out := io.BytesIO())
    return "application/pdf", out.getvalue()
