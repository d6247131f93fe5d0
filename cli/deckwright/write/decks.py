"""A deck as YAML, JSON, CSV or a text list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckwright.files.paths import is_web_address, relative_path
from deckwright.load.values.problems import BadValueError
from deckwright.load.values.scalars import read_amount, read_number
from deckwright.load.yaml.flow import as_json, flow
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.field import Field
from deckwright.model.finding import usage_error
from deckwright.model.names import listed
from deckwright.model.nodes import Node
from deckwright.model.notations import notation_of
from deckwright.model.options import option
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.model.source import Source
from deckwright.model.values import Number, is_number, jsonable, parse_number, show
from deckwright.model.wording import in_words
from deckwright.write.tables import NumberText, csv_bytes

_LONGEST_LINE = 110


class CommaList(list[str]):
    """A list of plain words, which a cell can hold with commas between them."""


@dataclass(frozen=True)
class TypedNumber:
    """A number, and a spelling of it that reads back the same. `as_text`: also from between quotes."""

    value: Number
    spelling: str
    as_text: bool

    def __str__(self) -> str:
        """As YAML."""
        if parse_number(self.spelling) is not None:
            return self.spelling
        return as_json(self.spelling) if self.as_text else show(self.value)


@dataclass
class WrittenLine:
    """`fields` defines the card, or else only names it."""

    fields: dict[str, Any]
    count: int
    section: str
    defines: bool

    @property
    def label(self) -> str:
        return str(self.fields.get("id") or self.fields.get("name"))


@dataclass
class WrittenDeck:
    """What goes into a file, whatever its format. `head` has the game, name, pool and choices."""

    head: dict[str, Any] = field(default_factory=dict)
    lines: list[WrittenLine] = field(default_factory=list)

    def by_section(self) -> dict[str, list[WrittenLine]]:
        sections: dict[str, list[WrittenLine]] = {MAIN: []}
        for line in self.lines:
            sections.setdefault(line.section, []).append(line)
        return sections


def reading_options(deck: Deck) -> list[str]:
    """What a job needs beside a table of this deck, since a table holds only cards."""
    given = [] if deck.ruleset.is_inferred else [("game", deck.ruleset.file or deck.ruleset.id)]
    given += [("pools", str(pool)) for pool in deck.pool_files]
    given += [("choices", f"{name}={show(value)}") for name, value in deck.choices.items()]
    return [option(name, f'"{value}"' if " " in value else value) for name, value in given]


def game_reference(ruleset: Ruleset, folder: Path) -> str:
    """How a file in `folder` names a game."""
    return relative_path(ruleset.file, folder) if ruleset.file else ruleset.id


def written_deck(deck: Deck, folder: Path, is_own: Callable[[Card], bool]) -> WrittenDeck:
    """Paths become relative to `folder`. Cards that are not the deck's own are left to its pools."""
    ruleset = deck.ruleset
    pools = [relative_path(pool, folder) for pool in deck.pool_files]
    game = game_reference(ruleset, folder)
    head = {
        "game": None if ruleset.is_inferred else game if not ruleset.file or Path(game).suffix else f"./{game}",
        "name": deck.name,
        "pool": pools[0] if len(pools) == 1 else pools,
        "choices": deck.choices,
    }
    written = WrittenDeck({key: value for key, value in head.items() if value})
    defined: set[Card] = set()
    for entry in deck.entries:
        card = entry.card
        defines = is_own(card) and (card not in defined or not ("name" in card.fields or card.id))
        fields = _definition(card, ruleset, folder) if defines else _reference(entry, deck)
        written.lines.append(WrittenLine(fields, entry.count, entry.section, defines))
        defined.add(card)
    return written


def _reference(entry: Entry, deck: Deck) -> dict[str, Any]:
    """By name, as people read it, unless that would not tell it from another card."""
    card = entry.card
    by_name = "name" in card.fields and card not in deck.namesakes
    return (
        {"name": card.fields["name"]}
        if by_name
        else {key: card.fields[key] for key in ("name", "id") if key in card.fields}
    )


def _definition(card: Card, ruleset: Ruleset, folder: Path) -> dict[str, Any]:
    fields = {
        name: written_value(card.fields[name], ruleset.fields[name], ruleset)
        for name in card.places
        if name in card.fields
    }
    fields |= {name: typed for name in card.spellings if (typed := _as_typed(card, name, ruleset))}
    for name, cost in card.stated_costs.items():
        # With an en dash, since a spreadsheet turns 2-4 into a date.
        fields[name] = f"{show(card.fields[name])}–{show(cost)}"
    image = fields.get("image", "")
    if Path(image).suffix and not is_web_address(image) and not Path(image).is_absolute():
        fields["image"] = relative_path(card.places["image"].source.resolve(image), folder)
    return fields | card.extras


def _as_typed(card: Card, name: str, ruleset: Ruleset) -> TypedNumber | None:
    """None where the spelling would lose something, as `0.3` does for a third."""
    value, spelling, kinds = card.fields.get(name), card.shown(name), ruleset.fields[name].type
    if not spelling or not is_number(value):
        return None
    read = read_amount if kinds and "string" not in kinds else read_number
    try:
        again = read(Node(Source(name), 1, 1, spelling), name, whole="number" not in kinds)
    except BadValueError:
        return None
    # A game's own files keep to its schema, which wants numbers.
    return TypedNumber(value, spelling, read is read_amount and ruleset.is_inferred) if again == value else None


def written_value(value: Any, part: Field | None, ruleset: Ruleset) -> Any:
    if part is None or value is None:
        return value
    shorthand = notation_of(part).write(value, part, lambda each, its: in_words(each, its, ruleset))
    if shorthand is not None:
        return shorthand
    if part.items and part.items.enum and isinstance(value, list):
        value = [written_value(item, part.items, ruleset) for item in value]
    if "array" in part.type and isinstance(value, list) and value and all(map(_is_bare, value)):
        return CommaList(value)
    if "abilities" in part.type:
        if len(value) == 1 and isinstance(value[0], str) and not value[0].startswith(("[", "{")):
            return value[0]
        verbs = ruleset.spec.abilities
        return [
            item if isinstance(item, str) else _without_defaults(item, part.properties | verbs[item["do"]].fields)
            for item in value
        ]
    return value


def _is_bare(item: Any) -> bool:
    """Whether it can stand between the commas of a cell."""
    return bool(flow(item) == item) and ";" not in item


def _without_defaults(values: Mapping[str, Any], fields: Mapping[str, Field]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in fields or value != fields[name].default}


def as_item(line: WrittenLine) -> Any:
    if not line.defines and len(line.fields) == 1:
        return f"{line.count} {line.label}"
    first = {key: line.fields[key] for key in ("name",) if key in line.fields}
    return first | ({"count": line.count} if line.count != 1 or not line.fields else {}) | line.fields


def as_yaml(deck: WrittenDeck) -> bytes:
    def block(lines: list[WrittenLine], indent: str) -> str:
        text = ""
        for item in map(as_item, lines):
            if isinstance(item, str) or len(flow(item)) <= _LONGEST_LINE:
                text += f"\n{indent}- {flow(item)}"
            else:
                text += f"\n{indent}- " + f"\n{indent}  ".join(
                    f"{flow(key)}: {flow(value)}" for key, value in item.items()
                )
        return text or " []"

    sections = deck.by_section()
    parts = [f"{key}: {flow(value)}" for key, value in ({"format": 1} | deck.head).items()]
    parts.append(f"cards:{block(sections.pop(MAIN), '  ')}")
    parts += ["sections:"] * bool(sections) + [
        f"  {flow(name)}:{block(lines, '    ')}" for name, lines in sections.items()
    ]
    return "\n".join([*parts, ""]).encode()


def as_json_file(deck: WrittenDeck) -> bytes:
    def item(line: WrittenLine) -> Any:
        typed = {name: each for name, each in line.fields.items() if isinstance(each, TypedNumber)}
        plain = {name: each.spelling if each.as_text else each.value for name, each in typed.items()}
        return as_item(replace(line, fields=line.fields | plain))

    sections = {name: list(map(item, lines)) for name, lines in deck.by_section().items()}
    data = {"format": 1, **deck.head, "cards": sections.pop(MAIN)} | ({"sections": sections} if sections else {})
    return (as_json(jsonable(data), indent=2) + "\n").encode()


def as_csv(deck: WrittenDeck) -> bytes:
    has_sections = any(line.section != MAIN for line in deck.lines)
    rows = [
        line.fields | {"count": line.count} | ({"section": line.section} if has_sections else {}) for line in deck.lines
    ]
    present = dict.fromkeys(key for row in rows for key in row) or {"name": None, "count": None}
    headings = [*dict.fromkeys([key for key in ("name", "count", "section") if key in present] + list(present))]
    return csv_bytes([headings, *([as_cell(row.get(heading)) for heading in headings] for row in rows)])


def as_cell(value: Any) -> Any:
    if isinstance(value, TypedNumber):
        return NumberText(value.spelling)
    if isinstance(value, CommaList):
        return ", ".join(value)
    return as_json(jsonable(value)) if isinstance(value, list | dict) else value


def as_text(deck: WrittenDeck) -> bytes:
    head = dict(deck.head)
    pools, choices = head.pop("pool", []), head.pop("choices", {})
    pairs = [
        *head.items(),
        *(("pool", pool) for pool in ([pools] if isinstance(pools, str) else pools)),
        *choices.items(),
    ]
    blocks = ["\n".join(f"{key}: {' '.join(show(value).split())}" for key, value in pairs)]
    sections = deck.by_section()
    for name, lines in sections.items():
        heading = [] if len(sections) == 1 and lines else ["Deck" if name == MAIN else name[0].upper() + name[1:]]
        blocks.append("\n".join([*heading, *(f"{line.count} {' '.join(line.label.split())}" for line in lines)]))
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


WRITERS = {".yaml": as_yaml, ".yml": as_yaml, ".json": as_json_file, ".csv": as_csv, ".txt": as_text}


def writer_for(path: Path) -> Callable[[WrittenDeck], bytes]:
    if (writer := WRITERS.get(path.suffix.lower())) is None:
        hint = f"End its name with {listed(WRITERS, 'or')}. Any spreadsheet opens the CSV."
        raise usage_error(f"Decks cannot be written as {path.suffix or path.name}.", hint)
    return writer
