"""Redraws a photo or PDF from its pixels alone. `cleaning` runs this as a program, once for each file.

It reads the file from standard input, and writes a content type, a line break and the new file.
To refuse the file, it writes the reason and exits with `REFUSED`.
"""

import io
import math
import sys

import pillow_heif
import pypdfium2
from PIL import Image, ImageOps

from pse_reporting import limits
from pse_reporting.events.attachments.webp import pixels_of_webp

REFUSED = 3

_LONGEST_SIDE = 4_000
_MOST_PIXELS = {
    "JPEG": limits.JPEG_PIXELS,
    "MPO": limits.JPEG_PIXELS,  # a phone's JPEG that carries a second picture
    "HEIF": limits.HEIC_PIXELS,
}
_PHOTO_QUALITY = 90
_PAGE_QUALITY = 80
_PDF_HEADER_BYTES = 1024  # PDF readers accept a header anywhere within these.
_SIXTEEN_BIT_GREYS_A_GREY = 257
_POINTS_AN_INCH = 72
_DOTS_AN_INCH = 150
_PIXELS_A_PAGE = 4_400_000  # A3 at that resolution


class RefusedError(Exception):
    """Its message tells the sender why the file cannot be used."""


def redraw_photo(data: bytes) -> tuple[str, bytes]:
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.MAX_IMAGE_PIXELS = None  # the limits below are stricter, and say what is wrong
    # Merely opening a large WebP takes more memory than there is.
    _require_at_most(limits.OTHER_PHOTO_PIXELS, pixels=pixels_of_webp(data))
    photo = Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF", "HEIF"])
    _require_at_most(_most_pixels(photo), pixels=photo.width * photo.height)
    kind = "PNG" if photo.format in ("PNG", "GIF") else "JPEG"
    out = io.BytesIO()
    _on_white(_small_and_upright(photo)).save(out, kind, quality=_PHOTO_QUALITY)
    return f"image/{kind.lower()}", out.getvalue()


def _most_pixels(photo: Image.Image) -> int:
    if photo.info.get("progressive"):
        return limits.PROGRESSIVE_JPEG_PIXELS
    return _MOST_PIXELS.get(photo.format or "", limits.OTHER_PHOTO_PIXELS)


def _require_at_most(most_pixels: int, *, pixels: int) -> None:
    if pixels > most_pixels:
        raise RefusedError(f"The photo is over {most_pixels // 10**6} megapixels")


def _small_and_upright(photo: Image.Image) -> Image.Image:
    if photo.mode == "I;16":
        # Pillow converts 16-bit grey by clipping at 255, which turns nearly all of it white.
        photo = photo.point(lambda grey: grey / _SIXTEEN_BIT_GREYS_A_GREY).convert("L")
        photo.info.pop("transparency", None)
    # With a gap of 1, a large JPEG is scaled down while it is decoded.
    photo.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), reducing_gap=1)
    ImageOps.exif_transpose(photo, in_place=True)
    return photo


def _on_white(photo: Image.Image) -> Image.Image:
    """A new image, which has none of the old one's metadata."""
    with_alpha = photo.convert("RGBA")
    pixels = Image.new("RGB", photo.size, "white")
    pixels.paste(with_alpha, mask=with_alpha)
    return pixels


def redraw_pdf(data: bytes) -> tuple[str, bytes]:
    """A picture of each page. Comments' authors, scripts and the photos' own metadata are left behind."""
    document = _open_pdf(data)
    if len(document) > limits.PDF_PAGES:
        raise RefusedError(f"The PDF has over {limits.PDF_PAGES} pages")
    out = io.BytesIO()
    for number, page in enumerate(document):
        scale = _scale_for(*page.get_size())
        page.render(scale=scale).to_pil().save(
            out,
            "PDF",
            append=number > 0,
            resolution=scale * _POINTS_AN_INCH,
            quality=_PAGE_QUALITY,
            creationDate=None,  # these two would give the time of an anonymous upload
            modDate=None,
        )
        page.close()
        if out.getbuffer().nbytes > limits.REDRAWN_PDF_BYTES:
            raise RefusedError(f"The PDF's pages come to over {limits.REDRAWN_PDF_BYTES // 10**6} MB")
    return "application/pdf", out.getvalue()


def _open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise RefusedError("The PDF needs a password") from None
        raise
    document.init_forms()  # so that what was typed into a form is drawn
    return document


def _scale_for(width: float, height: float) -> float:
    """Pixels for each point of the page."""
    usual = _DOTS_AN_INCH / _POINTS_AN_INCH
    largest_by_area = math.sqrt(_PIXELS_A_PAGE / (width * height))
    largest_by_side = _LONGEST_SIDE / max(width, height)
    return min(usual, largest_by_area, largest_by_side)


def _limit_memory() -> None:
    if sys.platform == "linux":  # other systems lack this limit, or ignore it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (limits.CONVERSION_BYTES, limits.CONVERSION_BYTES))


def main() -> None:
    _limit_memory()
    data = sys.stdin.buffer.read()
    redraw = redraw_pdf if b"%PDF-" in data[:_PDF_HEADER_BYTES] else redraw_photo
    try:
        content_type, redrawn = redraw(data)
    except RefusedError as refusal:
        sys.stdout.write(str(refusal))
        sys.exit(REFUSED)
    except MemoryError:
        sys.stdout.write("The file's pictures are too large to convert")
        sys.exit(REFUSED)
    sys.stdout.buffer.write(content_type.encode() + b"\n" + redrawn)


if __name__ == "__main__":
    main()
