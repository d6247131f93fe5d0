"""Finds and runs templates, and puts their failures in terms of the template's own lines."""

import re
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import TemplateNotFound, TemplateSyntaxError

from deckwright.files.paths import display_path, is_within, real_path
from deckwright.files.text import decode
from deckwright.files.workspace import Workspace, wrong_kind
from deckwright.formula.errors import CostAsTextError
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import listed, quote, suggest
from deckwright.model.print_spec import is_design
from deckwright.model.resources import prices_in
from deckwright.model.source import Position, Source
from deckwright.render.faces.layout import Layout
from deckwright.render.faces.templating.jinja import FOLDER, FOLDERS, environment

_COST = r"""\bcard(?:\.cost\b|\[\s*["']cost["']\s*\])"""
# Not a numeral, which a cost that is a number never equalled.
_TEXT = r"""(?:"(?![\d.+-]+")[^"\n]{0,200}"|'(?![\d.+-]+')[^'\n]{0,200}')"""
_TEXTS = rf"(?:{_TEXT}|[\[(]\s*{_TEXT}(?:\s*,\s*{_TEXT})*[\s,]*[\])])"
_COMPARED = r"\s*(?:==|!=|(?:not\s+)?in\b)\s*"
_COMPARISON = re.compile(rf"({_COST}){_COMPARED}{_TEXTS}|{_TEXT}{_COMPARED}({_COST})(?!\s*[|.\[])")
_TAG = re.compile(r"\{#.*?(?:#\}|\Z)|(\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z))", re.DOTALL)


@cache
def _built_in_faces() -> dict[str, Path]:
    return {path.stem: path for folder in FOLDERS for path in (folder / "faces").glob("*.html")}


def own_template(workspace: Workspace, layout: Layout, *key: str) -> Source | None:
    """The designer's own template for the face or, given `back`, for the back. None for a built-in one or a design."""
    name = (layout.spec.back and layout.spec.back.template) if key else layout.spec.template
    if not name or is_design(name):
        return None
    at = None if layout.is_given(*key, "template") else layout.at(*key, "template")
    is_a_file = key or Path(name).suffix or (not at and workspace.is_file(Path(name)))
    if not is_a_file:
        if name in (faces := sorted(_built_in_faces())):
            return None
        hint = suggest(name, faces, f"Use {listed(faces, 'or')}, or the path of a design or a template.")
        message = f"There is no face called {quote(name)}."
        raise DeckwrightError(Finding("invalid-ruleset" if at else "usage", message, hint, at))
    path = display_path(layout.path(workspace, name, *key, "template"))
    try:
        source = decode(path, workspace.read(path, at))
    except CardsError as error:
        raise DeckwrightError(*error.findings) from None
    if at and not _is_a_template(source, at.source.folder):
        hint = "A template is HTML or SVG with parts such as {{ card.name }}; `deckwright new template` writes one."
        raise wrong_kind(path, "a card template", hint, at)
    return source


def _is_a_template(source: Source, folder: Path) -> bool:
    """Plain HTML may be a face that is the same for all cards, but elsewhere it may also be anyone's saved page."""
    if re.search(
        r"\{[{%].{0,200}?(?:\bcard\b|\w\(|\b(?:color|view_box|game|words|include|import)\b)", source.text, re.DOTALL
    ):
        return True
    return is_within(source.name, folder) and real_path(source.name).suffix.lower() in (".html", ".htm", ".svg")


def own_templates(workspace: Workspace, layouts: list[Layout]) -> list[Source]:
    found = (own_template(workspace, layout, *key) for layout in layouts for key in ((), ("back",)))
    return [source for source in found if source]


def template_problem(message: str, hint: str | None, at: Position | None) -> DeckwrightError:
    return DeckwrightError(Finding("template", message, hint, at))


class CompiledTemplate:
    def __init__(self, source: Source | str) -> None:
        """`source` is a designer's file, or the name of a built-in template."""
        self.source = source if isinstance(source, Source) else None
        self._cost_comparisons = costs_compared_with_text(self.source.text) if self.source else []
        try:
            jinja = environment(sandboxed=self.source is not None)
            self._template = (
                jinja.from_string(source.text) if isinstance(source, Source) else jinja.get_template(source)
            )
        except TemplateSyntaxError as error:
            raise template_problem(
                f"The template cannot be read: {error.message}", None, self._at(error.lineno)
            ) from None
        except (RecursionError, SyntaxError, MemoryError):
            raise template_problem("The template is nested too deeply to read.", None, self._at(0)) from None

    @property
    def is_free_form(self) -> bool:
        """It says that it copes with wide and square cards."""
        text = self.source.text if self.source else Path(self._template.filename or "").read_text("utf-8")
        return bool(re.search(r"\{%-?\s*set any_shape\s*=\s*[Tt]rue", text))

    def _at(self, line: int) -> Position | None:
        if self.source is None:
            return None
        text = self.source.line(line)
        return Position(self.source, line, len(text) - len(text.lstrip()) + 1)

    def render(self, names: dict[str, Any], card_name: str) -> str:
        self._refuse_cost_as_text(names.get("card"), card_name)
        try:
            return self._bounded(names) if self.source else self._template.render(names)
        except Exception as error:
            # A template is a small program, and may fail in any way that one can.
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
            reason = (
                f"it cannot include {quote(str(error))}"
                if isinstance(error, TemplateNotFound)
                else str(error) or "it needs too much memory"
            )
            hint = (
                None
                if self.source
                else "A built-in face needs its own game's fields. Use `template: general`, or a template of your own."
            )
            message = f"The template fails on {card_name}: {reason}".rstrip(".")
            at = self._at(frames[-1].lineno or 0 if frames else 0)
            raise template_problem(message if message.endswith("?") else f"{message}.", hint, at) from None

    def _refuse_cost_as_text(self, card: Any, card_name: str) -> None:
        cost = card["cost"] if card and self._cost_comparisons else None
        if self.source and isinstance(cost, str) and prices_in(cost) is not None:
            error, line = CostAsTextError(), self.source.text.count("\n", 0, self._cost_comparisons[0][0]) + 1
            raise template_problem(f"The template fails on {card_name}: {error.message}.", error.hint, self._at(line))

    def _bounded(self, names: dict[str, Any]) -> str:
        pieces, size = [], 0
        for piece in self._template.generate(names):
            pieces.append(piece)
            if (size := size + len(piece)) > limits.FACE_CHARACTERS:
                raise ValueError(f"it writes more than the limit of {limits.FACE_CHARACTERS:,} characters for one card")
        return "".join(pieces)


def editable_copy(face: str) -> str:
    """A built-in face with its shared parts written out, so that all of it can be changed."""
    text = _built_in_faces()[face].read_text("utf-8").split("\n", 1)[1]
    blocks = (FOLDER / "parts.html").read_text("utf-8").split("\n\n{#")[1:]
    used: list[str] = []
    # A part may use those above it.
    for block in reversed(blocks):
        if re.search(rf"\b{block.split('macro ')[1].split('(')[0]}\(", text + "".join(used)):
            used.insert(0, f"{{#{block.strip()}")
    guide = (FOLDER / "guide.html").read_text("utf-8").strip()
    return "\n\n".join([guide, *used, text.replace("parts.", "")])


def costs_compared_with_text(template: str) -> list[tuple[int, int]]:
    """The start and end of each `card.cost` that is compared with text, which `card.cost_text` is for."""
    tags = (tag.span(1) for tag in _TAG.finditer(template) if tag[1])
    return [match.span(1 if match[1] else 2) for span in tags for match in _COMPARISON.finditer(template, *span)]
