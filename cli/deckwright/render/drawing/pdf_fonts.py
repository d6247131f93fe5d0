"""A font in a PDF: only the glyphs that are used, each with the letters that it is searched and copied as."""

import hashlib
import re
from functools import cache
from itertools import groupby

import uharfbuzz as hb

from deckwright.render.drawing.fonts import Font
from deckwright.render.drawing.paint import n
from deckwright.render.drawing.pdf_file import PdfFile, in_hex

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""
_MOST_ENTRIES = 100


class PdfFont:
    def __init__(self, font: Font, file: PdfFile) -> None:
        self._font = font
        self._file = file
        self.number = file.reserve()
        self._letters: dict[int, str] = {}
        self._width = cache(self._glyph_width)
        self._used = {0}
        self.word, self.standing_for = cache(self._word), cache(self._standing_for)

    def _glyph_width(self, glyph: int) -> int:
        self._used.add(glyph)
        return round(1000 * int(self._font.glyphs.get_glyph_h_advance(glyph)) / self._font.em)

    def _word(self, word: str, is_right_to_left: bool) -> str:
        """What goes between the brackets of `[] TJ`, at a font size of 1."""
        glyphs = self._font.shape(word, is_right_to_left).glyphs
        starts = sorted({glyph.cluster for glyph in glyphs})
        letters = {start: word[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)}
        parts = []
        for start, same in groupby(glyphs, lambda glyph: glyph.cluster):
            cluster, shown = list(same), ""
            for glyph in cluster:
                back = round(self._width(glyph.id) - 1000 * (glyph.advance - glyph.right))
                one = f"{f'{-1000 * glyph.right:.0f}' if glyph.right else ''}<{glyph.id:04x}>{back or ''} "
                shown += f"] TJ {n(glyph.up, 3)} Ts [{one}] TJ 0 Ts [" if glyph.up else one
            # A glyph can stand for only one text, and several glyphs cannot share one.
            if len(cluster) > 1 or self._letters.setdefault(cluster[0].id, letters[start]) != letters[start]:
                shown = f"] TJ {copied_as(letters[start], f'[{shown}] TJ')} ["
            parts.append(shown)
        return "".join(parts).replace("> <", "")

    def _standing_for(self, text: str) -> str:
        """A glyph that is copied as this text. It is for a font whose glyphs are never seen."""
        # The first two are the box and the space, which a reader passes over.
        glyph = len(self._letters) % (self._font.face.glyph_count - 2) + 2
        self._letters.setdefault(glyph, text)
        self._used.add(glyph)
        return f"<{glyph:04x}>"

    def embed(self) -> None:
        font, add = self._font, self._file.add
        used = sorted(self._used)
        data = font.for_glyphs(used)
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        own_name = font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or font.name
        name = f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', own_name)[:60]}"
        if outlines := hb.Face(data).reference_table("CFF ").data:
            kind, program = "0", f"/FontFile3 {self._file.add_packed('/Subtype/CIDFontType0C', outlines)} 0 R"
        else:
            kind = "2/CIDToGIDMap/Identity"
            program = f"/FontFile2 {self._file.add_packed(f'/Length1 {len(data)}', data)} 0 R"
        above, below = (round(1000 * length) for length in font.extents)
        descriptor = add(
            f"/Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[-1000 {-below} 2000 {above}]/ItalicAngle 0"
            f"/Ascent {above}/Descent {-below}/CapHeight 700/StemV 80{program}"
        )
        widths = "".join(f"{glyph}[{self._width(glyph)}]" for glyph in used)
        inner = add(
            f"/Type/Font/Subtype/CIDFontType{kind}/BaseFont{name}/FontDescriptor {descriptor} 0 R/W[{widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        )
        pairs = [f"<{glyph:04x}> <{in_hex(letters)}>\n" for glyph, letters in sorted(self._letters.items())]
        blocks = (pairs[start : start + _MOST_ENTRIES] for start in range(0, len(pairs), _MOST_ENTRIES))
        table = _CMAP.format("".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks))
        add(
            f"/Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H/DescendantFonts[{inner} 0 R]"
            f"/ToUnicode {self._file.add_packed('', table.encode())} 0 R",
            number=self.number,
        )


def copied_as(text: str, drawing: str) -> str:
    return f"/Span<</ActualText<feff{in_hex(text)}>>> BDC {drawing} EMC"
