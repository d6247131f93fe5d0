"""Marks as PDF. Each symbol, image and font is embedded once."""

import io
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from deckwright import __version__
from deckwright.render.drawing import paths
from deckwright.render.drawing.bitmaps import glyph_in_color, png_rows
from deckwright.render.drawing.fonts import Font, built_in
from deckwright.render.drawing.marks import (
    CAPS_TRACKING,
    Bitmap,
    Box,
    Gradient,
    Group,
    Image,
    Mark,
    Run,
    Shape,
    Stroke,
    Symbol,
    Text,
)
from deckwright.render.drawing.paint import n, numbers, rgba
from deckwright.render.drawing.pdf_file import PdfFile, in_hex, resources_of
from deckwright.render.drawing.pdf_fonts import PdfFont, copied_as

POINTS_PER_MM = 72 / 25.4
_JOINS, _CAPS = ("miter", "round", "bevel"), ("butt", "round", "square")
# In ems, as browsers do it.
_THICKENING, _SLANT = 1 / 30, 0.25
_EVERYWHERE = "-9999 -9999 9999 9999"


class PdfWriter:
    def __init__(self, write: Callable[[bytes], object], title: str = "") -> None:
        self._file = PdfFile(write)
        self._title = title
        self._tree = self._file.reserve()
        self._pages: list[int] = []
        self._fonts: dict[Font | None, PdfFont] = {}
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
        page = f"/Type/Page/Parent {self._tree} 0 R{boxes}{resources_of(drawing)}/Contents {content} 0 R"
        self._pages.append(self._file.add(page))

    def finish(self) -> None:
        for font in self._fonts.values():
            font.embed()
        add, pages = self._file.add, " ".join(f"{page} 0 R" for page in self._pages)
        add(f"/Type/Pages/Count {len(self._pages)}/Kids[{pages}]", number=self._tree)
        root = add(f"/Type/Catalog/Pages {self._tree} 0 R/ViewerPreferences<</PrintScaling/None>>")
        self._file.finish(root, add(f"/Title<feff{in_hex(self._title)}>/Producer(deckwright {__version__})"))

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
        entries += f"/Type/XObject/Subtype/Form/BBox[{box}]{resources_of(drawing)}"
        return self._file.add_packed(entries, drawing.encode())

    def _add_image(self, bitmap: Bitmap) -> int:
        from PIL import Image as Pillow

        image = f"/Type/XObject/Subtype/Image/Width {bitmap.width}/Height {bitmap.height}/BitsPerComponent 8"
        pixels, rgb, grey = Pillow.open(io.BytesIO(bitmap.data)), "/ColorSpace/DeviceRGB", "/ColorSpace/DeviceGray"
        if bitmap.kind == "jpeg":
            return self._file.add(f"{image}{grey if pixels.mode == 'L' else rgb}/Filter/DCTDecode", bitmap.data)
        if pixels.mode == "RGB":
            rows = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns {bitmap.width}>>"
            return self._file.add(image + rgb + rows, png_rows(bitmap.data))
        mask = self._file.add_packed(image + grey, pixels.tobytes("raw", "A"))
        return self._file.add_packed(f"{image}{rgb}/SMask {mask} 0 R", pixels.tobytes("raw", "RGB"))

    def _font(self, font: Font | None) -> PdfFont:
        """None stands for the one that is never seen."""
        return self._fonts.get(font) or self._fonts.setdefault(font, PdfFont(font or built_in(), self._file))

    def _text(self, text: Text) -> str:
        parts, drawing = [part for line in text.lines for part in line], ""
        if text.outline:
            runs = (part for part in parts if isinstance(part, Run) and not part.pen.font.is_in_color)
            outlines = "".join(f"q {self._letters(run, text.size, '1 Tr ')} Q " for run in runs)
            # The words are to be copied only once.
            drawing = f"q {self._stroke(text.outline)} {copied_as('', outlines)} Q\n"
        return drawing + "".join(
            [self._run(part, text.size) if type(part) is Run else self._mark(part) for part in parts]
        )

    def _run(self, run: Run, size: float) -> str:
        pen = run.pen
        if pen.font.is_in_color:
            return self._emoji(run, size)
        thickening = f"{self._stroke(Stroke(pen.color, size * _THICKENING))} 2 Tr " if pen.is_thickened else ""
        return f"q {self._color(pen.color)} {self._letters(run, size, thickening)} Q\n"

    def _letters(self, run: Run, size: float, state: str) -> str:
        pen, is_reversed = run.pen, run.is_right_to_left
        font = self._font(pen.font)
        words = [font.word(word, is_reversed) for word in pen.letters(run.text).split(" ")]
        shown = font.word(" ", False).join(words[::-1] if is_reversed else words) if len(words) > 1 else words[0]
        place = f"{n(size, 4)} 0 {n(size * _SLANT * pen.is_slanted)} -{n(size, 4)} {n(run.x)} {n(run.y)}"
        state += f"{CAPS_TRACKING} Tc " if pen.is_caps else ""
        return f"{state}BT /F{font.number} 1 Tf {place} Tm [{shown}] TJ ET"

    def _emoji(self, run: Run, size: float) -> str:
        """As images, under an unseen letter that is copied as their text."""
        font, x, images = run.pen.font, run.x, []
        for glyph in font.shape(run.pen.letters(run.text), run.is_right_to_left).glyphs:
            if image := glyph_in_color(font, glyph.id):
                left, top, width, height = (size * length for length in image.box)
                images.append(image._replace(box=Box(x + left + size * glyph.right, run.y + top, width, height)))
            x += size * glyph.advance
        unseen = self._font(None)
        place = numbers(max(run.width, 0.01), 0, 0, -size, run.x, run.y)
        letter = f"3 Tr BT /F{unseen.number} 1 Tf {place} Tm {unseen.standing_for(run.text)} Tj ET"
        return f"{self._drawing(images)}q {letter} Q\n"
