"""The size of a WebP picture, from its header alone."""

_HEADER_BYTES = 30
_SIDE_BITS = 14
_SIDE_MASK = (1 << _SIDE_BITS) - 1


def pixels_of_webp(data: bytes) -> int:
    """It is 0 for any other file. The three layouts are those of RFC 9649."""
    if len(data) < _HEADER_BYTES or not data.startswith(b"RIFF") or data[8:12] != b"WEBP":
        return 0
    layout = data[12:16]
    if layout == b"VP8X":  # extended
        width = _number(data[24:27]) + 1
        height = _number(data[27:30]) + 1
    elif layout == b"VP8L":  # lossless
        sides = _number(data[21:25])
        width = (sides & _SIDE_MASK) + 1
        height = (sides >> _SIDE_BITS & _SIDE_MASK) + 1
    elif layout == b"VP8 ":  # lossy
        width = _number(data[26:28]) & _SIDE_MASK
        height = _number(data[28:30]) & _SIDE_MASK
    else:
        return 0
    return width * height


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
