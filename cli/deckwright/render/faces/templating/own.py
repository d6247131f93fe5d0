"""A designer's own template: the images and fonts that it links to, and its markup rebuilt with only what is safe."""

import base64
import re
import zlib
from functools import cache, lru_cache, partial
from html import escape
from html.parser import HTMLParser
from pathlib import Path

from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import quote
from deckwright.model.source import Position, Source
from deckwright.render.drawing.fonts import BUILT_IN_STYLES, Font, built_in
from deckwright.render.drawing.svg import data_url
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.face import OwnHtml
from deckwright.render.faces.framing import Art
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use
from deckwright.render.faces.pictures.reader import path_of, read_file
from deckwright.render.faces.templating import css
from deckwright.render.faces.templating.running import template_problem
from deckwright.render.faces.templating.svg_reader import PATTERNS, pattern
from deckwright.render.faces.text import fonts
from deckwright.render.faces.text.fonts import STYLES, Typeface

_SVG_TAGS = (
    "svg g defs use image path rect circle ellipse line polyline polygon text tspan textPath symbol"
    " linearGradient radialGradient stop clipPath mask pattern filter "
    "feGaussianBlur feDropShadow feOffset feColorMatrix"
)
_HTML_TAGS = (
    "div span p b i u s em strong small big sub sup br hr nobr img "
    "h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead tbody"
    " tr td th header footer section article aside main figure figcaption blockquote q code pre center mark"
)
_SVG_ATTRIBUTES = (
    "viewBox preserveAspectRatio gradientUnits gradientTransform patternUnits patternTransform clipPathUnits"
    " maskUnits startOffset stdDeviation textLength lengthAdjust spreadMethod"
)
# By their lower-case forms, which is how the parser gives them.
_TAGS = {tag.lower(): tag for tag in f"{_SVG_TAGS} {_HTML_TAGS}".split()}
_ATTRIBUTES = {name.lower(): name for name in _SVG_ATTRIBUTES.split()}
_VOID = ("br", "hr", "img")
_WRAPPERS = ("html", "head", "body", "meta", "title", "style")
_DROPPED_ATTRIBUTES = re.compile(r"on.*|srcset|background|ping|data-face|data-name|xml.*|.*[^\w:-].*")
_LONE_SHAPE = re.compile(r'(<(?:rect|circle|path|use)(?: [a-z-]+="[^"<>]*")*/>)')


class OwnTemplate(HTMLParser):
    """A link that cannot be used leaves a warning in `findings`."""

    def __init__(self, source: Source, canvas: Canvas) -> None:
        super().__init__()
        self._source = source
        self._canvas = canvas
        self._assets = canvas.assets
        self._font_files, self._families = css.fonts_in(source.text)
        self.typeface, self.image, self.place_of = cache(self._typeface), cache(self._image), cache(self._place_of)
        self._embed, self._add_sheet = cache(self._embedded), cache(self._scope_sheet)
        self._css = cache(partial(css.with_files_embedded, embed=self._embed))
        # Most shapes recur from card to card.
        self._clean_shape = lru_cache(maxsize=4096)(self._parse_shape)
        # The class of the cards that its style sheets reach.
        self._scope = f"t{zlib.crc32(source.text.encode()):x}"
        self._out: list[str] = []
        self._open: list[str] = []
        self.findings: list[Finding] = []

    def html(self, markup: str) -> OwnHtml:
        # There is no telling which weights the template's own CSS asks for.
        self._assets.svg.fonts |= dict.fromkeys(built_in(*style) for style in BUILT_IN_STYLES)
        self.reset()
        self._out, self._open = [], []
        for index, piece in enumerate(_LONE_SHAPE.split(markup)):
            # Nothing may be under way, such as a comment, that would give the shape another meaning.
            if index % 2 and not self.rawdata and "style" not in self._open and "title" not in self._open:
                self._out.append(self._clean_shape(piece))
            else:
                self.feed(piece)
        self.close()
        while self._open:
            self.handle_endtag(self._open[-1])
        return OwnHtml("".join(self._out), self._scope)

    def _parse_shape(self, tag: str) -> str:
        start = len(self._out)
        self.feed(tag)
        written, self._out[start:] = "".join(self._out[start:]), []
        return written

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _WRAPPERS:
            self._open += [tag] * (tag in ("title", "style"))
            return
        if tag not in _TAGS:
            raise self._refusal(f"<{tag}", f"A template cannot use <{tag}>.", "Use text, shapes, images and CSS.")
        if len(self._open) >= limits.NESTING:
            raise self._refusal(
                f"<{tag}", f"The template's markup is nested deeper than the limit of {limits.NESTING}.", None
            )
        given = {name.removeprefix("xlink:"): value or "" for name, value in attrs}
        link = given.pop("src", None) or given.pop("href", None) or ""
        written = "".join(
            f' {_ATTRIBUTES.get(name, name)}="{escape(self._css(value))}"'
            for name, value in given.items()
            if name != "href" and not _DROPPED_ATTRIBUTES.fullmatch(name)
        )
        if tag == "img":
            self._out.append(
                f'<svg data-image{written}><use href="{self._target(link)}" width="100%" height="100%"/></svg>'
            )
            return
        if tag in ("use", "image"):
            self._out.append(f'<use href="{self._target(link)}"{written}></use>')
            return
        own_link = f' href="{escape(link)}"' if link.startswith("#") else ""
        self._out.append(f"<{_TAGS[tag]}{own_link}{written}>")
        self._open += [tag] * (tag not in _VOID)

    def handle_endtag(self, tag: str) -> None:
        while tag in self._open:
            closed = self._open.pop()
            self._out += [f"</{_TAGS[closed]}>"] if closed in _TAGS else []
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        if "style" in self._open:
            self._add_sheet(data)
        elif "title" not in self._open:
            self._out.append(escape(data, quote=False))

    def _target(self, link: str) -> str:
        """Only deckwright's own definitions can be reused, since a few nested ones can ask for billions of shapes."""
        if link in PATTERNS:
            return "#" + self._assets.svg.define("g", "", self._assets.svg.write(pattern(link).marks))
        if re.fullmatch(r"#dw-[\w-]+", link) or not link:
            return link or "#none"
        if link.startswith("#"):
            raise self._refusal(link, f"A template cannot reuse {link} with <use>.", "Write it as a Jinja macro.")
        try:
            return f"#{self._picture(link).defined_in(self._assets.svg)}"
        except ImageError as error:
            self._warn(link, error)
            return "#none"

    def _scope_sheet(self, sheet: str) -> None:
        self._assets.template_styles.setdefault(css.scoped(sheet, self._scope, self._embed).replace("<", "\\3c "))

    def _embedded(self, link: str) -> str:
        if link.startswith("#"):
            return f"url(#{re.sub(r'[^A-Za-z0-9_-]', '', link)})"
        if not link:
            return "none"
        try:
            if (data := read_file(self._assets.workspace, self._path(link))).startswith(fonts.FONT_STARTS):
                return f"url(data:font/ttf;base64,{base64.b64encode(data).decode()})"
            return f"url({data_url(self._picture(link).bitmap)})"
        except ImageError as error:
            self._warn(link, error)
            return "none"

    def _picture(self, link: str) -> Picture:
        return self._assets.pictures.read(self._path(link), Use(self._canvas.shape.outer))

    def _image(self, link: str) -> Art | None:
        try:
            return self._canvas.framer.art(self._path(link), is_subject=False)
        except ImageError as error:
            self._warn(link, error)
            return None

    def _typeface(self, wanted: str) -> Typeface | None:
        """For a kind of text, the family of a `@font-face`, or the path of a file."""
        families, usual = self._families.get(wanted, [wanted.lower()]), self._canvas.supplies.typefaces
        if links := next((self._font_files[family] for family in families if family in self._font_files), None):
            files = {style: self._font(link) for style, link in links.items()}
            regular = files.get("regular") or next(filter(None, files.values()), None)
            return Typeface(regular, *map(files.get, STYLES)) if regular else None
        if wanted in usual:
            return usual[wanted]
        return Typeface(file) if (file := self._font(wanted)) else None

    def _font(self, link: str) -> Font | None:
        at = self.place_of(link)
        try:
            return self._canvas.supplies.font(path_of(self._assets.workspace, link, at), at)
        except ImageError as error:
            self.findings.append(Finding("font", f"The font {link} {error}.", error.hint, at, "warning"))
            return None

    def _path(self, link: str) -> Path:
        if link.startswith("@"):
            raise ImageError("is a style sheet, and nothing is fetched", "Paste its rules into the template.")
        return path_of(self._assets.workspace, link, Position(self._source))

    def _place_of(self, text: str) -> Position:
        places = ((number, line.lower().find(text.lower())) for number, line in enumerate(self._source.lines, 1))
        return next((Position(self._source, line, at + 1) for line, at in places if at >= 0), Position(self._source))

    def _warn(self, link: str, error: ImageError) -> None:
        self.findings.append(
            Finding("image", f"{quote(link)} {error}, so it is left out.", error.hint, self.place_of(link), "warning")
        )

    def _refusal(self, text: str, message: str, hint: str | None) -> DeckwrightError:
        return template_problem(message, hint, self.place_of(text))
