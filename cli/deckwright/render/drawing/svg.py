"""Marks as SVG, for HTML sheets, the studio and reports."""

import base64
import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from deckwright.render.drawing.fonts import FAMILY, Font
from deckwright.render.drawing.marks import (
    CAPS_TRACKING,
    Bitmap,
    Gradient,
    Group,
    Image,
    Mark,
    Pen,
    Shape,
    Stroke,
    Symbol,
    Text,
    TextRun,
)
from deckwright.render.drawing.paint import n, numbers

_REFERENCE = re.compile(r"#(dw-[\w-]+)")


class SvgWriter:
    """What recurs is written once, as a definition. An id follows from what it stands for."""

    def __init__(self) -> None:
        self._definitions: dict[str, str | Bitmap] = {}
        self._mark = lru_cache(maxsize=8192)(self._write)
        self._style = lru_cache(maxsize=1024)(self._pen_style)
        # All that have been written with.
        self.fonts: dict[Font, None] = {}

    def write(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._mark, marks))

    def define(self, tag: str, attributes: str, content: str) -> str:
        """Gives its id."""
        id_ = "dw-" + hashlib.sha256(f"{tag} {attributes} {content}".encode()).hexdigest()[:12]
        self._definitions[id_] = f'<{tag} id="{id_}"{attributes}>{content}</{tag}>'
        return id_

    def definitions_for(self, markups: Iterable[str]) -> list[str]:
        used = dict.fromkeys(id_ for markup in markups for id_ in _REFERENCE.findall(markup))
        waiting, written = list(used), []
        for id_ in waiting:
            if isinstance(definition := self._definitions.get(id_, ""), Bitmap):
                place = 'width="1" height="1" preserveAspectRatio="none"'
                written.append(f'<image id="{id_}" {place} href="{data_url(definition)}"/>')
            elif definition:
                written.append(definition)
                waiting += (inner := [each for each in _REFERENCE.findall(definition) if each not in used])
                used |= dict.fromkeys(inner)
        return written

    def _write(self, mark: Mark) -> str:
        match mark:
            case Shape():
                rule = ' fill-rule="evenodd"' * mark.is_even_odd
                paint = f'fill="{self._fill(mark.fill)}"{_faint("fill-opacity", mark.opacity)}{rule}'
                return f'<path d="{escape(mark.path)}" {paint}{_stroke(mark.stroke)}/>'
            case Symbol():
                id_ = f"dw-{mark.name}"
                self._definitions[id_] = f'<symbol id="{id_}" viewBox="0 0 512 512"><path d="{mark.path}"/></symbol>'
                place = f'x="{n(mark.x)}" y="{n(mark.y)}" width="{n(mark.size)}" height="{n(mark.size)}"'
                return f'<use href="#{id_}" {place} fill="{escape(mark.color)}"{_faint("fill-opacity", mark.opacity)}/>'
            case Image(bitmap, box, opacity):
                self._definitions[id_ := f"dw-{bitmap.digest}"] = bitmap
                place = f"matrix({numbers(box.width, 0, 0, box.height, box.x, box.y)})"
                return f'<use href="#{id_}" transform="{place}"{_faint("opacity", opacity)}/>'
            case Text():
                return self._text(mark)
            case Group():
                return self._group(mark)

    def _fill(self, fill: str | Gradient | None) -> str:
        if not isinstance(fill, Gradient):
            return escape(fill or "none")
        x, y, width, height = fill.box
        tag, shape = ("radial", 'cx=".5" cy=".5" r=".72"') if fill.is_radial else ("linear", 'x2="0" y2="1"')
        place = f'gradientUnits="userSpaceOnUse" gradientTransform="matrix({numbers(width, 0, 0, height, x, y)})"'
        stops = f'<stop stop-color="{escape(fill.start)}"/><stop offset="1" stop-color="{escape(fill.end)}"/>'
        return f"url(#{self.define(f'{tag}Gradient', f' {shape} {place}', stops)})"

    def _group(self, group: Group) -> str:
        content = self.write(group.marks)
        if group.is_shared:
            content = f'<use href="#{self.define("g", "", content)}"/>'
        attributes = f' transform="matrix({numbers(*group.transform)})"' if group.transform else ""
        if group.clip is not None:
            outline = f'<path d="{escape(group.clip)}"/>'
            attributes += f' clip-path="url(#{self.define("clipPath", "", outline)})"'
        attributes += f' role="img" aria-label="{escape(group.name)}"' if group.name else ""
        attributes += _faint("opacity", group.opacity)
        return f"<g{attributes}>{content}</g>" if attributes else content

    def _text(self, text: Text) -> str:
        lines = (
            "".join([self._run(part) if isinstance(part, TextRun) else self._mark(part) for part in line]) + "\n"
            for line in text.lines
        )
        # The symbols among the words are not to take the outline, so it goes by a class.
        outline = ""
        if stroke := text.outline:
            outline = f";--outline:{escape(stroke.color)};--width:{n(stroke.width)}px;--opacity:{n(stroke.opacity)}"
        classes = text.kind + " outlined" * bool(outline)
        return f'<g class="{classes}" style="font-size:{n(text.size, 4)}px{outline}">{"".join(lines)}</g>'

    def _run(self, run: TextRun) -> str:
        place = f'x="{n(run.x + run.width * run.is_right_to_left)}" y="{n(run.y)}"'
        place += ' class="rtl"' * run.is_right_to_left
        # Another computer may have another font to stand in.
        if run.pen.font.data is None or not (run.text.isascii() or all(map(run.pen.font.has, run.text))):
            place += f' textLength="{n(run.width)}" lengthAdjust="spacingAndGlyphs"'
        return f'<text {place} style="{self._style(run.pen)}">{escape(run.text, quote=False)}</text>'

    def _pen_style(self, pen: Pen) -> str:
        font = pen.font
        self.fonts[font] = None
        css = [f"fill:{pen.color}", f"font-weight:{700 if pen.is_thickened else font.weight}"]
        css += ["font-style:italic"] * (font.is_italic or pen.is_slanted)
        if font.family != FAMILY:
            css.append("font-family:'" + re.sub(r"[^\w .-]", "", font.family) + "',sans-serif")
        css += [f"text-transform:uppercase;letter-spacing:{CAPS_TRACKING}em"] * pen.is_caps
        return escape(";".join(css))


def data_url(bitmap: Bitmap) -> str:
    return f"data:image/{bitmap.kind};base64,{base64.b64encode(bitmap.data).decode()}"


def font_face(font: Font, letters: Iterable[str] | None = None) -> str:
    """The CSS that carries a font. Given `letters`, the built-in one has only those, in either case."""
    if not (data := font.data):
        return ""
    if letters is not None and font.family == FAMILY:
        data = font.for_letters("".join(letter + letter.upper() + letter.lower() for letter in letters))
    style = f"font-weight:{font.weight};font-style:{'italic' if font.is_italic else 'normal'}"
    source = f"url(data:font/ttf;base64,{base64.b64encode(data).decode()})"
    return f'@font-face{{font-family:"{font.family}";{style};src:{source}}}'


def _stroke(stroke: Stroke | None) -> str:
    if not stroke:
        return ""
    return (
        f' stroke="{escape(stroke.color)}" stroke-width="{n(stroke.width, 3)}" stroke-linejoin="{stroke.join}"'
        + _faint("stroke-opacity", stroke.opacity)
        + (f' stroke-linecap="{stroke.cap}"' if stroke.cap != "butt" else "")
        + (f' stroke-dasharray="{numbers(*stroke.dashes)}"' if stroke.dashes else "")
    )


def _faint(attribute: str, opacity: float) -> str:
    return f' {attribute}="{n(opacity)}"' if opacity < 1 else ""
