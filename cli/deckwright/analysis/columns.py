"""What kind of thing each field of some cards holds, and whether it is about the card's play at all."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, Literal

from deckwright.checks.scope import Scope
from deckwright.checks.selection import card_values
from deckwright.formula.clauses import NUMBER, clauses_of, spelt, texts_in
from deckwright.formula.functions import number_in
from deckwright.formula.syntax import part_named
from deckwright.load.yaml.flow import as_json
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import past_limit
from deckwright.model.names import name_key
from deckwright.model.resources import by_resource
from deckwright.model.ruleset import BUILT_IN_FIELDS, RESOURCES, Ruleset
from deckwright.model.values import Number, is_number, show

Kind = Literal["number", "flag", "category", "keywords", "text", "abilities", "table"]

_BOOKKEEPING = re.compile(
    r"\b(?:ids?|uuid|\w+verseid|index|idx|serial|code|sku|page|(?:card|set|collector|print) (?:number|no)"
    r"|qty|quantity|copies|in (?:deck|box)|printed|(?:card|print|deck) (?:count|run|limit)|owned|version|revision"
    r"|notes?|comments?|todo|feedback|playtest\w*|art|artwork|artist|illustrat\w+|image|img|picture|url|author|designer"
    r"|date|year|flavou?r|remarks?)\b|^(?:no|nr|num|number|order|sort order|count|column|credit)$"
)
_ABILITY_HEADING = re.compile(r"text|keyword|abilit|effect|sigil|trait|skill|special|passive|rules")
# Marks of a value that is made of parts, such as `Armor 2` or `Flying; Haste`.
_COMPOUND = re.compile(r"[^\W\d] [+-]?[0-9]|[0-9] [^\W\d]|[,;|\n—.]|\w\w ?/ ?\w\w")
_USUAL_STAT = re.compile(
    r"attack|atk|health|hp|life|defen[cs]e|def|toughness|strength|damage|power|armou?r|speed|vps?|(?:victory )?points"
    r"|attaque|vie|pv|angriff|leben|ataque|vida|defensa"
)
_RANK = re.compile(r"level|lvl|tier|rank|stage|age|era|stars?|rarity|niveau|stufe|nivel")
_KIND = re.compile(r"(?:card )?(?:type?|kind|category|tipo)|sheet")
_AMOUNT = re.compile(r" (?:num|number|amount|amt|value|val)$")
# Cards that are the same, down to a text this long, are one design whatever they are called.
_TELLING_WORDS = 5
_FEWEST_NUMBERED, _NEARLY_IN_ORDER = 10, 0.9
_LONGEST_LABEL_WORDS, _MOST_COUNTED_WORDS = 3, 12


@dataclass
class Column:
    """One field of some cards. `heading` is its name as plain words."""

    name: str
    heading: str
    values: list[Any]
    # The fields that it is made of, if it is not one of the card's own.
    parts: Sequence[str] = ()
    # Where each value is a table of amounts that is worked out, the formula for one of them.
    amount_of: Callable[[str], str] | None = None

    @property
    def fields(self) -> Sequence[str]:
        return self.parts or [self.name]

    @property
    def formula(self) -> str:
        formulas = [part_named("card", name) for name in self.fields]
        return f"[{', '.join(formulas)}]" if self.parts else formulas[0]

    @property
    def is_usual_stat(self) -> bool:
        return bool(_USUAL_STAT.fullmatch(self.heading))

    @property
    def ranks_cards(self) -> bool:
        return bool(_RANK.fullmatch(self.heading))

    @property
    def tells_kinds_apart(self) -> bool:
        return bool(_KIND.fullmatch(self.heading))

    @property
    def is_sparse(self) -> bool:
        """What few cards have at all, such as a token that they summon, is no mere label."""
        return 4 * len(self.filled) < len(self.values)

    def among(self, rows: Iterable[int]) -> "Column":
        return replace(self, values=[self.values[row] for row in rows])

    @cached_property
    def filled(self) -> list[Any]:
        return [value for value in self.values if value not in (None, "", [], {})]

    @cached_property
    def kind(self) -> Kind:
        items = [item for value in self.filled for item in (value if isinstance(value, list) else [value])]
        if any(isinstance(item, dict) for item in items):
            return "table" if all(isinstance(value, dict) for value in self.filled) else "abilities"
        if self.name == "text":
            return "text"
        if all(isinstance(value, bool) for value in self.filled):
            return "flag"
        if 2 * sum(number_in(value) is not None for value in self.filled) >= len(self.filled):
            return "number"
        words = {item for item in items if isinstance(item, str)}
        if any(len(word.split()) > _LONGEST_LABEL_WORDS or _COMPOUND.search(word) for word in words):
            return "text"
        return "keywords" if any(isinstance(value, list) for value in self.filled) else "category"

    @cached_property
    def holds_abilities(self) -> bool:
        """Whether a value that few cards share may well be worth something, as a rare tribe is not."""
        if self.kind in ("number", "flag", "table"):
            return False
        lengths = Counter(len(value.split()) > _LONGEST_LABEL_WORDS + 1 for value in self.filled if type(value) is str)
        return self.kind == "abilities" or bool(_ABILITY_HEADING.search(self.heading)) or lengths[True] > lengths[False]


def column_of(name: str, cards: Sequence[Card], scope: Scope) -> Column:
    if name in scope.ruleset.spec.values:
        values = list(card_values(part_named("card", name), cards, scope, "using").values())
    else:
        values = [scope.view(card).part(name) for card in cards]
    return Column(name, _heading(name), values)


def columns_of(names: Iterable[str], cards: Sequence[Card], scope: Scope) -> list[Column]:
    """Those that some card has. Slots such as Gain1 and Gain2 are one column, and so are a cost's resources."""
    columns = [column for name in names if (column := column_of(name, cards, scope)).filled]
    _require_readable(columns, cards)
    series: dict[str, list[Column]] = {}
    for column in columns:
        series.setdefault(re.sub(r" ?[0-9]+ ?", " # ", column.heading, count=1).strip(), []).append(column)
    merged = {column.name: column for column in columns}
    for stem, slots in series.items():
        if len(slots) > 1 and "#" in stem and all(isinstance(value, str) for each in slots for value in each.filled):
            opening = stem.partition("#")[0]
            amounts = next((each for key, each in series.items() if _AMOUNT.sub("", key) == f"{opening}#" != key), [])
            column = _joined(" ".join(stem.replace("#", "").split()) or "slots", slots, amounts)
            merged = {name: each for name, each in merged.items() if name not in column.fields} | {column.name: column}
    if "cost" in merged and not scope.ruleset.spec.cost and scope.ruleset.means_resources(RESOURCES):
        written = [scope.ruleset.written_cost(card.fields) for card in cards]
        if paid := by_resource(written):
            tables = [{name: each[cost] for name, each in paid.items() if cost in each} for cost in written]
            parts = ["cost", *scope.ruleset.spec.resources]
            merged[RESOURCES] = Column(RESOURCES, "cost in", tables, parts, partial(part_named, f"card.{RESOURCES}"))
            # The total would hide what each resource brings.
            if not any(is_number(cost) and cost for cost in written):
                del merged["cost"]
    return list(merged.values())


def _joined(heading: str, slots: list[Column], amounts: list[Column]) -> Column:
    """Slots count by value, as `2 wood`, if they hold a few words. Otherwise they are one list of texts."""
    rows = [[each for each in cells if each] for cells in zip(*(slot.values for slot in slots), strict=True)]
    joined = Column(slots[0].name, heading, rows, [slot.name for slot in slots])
    numbers = [[re.findall("[0-9]+", each.heading) for each in columns] for columns in (slots, amounts)]
    if numbers[0] == numbers[1] and all(each.kind == "number" for each in amounts):
        pairs = list(zip(slots, amounts, strict=True))
        counts = [
            [
                (name_key(word), number_in(amount.values[row]) or 0)
                for slot, amount in pairs
                if (word := slot.values[row])
            ]
            for row in range(len(rows))
        ]
        listing = ", ".join(f"[{amount.formula}, {slot.formula}]" for slot, amount in pairs)
        counted = replace(
            joined,
            heading=heading.partition(" ")[0],
            parts=[each.name for each in (*slots, *amounts)],
            amount_of=lambda word: f"sum(number(each[0]) for each in [{listing}] if each[1] == {literal(word)})",
        )
    else:
        spellings: dict[tuple[str, ...], str] = {}
        counts = [[pair for cell in cells for pair in _counted_words(cell, spellings)] for cells in rows]
        if not all(word for row in counts for word, _ in row) or _ABILITY_HEADING.search(heading):
            return joined
        counted = replace(
            joined,
            amount_of=lambda word: (
                f"({' + '.join(f'clause({joined.formula}, {literal(each)})' for each in (word, f'N {word}'))})"
            ),
        )
    if len({word for row in counts for word, _ in row}) > _MOST_COUNTED_WORDS:
        return joined
    tables = [{word: sum(n for its, n in row if its == word) for word, _ in row} for row in counts]
    return replace(counted, values=tables)


def _counted_words(cell: str, spellings: dict[tuple[str, ...], str]) -> Iterator[tuple[str, Number]]:
    """As `clause()` reads them. The word is blank for anything but `wood` or `2 wood`."""
    for clause in clauses_of(cell):
        start = int(clause.shape[0] == NUMBER)
        shape = clause.shape[start:]
        is_label = 0 < len(shape) < _LONGEST_LABEL_WORDS and all(map(str.isalpha, shape))
        word = spellings.setdefault(shape, spelt(clause.tokens[start:]).lower()) if is_label else ""
        yield word, (clause.tokens[0].number or 0) if start else 1


def _require_readable(columns: Sequence[Column], cards: Sequence[Card]) -> None:
    total = 0
    for column in columns:
        for card, value in zip(cards, column.values, strict=True):
            for text in texts_in(value):
                if len(text) > limits.CLAUSE_TEXT_CHARACTERS:
                    at = card.places.get(column.name, card.at)
                    raise past_limit(at, f"{card.name}'s text has", limits.CLAUSE_TEXT_CHARACTERS, "characters")
                if (total := total + len(text)) > limits.FIT_CHARACTERS:
                    raise past_limit(card.at, "The cards to fit have", limits.FIT_CHARACTERS, "characters of text")


def designs_among(
    rows: Iterable[int], cards: Sequence[Card], columns: Sequence[Column], costs: Mapping[int, object]
) -> list[int]:
    """One row for each, in an order that the file's does not change. A reprint is no second opinion."""
    designs: dict[str, tuple[str, str, int]] = {}
    texts = [column for column in columns if column.holds_abilities]
    for row in rows:
        name, contents = cards[row].name, repr([costs.get(row), *(each.values[row] for each in columns)])
        is_telling = any(len(text.split()) >= _TELLING_WORDS for each in texts for text in texts_in(each.values[row]))
        key = contents if is_telling else name + contents
        designs[key] = min(designs.get(key, (name, contents, row)), (name, contents, row))
    return [row for *_, row in sorted(designs.values())]


def is_row_number(column: Column) -> bool:
    """Whole numbers, all different, that run in the cards' order or leave few gaps."""
    if column.kind != "number" or column.is_usual_stat:
        return False
    numbers = [number for value in column.filled if type(number := number_in(value)) is int]
    if len(set(numbers)) < max(_FEWEST_NUMBERED, len(column.filled)):
        return False
    rising = sum(first < second for first, second in pairwise(numbers)) / (len(numbers) - 1)
    return max(rising, 1 - rising) >= _NEARLY_IN_ORDER or max(numbers) - min(numbers) < 1.5 * len(numbers)


def literal(value: Any) -> str:
    """A value as a formula writes it."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return as_json(value) if isinstance(value, str) else show(value)


def _heading(name: str) -> str:
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name))


def playing_fields(ruleset: Ruleset) -> list[str]:
    """Those that may bear on a card's worth: not ids, counts, art, notes or totals that are only checked."""
    own = [
        name
        for name, field in ruleset.fields.items()
        if name not in (*BUILT_IN_FIELDS, *ruleset.spec.resources) and not field.ignore and not field.equals
        if field.better or not _BOOKKEEPING.search(_heading(name))
    ]
    return [*own, *(name for name in ("cost", "text") if not ruleset.fields[name].ignore)]
