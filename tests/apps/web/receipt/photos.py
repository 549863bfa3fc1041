"""A photo that says who took it, and where."""

import io

from PIL import ExifTags, Image


def photo():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist], exif[ExifTags.Base.Orientation] = "Jane Doe", 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    Image.new("RGB", (40, 20)).save(out := io.BytesIO(), "JPEG", exif=exif, comment="Jane Doe")
    return out.getvalue()
