"""The commented ruleset that `new game` writes."""

from collections.abc import Sequence
from pathlib import Path

from deckwright.files.paths import relative_path
from deckwright.load.guessing.inference import Inference, game_names, ruleset_head
from deckwright.load.yaml.flow import flow
from deckwright.model.ruleset import CardSource, Ruleset
from deckwright.write.decks import game_reference

_BLANK = """
# Named numbers. Formulas use them by name, and `--set deck_size=30` tries another.
settings:
  deck_size: 20
  max_copies: 4

# What a card may have, beside name, id, cost, text, flavor, image and notes. Each is JSON Schema.
fields:
  type: {enum: [fire, water, forest], description: Picks the card's colour and symbol.}
  attack: {type: integer, minimum: 0, maximum: 9}
  health: {type: integer, minimum: 1, maximum: 9}
required: [type, attack, health]

# Terms that add up to a card's cost. Without this, a card's own `cost` is used.
cost:
  attack: card.attack
  health: ceil(card.health / 2)

# What makes a deck legal. The key is the rule's id in reports.
rules:
  deck-size: {count: copies, min: deck_size, max: deck_size}
  max-copies: {count: copies, per: card.name, max: max_copies}
  # budget: {sum: card.cost, max: 70}
  # no-free-cards: {each: card.cost >= 1, message: "{card} is free."}

# How the cards look. `deckwright symbols` lists the symbols; an image file works too.
print:
  color_by: type
  palette: {fire: red, water: blue, forest: green}
  symbols: {fire: fire, water: water, forest: tree}
  stats: [attack, health]
"""

_SOURCES = """
# Where the cards are. An entry may have `sheets`, `shape` (rows, columns or lists), `encoding`, and
# `from`, a Google Sheets link for `deckwright pull`.
sources:
"""

_RULES_TO_ADD = """
# To compute costs, add terms here. `deckwright cost --compare` then shows where your own costs differ.
# cost:
{terms}

# What makes a deck legal. Remove a # to switch a rule on.
rules:
  # deck-size: {{count: copies, min: 20, max: 40}}
  # max-copies: {{count: copies, per: card.name, max: 3}}
{budget}"""


def _head(path: Path) -> str:
    return ruleset_head(*game_names(str(path)))


def blank_game(path: Path) -> str:
    return _head(path) + _BLANK


def game_from_sheet(path: Path, inference: Inference, print_keys: list[str], sources: Sequence[CardSource] = ()) -> str:
    ruleset = inference.ruleset()
    numbers = [name for name, field in ruleset.spec.fields.items() if field.type in (["integer"], ["number"])]
    terms = [f"#   {name}: card.{name}{'' if name in ruleset.required else ' or 0'}" for name in numbers]
    budget = "  # budget: {sum: card.cost, max: 60}\n" if inference.has_cost else ""
    entries = [f"  - {flow(source_entry(source, path.parent))}\n" for source in sources]
    body = (
        "".join([_SOURCES, *entries] if sources else [])
        + inference.body
        + "".join(f"  {line}\n" for line in print_keys)
    )
    return _head(path) + body + _RULES_TO_ADD.format(terms="\n".join(terms) or "#   base: 1", budget=budget)


def source_entry(source: CardSource, folder: Path) -> dict[str, object]:
    """As a ruleset in `folder` lists it."""
    keys = {"sheets": list(source.sheets), "shape": source.shape, "encoding": source.encoding, "from": source.link}
    return {"file": relative_path(source.path, folder)} | {key: value for key, value in keys.items() if value}


def house_rules(path: Path, base: Ruleset) -> str:
    simple = {name: value for name, value in base.settings.items() if not isinstance(value, dict)}
    lines = [
        f"extends: {flow(game_reference(base, path.parent))}",
        "",
        "# Only what differs needs to be here. Remove a # and change the value.",
        "settings:",
        *(f"  # {name}: {flow(value)}" for name, value in simple.items()),
        "",
        "# Add a rule under a new id, change part of one, or drop one with null.",
        "rules:",
        "  # singleton: {count: copies, per: card.name, max: 1}",
        *(f"  # {flow(rule_id)}: null" for rule_id in base.spec.rules),
    ]
    return _head(path) + "\n".join(lines) + "\n"
