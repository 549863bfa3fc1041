"""Making small PDFs to attach."""

import io

from pypdf import PdfWriter


def blank_pdf(pages=1, side=200):
    writer = PdfWriter()
    for _ in range(pages):
        writer.add_blank_page(side, side)
    return writer


def written(writer):
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()
