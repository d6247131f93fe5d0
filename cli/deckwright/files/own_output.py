"""Knows deckwright's own renders, reports and logs by their first bytes, those of earlier releases too."""

import mmap
import re
from pathlib import Path

PNG_SOFTWARE = "deckwright"

_START_BYTES = 4096
# plutoprint draws with cairo, which is known by the comment on its second line.
_PDF_MAKERS = rb"\n%\xb5\xed\xae\xfb|Skia/PDF|PDFium"
_PAGE = rb'<!DOCTYPE html>\s*<html lang="en">\s*(?:<head>\s*)?<meta charset="utf-8">\s*'
_POLICY = b"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';"""
_PNG = rb"\x89PNG\r\n\x1a\n.{25}"
_STARTS = re.compile(
    b"|".join(
        [
            _PAGE + rb'(?:<meta name="viewport"[^>]*>\s*)?' + _POLICY,
            _PAGE + rb"<title>Deckwright's symbols",
            _PNG + rb".{4}tEXtSoftware\0" + PNG_SOFTWARE.encode(),
            # Before images were signed: 300 dpi and nothing else, and a level of compression that is no default.
            _PNG + rb"\0\0\0\x09pHYs\0\0\x2e\x23\0\0\x2e\x23\x01.{8}IDAT\x78\x5e",
            rb"Match 1: [^\n]* against ",
            rb'\{\n  "SaveName": [^\n]*\n  "ObjectStates"',
            rb"\xef\xbb\xbffile,name,copies,back\r\n",
        ]
    ),
    re.DOTALL,
)


def is_own_output(data: bytes) -> bool:
    return bool(_STARTS.match(data[:_START_BYTES]))


def can_be_made_again(path: Path) -> bool:
    """True for an empty file too, since nothing is lost with it."""
    try:
        with path.open("rb") as file:
            start = file.read(_START_BYTES)
            if not start.startswith(b"%PDF"):
                return not start or is_own_output(start)
            # Each sheet's margin has words in the embedded font, put there by one of the two PDF engines.
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pdf:
                return pdf.find(b"SourceSans3", 0) > 0 and re.search(_PDF_MAKERS, pdf) is not None
    except OSError:
        return False
