"""Marks as PDF. Each symbol, image and font is embedded once."""

import hashlib
import io
import re
import struct
import zlib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import groupby

import uharfbuzz as hb

from deckwright import __version__
from deckwright.files.own_output import marked_as_ours
from deckwright.render.drawing import paths
from deckwright.render.drawing.fonts import Font, built_in
from deckwright.render.drawing.marks import (
    CAPS_TRACKING,
    Bitmap,
    Box,
    Gradient,
    Group,
    Image,
    Mark,
    Shape,
    Stroke,
    Symbol,
    Text,
    TextRun,
    bitmap_of,
)
from deckwright.render.drawing.paint import n, numbers, rgba

# A resource is named by its kind and its object's number, so a drawing tells which it needs.
_RESOURCE = re.compile(r"/([XGSF][0-9]+) ")
_KINDS = {"X": "XObject", "G": "ExtGState", "S": "Shading", "F": "Font"}
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""
_MOST_ENTRIES = 100
POINTS_PER_MM = 72 / 25.4
_JOINS, _CAPS = ("miter", "round", "bevel"), ("butt", "round", "square")
# In ems, as browsers do it.
_THICKENING, _SLANT = 1 / 30, 0.25
_EVERYWHERE = "-9999 -9999 9999 9999"
_EMOJI_PIXELS = 160
# No glyph is larger than this many ems.
_LARGEST_GLYPH = 8


class _PdfFile:
    """Each object is handed to `write` as soon as it is made, so that a long file is never held whole."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._length = 0
        self._places: list[int] = []
        self._put(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def _put(self, data: bytes) -> None:
        self._write(data)
        self._length += len(data)

    def reserve(self) -> int:
        """A number for an object that others refer to before it can be written."""
        self._places.append(0)
        return len(self._places)

    def add(self, entries: str, stream: bytes | None = None, number: int | None = None) -> int:
        """A dictionary, and perhaps its stream."""
        number = number or self.reserve()
        self._places[number - 1] = self._length
        if stream is None:
            self._put(f"{number} 0 obj\n<<{entries}>>\nendobj\n".encode())
        else:
            self._put(f"{number} 0 obj\n<<{entries}/Length {len(stream)}>>\nstream\n".encode())
            self._put(stream)
            self._put(b"\nendstream\nendobj\n")
        return number

    def add_packed(self, entries: str, stream: bytes) -> int:
        return self.add(f"{entries}/Filter/FlateDecode", zlib.compress(stream, 3))

    def finish(self, root: int, info: int) -> None:
        size, places = len(self._places) + 1, "".join(f"{place:010} 00000 n \n" for place in self._places)
        trailer = f"trailer\n<</Size {size}/Root {root} 0 R/Info {info} 0 R>>\nstartxref\n{self._length}\n%%EOF\n"
        self._put(marked_as_ours(f"xref\n0 {size}\n0000000000 65535 f \n{places}{trailer}".encode()))


def _resources_of(drawing: str) -> str:
    names = sorted(set(_RESOURCE.findall(drawing)))
    lists = {kind: "".join(f"/{name} {name[1:]} 0 R" for name in names if name[0] == kind) for kind in _KINDS}
    return f"/Resources<<{''.join(f'/{_KINDS[kind]}<<{listed}>>' for kind, listed in lists.items() if listed)}>>"


def _in_hex(text: str) -> str:
    """As UTF-16, in which nothing that it says can end a string."""
    return text.encode("utf-16-be", "replace").hex()


class _PdfFont:
    def __init__(self, font: Font, file: _PdfFile) -> None:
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
                shown = f"] TJ {_copied_as(letters[start], f'[{shown}] TJ')} ["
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
        pairs = [f"<{glyph:04x}> <{_in_hex(letters)}>\n" for glyph, letters in sorted(self._letters.items())]
        blocks = (pairs[start : start + _MOST_ENTRIES] for start in range(0, len(pairs), _MOST_ENTRIES))
        table = _CMAP.format("".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks))
        add(
            f"/Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H/DescendantFonts[{inner} 0 R]"
            f"/ToUnicode {self._file.add_packed('', table.encode())} 0 R",
            number=self.number,
        )


def _copied_as(text: str, drawing: str) -> str:
    return f"/Span<</ActualText<feff{_in_hex(text)}>>> BDC {drawing} EMC"


class PdfWriter:
    def __init__(self, write: Callable[[bytes], object], title: str = "") -> None:
        self._file = _PdfFile(write)
        self._title = title
        self._tree = self._file.reserve()
        self._pages: list[int] = []
        self._fonts: dict[Font | None, _PdfFont] = {}
        self._mark = lru_cache(maxsize=8192)(self._write)
        self._color = cache(self._set_color)
        self._form, self._image, self._object = cache(self._add_form), cache(self._add_image), cache(self._file.add)

    def add_page(self, size: tuple[float, float], marks: Iterable[Mark], trim: Box | None = None) -> None:
        """With `trim`, the page is a card and its bleed."""
        width, height = (side * POINTS_PER_MM for side in size)
        drawing = f"{numbers(POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, height)} cm 4 M\n{self._drawing(marks)}"
        boxes = f"/MediaBox[0 0 {numbers(width, height)}]"
        if trim:
            corners = trim.x, size[1] - trim.y - trim.height, trim.x + trim.width, size[1] - trim.y
            boxes += f"/BleedBox[0 0 {numbers(width, height)}]"
            boxes += f"/TrimBox[{numbers(*(length * POINTS_PER_MM for length in corners))}]"
        content = self._file.add_packed("", drawing.encode())
        page = f"/Type/Page/Parent {self._tree} 0 R{boxes}{_resources_of(drawing)}/Contents {content} 0 R"
        self._pages.append(self._file.add(page))

    def finish(self) -> None:
        for font in self._fonts.values():
            font.embed()
        add, pages = self._file.add, " ".join(f"{page} 0 R" for page in self._pages)
        add(f"/Type/Pages/Count {len(self._pages)}/Kids[{pages}]", number=self._tree)
        root = add(f"/Type/Catalog/Pages {self._tree} 0 R/ViewerPreferences<</PrintScaling/None>>")
        self._file.finish(root, add(f"/Title<feff{_in_hex(self._title)}>/Producer(deckwright {__version__})"))

    def _drawing(self, marks: Iterable[Mark]) -> str:
        # To look a whole face up would take as long as to look up all of its marks.
        return "".join([self._group(mark) if type(mark) is Group else self._mark(mark) for mark in marks])

    def _write(self, mark: Mark) -> str:
        """Each leaves the state of the page as it found it."""
        match mark:
            case Shape():
                return self._shape(mark)
            case Symbol(_, path, x, y, size, color, opacity) if size > 0:
                form = self._form(f"{paths.as_pdf(path)} f", "0 0 512 512")
                place = numbers(size / 512, 0, 0, size / 512, x, y)
                return f"q {self._color(color, opacity)} {place} cm /X{form} Do Q\n"
            case Image(bitmap, (x, y, width, height), opacity) if width > 0 and height > 0:
                place = numbers(width, 0, 0, -height, x, y + height)
                return f"q {self._faint('ca', opacity)}{place} cm /X{self._image(bitmap)} Do Q\n"
            case Text():
                return self._text(mark)
            case Group():
                return self._group(mark)
        return ""

    def _faint(self, key: str, opacity: float) -> str:
        return f"/G{self._object(f'/{key} {n(max(0, opacity), 3)}')} gs " if opacity < 1 else ""

    def _set_color(self, color: str, opacity: float = 1, is_stroke: bool = False) -> str:
        *channels, alpha = rgba(color) or (0, 0, 0, 1)
        operator, key = ("RG", "CA") if is_stroke else ("rg", "ca")
        return f"{self._faint(key, opacity * alpha)}{numbers(*channels)} {operator}"

    def _stroke(self, stroke: Stroke) -> str:
        dashes = f" [{numbers(*stroke.dashes)}] 0 d" if any(stroke.dashes) else ""
        line = f"{n(stroke.width, 3)} w {_JOINS.index(stroke.join)} j {_CAPS.index(stroke.cap)} J{dashes}"
        return f"{self._color(stroke.color, stroke.opacity, True)} {line}"

    def _shape(self, shape: Shape) -> str:
        if not (path := paths.as_pdf(shape.path)):
            return ""
        fill, rule, drawing = shape.fill, "*" * shape.is_even_odd, ""
        if isinstance(fill, Gradient):
            place = numbers(fill.box.width, 0, 0, fill.box.height, fill.box.x, fill.box.y)
            drawing = f"q {self._faint('ca', shape.opacity)}{path} W{rule} n {place} cm /S{self._shading(fill)} sh Q\n"
        elif fill:
            drawing = f"q {self._color(fill, shape.opacity)} {path} f{rule} Q\n"
        if shape.stroke and shape.stroke.width > 0:
            drawing += f"q {self._stroke(shape.stroke)} {path} S Q\n"
        return drawing

    def _shading(self, gradient: Gradient) -> int:
        start, end = (numbers(*(rgba(color) or (0, 0, 0))[:3]) for color in gradient[:2])
        shape = "3/Coords[.5 .5 0 .5 .5 .72]" if gradient.is_radial else "2/Coords[0 0 0 1]"
        blend = f"/FunctionType 2/Domain[0 1]/N 1/C0[{start}]/C1[{end}]"
        return self._object(f"/ShadingType {shape}/ColorSpace/DeviceRGB/Extend[true true]/Function<<{blend}>>")

    def _group(self, group: Group) -> str:
        clip = None if group.clip is None else paths.as_pdf(group.clip)
        if clip == "":
            return ""
        drawing = self._drawing(group.marks)
        if group.opacity < 1:
            form = self._form(drawing, _EVERYWHERE, "/Group<</S/Transparency>>")
            drawing = f"{self._faint('ca', group.opacity)}/X{form} Do "
        elif group.is_shared:
            drawing = f"/X{self._form(drawing, _EVERYWHERE)} Do "
        transform = f"{numbers(*group.transform)} cm " if group.transform else ""
        return f"q {transform}{f'{clip} W n ' if clip else ''}{drawing}Q\n"

    def _add_form(self, drawing: str, box: str, entries: str = "") -> int:
        entries += f"/Type/XObject/Subtype/Form/BBox[{box}]{_resources_of(drawing)}"
        return self._file.add_packed(entries, drawing.encode())

    def _add_image(self, bitmap: Bitmap) -> int:
        image = f"/Type/XObject/Subtype/Image/Width {bitmap.width}/Height {bitmap.height}/BitsPerComponent 8"
        rgb, grey = "/ColorSpace/DeviceRGB", "/ColorSpace/DeviceGray"
        if bitmap.kind == "jpeg":
            return self._file.add(f"{image}{grey if bitmap.is_grey else rgb}/Filter/DCTDecode", bitmap.data)
        from PIL import Image as Pillow

        if (pixels := Pillow.open(io.BytesIO(bitmap.data))).mode == "RGB":
            rows = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns {bitmap.width}>>"
            return self._file.add(image + rgb + rows, _png_rows(bitmap.data))
        mask = self._file.add_packed(image + grey, pixels.tobytes("raw", "A"))
        return self._file.add_packed(f"{image}{rgb}/SMask {mask} 0 R", pixels.tobytes("raw", "RGB"))

    def _font(self, font: Font | None) -> _PdfFont:
        """None stands for the one that is never seen."""
        return self._fonts.get(font) or self._fonts.setdefault(font, _PdfFont(font or built_in(), self._file))

    def _text(self, text: Text) -> str:
        parts, drawing = [part for line in text.lines for part in line], ""
        if text.outline:
            runs = (part for part in parts if isinstance(part, TextRun) and not part.pen.font.is_in_color)
            outlines = "".join(f"q {self._letters(run, text.size, '1 Tr ')} Q " for run in runs)
            # The words are to be copied only once.
            drawing = f"q {self._stroke(text.outline)} {_copied_as('', outlines)} Q\n"
        return drawing + "".join(
            [self._run(part, text.size) if type(part) is TextRun else self._mark(part) for part in parts]
        )

    def _run(self, run: TextRun, size: float) -> str:
        pen = run.pen
        if pen.font.is_in_color:
            return self._emoji(run, size)
        thickening = f"{self._stroke(Stroke(pen.color, size * _THICKENING))} 2 Tr " if pen.is_thickened else ""
        return f"q {self._color(pen.color)} {self._letters(run, size, thickening)} Q\n"

    def _letters(self, run: TextRun, size: float, state: str) -> str:
        pen, is_reversed = run.pen, run.is_right_to_left
        font = self._font(pen.font)
        words = [font.word(word, is_reversed) for word in pen.letters(run.text).split(" ")]
        shown = font.word(" ", False).join(words[::-1] if is_reversed else words) if len(words) > 1 else words[0]
        place = f"{n(size, 4)} 0 {n(size * _SLANT * pen.is_slanted)} -{n(size, 4)} {n(run.x)} {n(run.y)}"
        state += f"{CAPS_TRACKING} Tc " if pen.is_caps else ""
        return f"{state}BT /F{font.number} 1 Tf {place} Tm [{shown}] TJ ET"

    def _emoji(self, run: TextRun, size: float) -> str:
        """As images, under an unseen letter that is copied as their text."""
        images = []
        for glyph, x, y in run.glyphs(size):
            if image := _glyph_in_color(run.pen.font, glyph):
                left, top, width, height = (size * length for length in image.box)
                images.append(image._replace(box=Box(x + left, y + top, width, height)))
        unseen = self._font(None)
        place = numbers(max(run.width, 0.01), 0, 0, -size, run.x, run.y)
        letter = f"3 Tr BT /F{unseen.number} 1 Tf {place} Tm {unseen.standing_for(run.text)} Tj ET"
        return f"{self._drawing(images)}q {letter} Q\n"


def _png_rows(png: bytes) -> bytes:
    """Its pixels, still filtered and packed, which PDF can read as they are."""
    place, chunks = 8, []
    while place < len(png):
        length, kind = struct.unpack_from(">I4s", png, place)
        chunks += [png[place + 8 : place + 8 + length]] * (kind == b"IDAT")
        place += length + 12
    return b"".join(chunks)


@lru_cache(maxsize=1024)
def _glyph_in_color(font: Font, glyph: int) -> Image | None:
    """An emoji, placed in ems from where it stands on the baseline. None for a glyph that shows nothing."""
    from PIL import Image as Pillow

    extents, em = font.glyphs.get_glyph_extents(glyph), font.em
    if (
        not extents
        or not 0 < min(extents.width, -extents.height) <= extents.width - extents.height < _LARGEST_GLYPH * em
    ):
        return None
    if png := font.glyphs.get_glyph_color_png(glyph).data:
        box = Box(extents.x_bearing / em, -extents.y_bearing / em, extents.width / em, -extents.height / em)
        try:
            return Image(bitmap_of(Pillow.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")), box)
        except (OSError, Pillow.DecompressionBombError):
            return None
    painter = hb.RasterPaint()
    painter.transform = (_EMOJI_PIXELS / em, 0, 0, -_EMOJI_PIXELS / em, 0, 0)
    painter.set_glyph_extents(extents)
    painter.paint_glyph(font.glyphs, glyph)
    if not (painted := painter.render()):
        return None
    x, y, width, height, stride = painted.extents
    pixels = Pillow.frombytes("RGBA", (width, height), bytes(painted.buffer), "raw", "BGRa", stride)
    return Image(bitmap_of(pixels), Box(*(length / _EMOJI_PIXELS for length in (x, y, width, height))))
