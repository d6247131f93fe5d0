"""What a new design starts with, and which cards have a design, as a ruleset's `print` key says it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_where
from deckwright.files.paths import real_path
from deckwright.files.workspace import Workspace
from deckwright.formula.errors import FormulaError
from deckwright.formula.syntax import parse
from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.jobs.editing.ruleset_file import Revision
from deckwright.jobs.editing.sentences.blanks import Condition, all_of, read_conditions
from deckwright.jobs.editing.sentences.traits import NoSentenceError, Traits
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.nodes import Node
from deckwright.model.print_spec import draws_a_face
from deckwright.model.ruleset import Ruleset
from deckwright.render.faces.designs.reader import design_file
from deckwright.render.faces.layout import layouts_of
from deckwright.render.first_design import first_design
from deckwright.write.splicing.data import DataDocument
from deckwright.write.splicing.values import ABSENT

Side = Literal["all", "some", "back", "none"]
# Which cards are meant: as a sentence, or as a formula.
CardTest = list[Condition] | str


class DesignUse(NamedTuple):
    """With no `layout`, it is the game's own face or back."""

    layout: str | None
    is_back: bool
    where: str | None


def uses_of(ruleset: Ruleset, workspace: Workspace, design: Path) -> Iterator[DesignUse]:
    """A layout that only inherits the design is not among them."""
    own = ruleset.spec.print.layouts if ruleset.spec.print else {}
    for name, layout in reversed(list(zip([*own, None], layouts_of(ruleset), strict=True))):
        for key, side in (("template", ()), ("back", ("back",))):
            file = (name is None or key in own[name].model_fields_set) and design_file(workspace, layout, *side)
            if file and real_path(file) == real_path(design):
                yield DesignUse(name, bool(side), layout.where)


def as_conditions(formula: str | None, traits: Traits) -> list[Condition] | None:
    """None if no sentence says it."""
    with suppress(NoSentenceError, FormulaError):
        return read_conditions(parse(formula) if formula else None, traits)
    return None


def as_formula(test: CardTest, traits: Traits) -> str:
    return test.strip() if isinstance(test, str) else all_of(test, traits)


def count_where(formula: str, deck: Deck) -> int:
    if not formula:
        raise usage_error("Say which cards are meant.")
    return len(cards_where(formula, deck.copies(), Scope(deck)))


def set_use(revision: Revision, uses: list[DesignUse], name: str, side: Side, where: str) -> None:
    """In place of its `uses` so far. `name` is its path from the ruleset."""
    kept = next((use.layout for use in uses if use.layout and not use.is_back and side == "some"), None)
    for use in uses:
        holder = ("print", "layouts", use.layout) if use.layout else ("print",)
        is_spelt_out = use.is_back and isinstance(revision.get(*holder, "back"), dict)
        if not (kept and use.layout == kept and not use.is_back):
            revision.put((*holder, *["back"] * use.is_back, *["template"] * (is_spelt_out or not use.is_back)), ABSENT)
        if use.layout and len(revision.get(*holder) or ()) == 1:
            revision.put(holder, ABSENT)
    if side == "all":
        revision.put(("print", "template"), name)
    elif side == "back":
        back = revision.get("print", "back") or {}
        back = back if isinstance(back, dict) else {} if draws_a_face(back) else {"image": back}
        revision.put(("print", "back"), back | {"template": name} if back else name)
    elif kept:
        revision.put(("print", "layouts", kept, "where"), where)
    elif side == "some":
        layouts, title = revision.get("print", "layouts") or {}, Path(name).stem
        while title in layouts:
            title += "-design"
        # The first that holds for a card is the one that it gets.
        revision.put(("print", "layouts"), {title: {"where": where, "template": name}} | layouts)


def first_values(deck: Deck, workspace: Workspace, path: Path, frame: Path | None, is_back: bool) -> dict[str, Any]:
    text, _ = first_design(deck, workspace, path, frame, is_back)
    return DataDocument(str(path), text.encode()).values


def prose_headings(catalogue: Catalogue) -> dict[str, str]:
    """What the designer's sheet calls the text and the flavour, whose titles are the same in every game."""
    cells = ((name, card.places.get(name)) for card in reversed(catalogue.cards) for name in ("text", "flavor"))
    return {name: at.label.text for name, at in cells if isinstance(at, Node) and at.source.is_table and at.label.text}
