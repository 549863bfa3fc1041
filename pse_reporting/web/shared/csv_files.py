"""Answering with a CSV file."""

from django.http import HttpResponse


def csv_download(filename: str) -> HttpResponse:
    """An empty file, into which the caller writes a table."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=headers)
    response.write("\N{BYTE ORDER MARK}")  # Excel needs it to read the file as UTF-8.
    return response
