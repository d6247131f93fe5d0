"""Reads a design file, and reports each fault at its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from deckwright.files.paths import display_path
from deckwright.files.text import decode
from deckwright.files.workspace import Workspace, wrong_kind
from deckwright.load.ruleset.structure import node_at
from deckwright.load.values.problems import written
from deckwright.load.yaml.reader import read_yaml
from deckwright.model import limits
from deckwright.model.design_spec import CONTAINERS, KINDS, LONGEST_MM, BoxPath, BoxSpec, DesignFile
from deckwright.model.finding import DeckwrightError, Finding, past_limit
from deckwright.model.names import listed, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.print_spec import is_design
from deckwright.render.faces.layout import Layout
from deckwright.render.faces.shape import CardShape, card_shape

_HAS_BOXES = re.compile(r"""^[\s{]*["']?boxes["']?\s*:""", re.MULTILINE | re.IGNORECASE)
_OTHER_NAMES = {"colour": "color", "rotation": "rotate", "centre": "center", "rect": "rectangle"}
_EXPECTED = {
    "at": f"`card`, or four lengths of at most {LONGEST_MM} mm, as in [x, y, width, height]",
    "size": "two lengths, as in [width, height]",
    "shadow_offset": "two lengths, as in [right, down]",
    "format": "1, which is the format that this version of deckwright reads",
    **dict.fromkeys(("boxes", *CONTAINERS), "a list of boxes, each like {text: ..., at: [...]}"),
}
_EXPECTED_BY_FAULT = {"float": "a number", "bool": "true or false", "string": "text", "list": "a list"}
_WORDED = (*KINDS[:3], "name", "when", "repeat", "color", "fill", "fill_to", "outline", "shadow", "font")
_ONLY_FOR = {
    **dict.fromkeys(("font", "points", "min_points", "bold", "italic", "caps", "line_spacing"), ("text",)),
    **dict.fromkeys(("fit", "focus"), ("image",)),
    "color": KINDS[:4],
}


@dataclass(frozen=True, eq=False)
class Design:
    spec: DesignFile
    root: Node
    # Each before those inside it.
    boxes: dict[BoxPath, BoxSpec]
    # The card that it is drawn for, if it says.
    shape: CardShape | None

    def at(self, *path: str | int) -> Node:
        return node_at(self.root, *path)

    def inside(self, path: BoxPath = ()) -> list[BoxPath]:
        kind, boxes = (self.boxes[path].kind, self.boxes[path].inner) if path else ("boxes", self.spec.boxes)
        return [(*path, kind, index) for index in range(len(boxes))]

    def title(self, path: BoxPath) -> str:
        box = self.boxes[path]
        return f"the {box.kind} {quote(name)}" if (name := box.name or box.pattern or box.shape) else f"the {box.kind}"

    def with_box(self, path: BoxPath, **keys: Any) -> "Design":
        return replace(self, boxes=self.boxes | {path: self.boxes[path].model_copy(update=keys)})


def design_problem(at: Node, message: str, hint: str | None = None) -> Finding:
    return Finding("invalid-design", message, hint, at)


def design_file(workspace: Workspace, layout: Layout, *key: str) -> str | None:
    """The design for the face or, given `back`, for the back, where that is a design."""
    name = (layout.spec.back and layout.spec.back.template) if key else layout.spec.template
    return display_path(layout.path(workspace, name, *key, "template")) if name and is_design(name) else None


def design_of(workspace: Workspace, layout: Layout, *key: str) -> Design | None:
    if not (file := design_file(workspace, layout, *key)):
        return None
    return read_design(workspace, file, None if layout.is_given(*key, "template") else layout.at(*key, "template"))


def read_design(workspace: Workspace, file: str, named_at: Node | None = None) -> Design:
    """Raises DeckwrightError. What the boxes say of a game is checked when they meet one."""
    try:
        source = decode(file, workspace.read(file, named_at))
        if named_at and not _HAS_BOXES.search(source.text):
            raise wrong_kind(file, "a design", "A design has `boxes`; `deckwright new design` writes one.", named_at)
        root, problems = read_yaml(source)
        if root.size(limits.DESIGN_VALUES) > limits.DESIGN_VALUES:
            raise past_limit(root, "The design has", limits.DESIGN_VALUES, "values")
        if not root.get("boxes"):
            hint = "`deckwright new design` writes a design to start from."
            raise DeckwrightError(design_problem(root, "This is no design: it has no `boxes`.", hint))
        return _design(root, problems)
    except DeckwrightError as error:
        # A fault here is never one of the cards.
        raise DeckwrightError(*error.findings) from None


def _design(root: Node, problems: list[Finding]) -> Design:
    root = _tidied(root, "", problems)
    try:
        spec = DesignFile.model_validate(root.texts())
    except ValidationError as failure:
        raise DeckwrightError(*problems, *(_explain(error, root) for error in failure.errors())) from None
    boxes = dict(_walk(("boxes",), spec.boxes))
    if len(boxes) > limits.DESIGN_BOXES:
        raise past_limit(node_at(root, *[*boxes][limits.DESIGN_BOXES]), "The design has", limits.DESIGN_BOXES, "boxes")
    problems += [problem for path, box in boxes.items() for problem in _faults(box, path, node_at(root, *path))]
    try:
        shape = card_shape(spec.size) if spec.size else None
    except DeckwrightError as error:
        problems.append(design_problem(node_at(root, "size"), error.findings[0].message, error.findings[0].hint))
    if problems:
        raise DeckwrightError(*problems)
    return Design(spec, root, boxes, shape)


def _tidied(node: Node, key: str, problems: list[Finding]) -> Node:
    """With what people type for the usual spelling: `Colour`, `centre`, and `{name}` without its quotes."""
    if isinstance(node.value, list):
        return node.holding([_tidied(item, "", problems) for item in node.value])
    if key in _WORDED and [item.value for item in node.entries.values()] == [None]:
        return node.holding(f"{{{next(iter(node.entries))}}}")
    if not isinstance(node.value, dict):
        is_choice = key in ("align", "valign", "shape", "clip", "fit", "focus", "at") and node.text
        return node.holding(usual_spelling(node.text)) if is_choice else node
    entries = {}
    for name, item in node.value.items():
        if item.is_cut_off():
            hint = "YAML splits at a comma between { and }: put the whole formula or text in quotes."
            problems.append(design_problem(item.label, f"{quote(name)} is cut off from what comes before it.", hint))
        elif comment := item.value is None and item.swallowed_comment():
            message = f"`{name}` is empty: YAML takes {comment} for a comment."
            problems.append(design_problem(item, message, "Put it in quotes."))
        elif item.value is not None:
            entries[usual_spelling(name)] = _tidied(item, usual_spelling(name), problems)
        elif usual_spelling(name) in ("boxes", *KINDS):
            entries[usual_spelling(name)] = item.holding([] if usual_spelling(name) in ("boxes", *CONTAINERS) else "")
    return node.holding(entries)


def usual_spelling(word: str) -> str:
    word = re.sub(r"[\s-]+", "_", word.strip().lower())
    return _OTHER_NAMES.get(word, word)


def _explain(error: ErrorDetails, root: Node) -> Finding:
    path, fault = error["loc"], error["type"]
    if fault == "extra_forbidden":
        part, what = (BoxSpec, "box") if len(path) > 1 else (DesignFile, "design")
        hint = suggest(str(path[-1]), part.model_fields)
        return design_problem(node_at(root, *path).label, f"{quote(str(path[-1]))} is not a key of a {what}.", hint)
    # After the key come a place in its list, or the form of it that was tried.
    end = max(index for index, step in enumerate(path) if step in BoxSpec.model_fields | DesignFile.model_fields)
    key, context = str(path[end]), error.get("ctx", {})
    node = node_at(root, *path[: end + 1 + (key in ("boxes", *CONTAINERS))])
    if fault == "literal_error" and key not in _EXPECTED:
        hint = suggest(node.text, re.findall(r"'(\w+)'", context["expected"]))
        return design_problem(node, f"`{key}` cannot be {written(node)}.", hint)
    expected = _EXPECTED_BY_FAULT.get(fault.partition("_")[0], "something else")
    if bound := context.keys() & {"ge", "le"}:
        expected = f"at least {context['ge']:g}" if "ge" in bound else f"at most {context['le']:g}"
    if fault != "string_type":
        expected = _EXPECTED.get(key, expected)
    said = "" if isinstance(node.value, list) and key in _EXPECTED else f", not {written(node)}"
    hint = "If it starts with [ or {, put it in quotes." if fault == "string_type" else ""
    return design_problem(node, f"`{key}` must be {expected}{said}.", hint or None)


def _walk(path: BoxPath, boxes: list[BoxSpec]) -> Iterator[tuple[BoxPath, BoxSpec]]:
    for index, box in enumerate(boxes):
        yield (*path, index), box
        yield from _walk((*path, index, box.kind), box.inner)


def _faults(box: BoxSpec, path: BoxPath, node: Node) -> Iterator[Finding]:
    kinds = [kind for kind in KINDS if getattr(box, kind) is not None]
    if len(kinds) != 1:
        message = f"This box has {listed(f'`{kind}`' for kind in kinds) or 'nothing to show'}."
        yield design_problem(node, message, f"Give it one of {listed(KINDS, 'or')}; a group holds several.")
        return
    if len(path) == 2 * limits.DESIGN_NESTING + 2:
        yield from past_limit(node, "This box is inside", limits.DESIGN_NESTING - 1, "others").findings
    for key in box.model_fields_set & _ONLY_FOR.keys():
        if box.kind not in _ONLY_FOR[key]:
            hint = f"It is for {listed(_ONLY_FOR[key], 'or')}."
            yield design_problem(node_at(node, key).label, f"`{key}` does nothing for this {box.kind}.", hint)
    if box.at and path[-2] in ("row", "column"):
        hint = "Write `size: [width, height]` in place of `at`."
        yield design_problem(node_at(node, "at").label, f"A box in a {path[-2]} is placed by the {path[-2]}.", hint)
