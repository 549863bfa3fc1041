"""Turning a file's bytes into text, and saying how that was done."""

import codecs
import re
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

from ontology.tables.problems import refusal

# The encodings that a person is offered, with what each is for. A command takes any that Python knows.
ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "iso-8859-2": "Central European",
    "koi8-r": "Russian",
    "macintosh": "Western European",
    "cp850": "Western European, DOS",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
    "utf-8": "Unicode",
}

_USUAL_ENCODINGS = ["utf-8", "windows-1252"]
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_LETTER_BEYOND_ASCII = re.compile(r"[^\W\x00-\x7f]")
_CHARACTERS_SHOWN_EACH_SIDE = 60


@dataclass(frozen=True)
class Decoded:
    """A file's text. It takes the text, and the name of the encoding that it was read in."""

    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        """Return whether the file was in UTF-8, UTF-16 or UTF-32."""
        return codecs.lookup(self.encoding).name.startswith("utf")

    def telling_line(self) -> str:
        """Return part of a line that another encoding would read differently, or "" if there is none."""
        found = _LETTER_BEYOND_ASCII.search(self.text) or _BEYOND_ASCII.search(self.text)
        if not found:
            return ""
        position = found.start()
        before = self.text[max(position - _CHARACTERS_SHOWN_EACH_SIDE, 0) : position]
        after = self.text[position : position + _CHARACTERS_SHOWN_EACH_SIDE]
        return re.split(r"[\r\n]", before)[-1] + re.split(r"[\r\n]", after)[0]


def decode(data: bytes, encoding: str = "") -> Decoded:
    """Take a file's bytes and the encoding that was chosen, if any, and return its text without NULs.

    A byte-order mark outranks the choice. A choice that cannot be right raises TableError.
    """
    read = UnicodeDammit(data, user_encodings=[encoding] if encoding else _USUAL_ENCODINGS)
    text = (read.unicode_markup or "").replace("\0", "")
    decoded = Decoded(text, read.original_encoding or "utf-8")
    has_mark = bool(read.detector.sniffed_encoding)
    if encoding and text and not has_mark:
        is_as_chosen = codecs.lookup(decoded.encoding).name == codecs.lookup(encoding).name
        if not is_as_chosen or read.contains_replacement_characters:
            raise refusal(f"The file is not in the encoding {encoding}. Choose another.")
    return decoded
