"""Paragraphs as HTML, noting what they need and what they lack."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from deckwright.render.faces.text import fonts
from deckwright.render.faces.text.card_text import Paragraph, Run, Word
from deckwright.render.faces.text.fonts import FontFile, Style

# A long row of symbols may wrap, since it would else run out of its box.
_LONGEST_UNBROKEN = 8


class Typesetter:
    """`symbol` gives the markup of a named symbol among text of some colour."""

    def __init__(self, used_fonts: dict[FontFile, None], symbol: Callable[[str, str], str]) -> None:
        self._used_fonts = used_fonts
        self._symbol = symbol
        # By the name of the font that lacks them.
        self.missing_glyphs: dict[str, set[str]] = {}

    def css(self, style: Style) -> str:
        if file := style.own_file:
            self._used_fonts[file] = None
            return f"font-family:{file.family},'{fonts.FAMILY}',sans-serif;font-weight:400;font-style:normal"
        return f"font-weight:{style.weight}" + (";font-style:italic" if style.italic else "")

    def paragraph(self, paragraph: Paragraph, base: Style, color: str, align: str = "left") -> str:
        pieces = []
        for style, words in groupby(paragraph.words, _sole_style):
            if style:
                pieces.append(self._run(Run(" ".join(word[0].text for word in words), style), base, color))
                continue
            for word in words:
                html = "".join(self._run(run, base, color) for run in word)
                is_kept_whole = any(run.is_symbol for run in word) and len(word) <= _LONGEST_UNBROKEN
                pieces.append(f"<nobr>{html}</nobr>" if is_kept_whole else html)
        css = [f"color:{paragraph.color}"] if paragraph.color else []
        # plutoprint does not know dir="auto".
        if paragraph.is_right_to_left:
            css += ["direction:rtl", *(["text-align:right"] if align == "left" else [])]
        return (f'<p style="{";".join(css)}">' if css else "<p>") + " ".join(pieces) + "</p>"

    def _run(self, run: Run, base: Style, color: str) -> str:
        if run.is_symbol:
            drawing = self._symbol(run.text, color)
            return f'<svg viewBox="0 0 10 10" role="img" aria-label="{escape(run.text)}">{drawing}</svg>'
        style, own = run.style.available, run.style.own_file
        self._used_fonts[fonts.built_in(style)] = None
        if (own or not run.text.isascii()) and (lacking := fonts.lacking(run.text, style)):
            self.missing_glyphs.setdefault(own.name if own else "the embedded font", set()).update(lacking)
        html = escape(run.text, quote=False)
        html = f'<span style="color:{escape(run.color)}">{html}</span>' if run.color else html
        if own is not base.own_file:
            return f'<span style="{self.css(style)}">{html}</span>'
        # With no file for a style, an engine thickens or slants the letters, which keeps their widths.
        html = f"<b>{html}</b>" if style.weight > base.weight else html
        return f"<i>{html}</i>" if style.italic and not base.italic else html


def _sole_style(word: Word) -> Style | None:
    return word[0].style if len(word) == 1 and not word[0].is_symbol and not word[0].color else None
