"""Knows deckwright's own renders, reports and logs by their first bytes, or a PDF or ZIP by its last."""

import os
import re
from pathlib import Path

PNG_SOFTWARE = "deckwright"

START_BYTES = 4096
# It stands at the very end, so a copy to which a reader has added notes or pages is no longer ours.
MARK = b"%Made by deckwright\n"
_END = re.compile(MARK + rb"(?:startxref\s+[0-9]+\s+%%EOF\s*)?\Z")
_END_BYTES = 100
_PAGE = rb'<!DOCTYPE html>\s*<html lang="en">\s*(?:<head>\s*)?<meta charset="utf-8">\s*'
_POLICY = b"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';"""
_PNG = rb"\x89PNG\r\n\x1a\n.{25}"
_STARTS = b"|".join(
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
)


def is_own_output(data: bytes) -> bool:
    return bool(re.match(_STARTS, data[:START_BYTES], re.DOTALL))


def can_be_made_again(path: Path) -> bool:
    """True for an empty file too, since nothing is lost with it."""
    try:
        with path.open("rb") as file:
            start = file.read(START_BYTES)
            if not start.startswith((b"%PDF", b"PK")):
                return not start or is_own_output(start)
            file.seek(max(0, file.seek(0, os.SEEK_END) - _END_BYTES))
            return _END.search(file.read()) is not None
    except OSError:
        return False


def marked_as_ours(pdf: bytes) -> bytes:
    """Given a PDF or its last part. A comment there moves no object."""
    body, keyword, end = pdf.rpartition(b"startxref")
    return b"".join([body, MARK, keyword, end])
