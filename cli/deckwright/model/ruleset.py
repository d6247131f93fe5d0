"""A game, as its ruleset file describes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator
from pydantic import Field as Key

from deckwright.model import limits
from deckwright.model.aid_spec import Aid
from deckwright.model.field import Field
from deckwright.model.finding import Severity
from deckwright.model.names import field_key, listed
from deckwright.model.nodes import Node
from deckwright.model.print_spec import PrintSpec
from deckwright.model.resources import cost_in_fields
from deckwright.model.source import Source
from deckwright.model.spec import ExactNumber, FormulaText, Spec, Words, as_list
from deckwright.model.values import Number, show

MAIN = "main"
MAIN_ALIASES = ("deck", "mainboard", "main deck")
# As `card.sheet`, the tab of a workbook that a card is on.
SHEET = "sheet"
# The column that says the same in a copy of the workbook.
TAB_HEADING = "Workbook tab"
RESOURCES = "resources"
COST_TEXT = "cost_text"
MOST_SEATS = 6
RULE_FORMULAS = ("each", "sum", "check", "min", "max", "where", "when", "per")
# One card in each row, one in each column, or one in each cell of lists that stand side by side.
Shape = Literal["rows", "columns", "lists"]
Role = Literal[
    "name", "id", "copies", "cost", "resource", "type-line", "stat", "text", "labelled", "flavor", "art", "not-printed"
]
# The name of the source that a ruleset's guessed keys are in.
GUESSED = "the fields worked out from the sources"
# What deck lists write for a section of this name.
_SECTION_ABBREVIATIONS = {"sideboard": "sb", "commander": "cmdr"}


@lru_cache(limits.COLUMNS)
def is_tab_heading(heading: str) -> bool:
    return field_key(heading) == field_key(TAB_HEADING)


class Rule(Spec):
    """One condition of a legal card or deck. It has exactly one of `each`, `count`, `sum` and `check`."""

    each: FormulaText | None = Key(None, description="A formula that must be true of every selected card.")
    count: Literal["copies", "names"] | None = Key(None, description="What to count between `min` and `max`.")
    sum: FormulaText | None = Key(None, description="A formula to add over every copy.")
    check: FormulaText | None = Key(None, description="A formula that must be true of the deck.")
    min: FormulaText | None = Key(None, description="The least allowed; a formula.")
    max: FormulaText | None = Key(None, description="The most allowed; a formula.")
    once_per_name: bool = Key(False, description="Add `sum` once for each name; `copies` is its count.")
    sections: Words | None = Key(None, alias="in", description="The sections to look at. Default: all.")
    where: FormulaText | None = Key(None, description="Selects the cards that the rule is about.")
    when: FormulaText | None = Key(None, description="The rule applies only to a deck of which this is true.")
    per: FormulaText | None = Key(None, description="Groups the cards; each group must be within the bounds.")
    severity: Severity = Key("error", description="A warning leaves the deck legal.")
    message: str | None = Key(None, description="What is wrong. May use {card}, {actual} and {limit}.")
    hint: str | None = Key(None, description="What to do about it. May use the same.")
    description: str | None = Key(None, description="The rule in words, for `deckwright games`.")

    def formulas(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in RULE_FORMULAS if getattr(self, key) is not None}


class Section(Spec):
    """A part of a deck beside `main`."""

    aliases: Words = Key([], description="Other names for it.")
    ignore: bool = Key(False, description="Its cards count in no rule.")
    fixed: bool = Key(False, description="It holds the card that the deck is built around, such as a leader.")
    shared: bool = Key(False, description="In a match it exists once, for everybody: a market, or one deck for all.")
    description: str | None = None


class Seats(Spec):
    """How many can play. One number stands for both ends."""

    min: int = Key(default=2, ge=1, le=MOST_SEATS, description="The fewest players.")
    max: int = Key(default=2, ge=1, le=MOST_SEATS, description="The most players.")

    @model_validator(mode="before")
    @classmethod
    def _from_a_bare_number(cls, written: object) -> object:
        return {"min": written, "max": written} if isinstance(written, str | int) else written

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            if self.model_fields_set == {"min", "max"}:
                raise ValueError("has a min above its max")
            self.min = self.max = self.min if "min" in self.model_fields_set else self.max
        return self

    @property
    def allowed(self) -> range:
        return range(self.min, self.max + 1)


class Ability(Spec):
    """A verb that cards can use in a field of `type: abilities`."""

    text: str = Key(description="The printed wording. `{field}` is a value; `[...]` goes if that is unset.")
    fields: dict[str, Field] = Key({}, description="What the verb takes beside `do`.")
    required: Words | None = Key(None, description="Default: the fields that the wording cannot do without.")
    description: str | None = None


class GenerateSpec(Spec):
    """Hints for making new cards."""

    upgrades: Words = Key([], description="Fields that start at their minimum; each point of cost raises one.")
    ranges: dict[str, Annotated[list[int], Key(min_length=2, max_length=2)]] = Key(
        {}, description="The least and the most to give a number field, such as `health: [50, 400]`."
    )


class SourceSpec(Spec):
    """A file of the game's cards, and how to read it."""

    file: str = Key(description="Its path from this file.")
    sheets: Words = Key([], description="The tabs of a workbook. Default: all that hold cards.")
    shape: Shape | None = Key(None, description="A card is a row, a column, or one cell of a list. Default: a guess.")
    encoding: str | None = Key(None, description="For text that is not Unicode, such as cp1250.")
    link: str | None = Key(None, alias="from", description="The Google Sheets link that `deckwright pull` downloads.")

    @model_validator(mode="before")
    @classmethod
    def _from_a_bare_path(cls, written: object) -> object:
        return {"file": written} if isinstance(written, str) else written


@dataclass(frozen=True)
class CardSource:
    """An entry of `sources`, with its path from the working directory."""

    path: str
    sheets: tuple[str, ...] = ()
    shape: Shape | None = None
    encoding: str | None = None
    link: str | None = None
    # None for a file that was only found in the game's folder.
    node: Node | None = None

    def place(self, key: str) -> Node | None:
        return self.node and (self.node.get(key) or self.node)


class RulesetFile(Spec):
    """A game: its card fields, costs, deck rules and look."""

    format: Literal["1"] = Key(description="The version of this file format.")
    id: str = Key(description="A short name, such as `dice-duel`.")
    title: str | None = Key(None, description="The game's name.")
    description: str | None = Key(None, description="The game in a sentence.")
    extends: str | None = Key(None, description="A built-in game or a ruleset file that this one changes.")
    engine: str | None = Key(None, description="The match engine that plays this game.")
    seats: Seats = Key(default_factory=Seats, description="How many can play: 2 unless it says otherwise.")
    sources: Annotated[list[SourceSpec], BeforeValidator(as_list)] = Key(
        [], description="The files that hold the game's cards. They are the pool of any deck that names none."
    )
    columns: dict[str, Role] = Key(
        {},
        description="By heading, what a column of `sources` is for. The others are guessed, and `fields` add to that.",
    )
    settings: dict[str, Any] = Key({}, description="Named values for formulas and, as `$name`, for fields.")
    setting_types: dict[str, Field] = Key({}, description="What each setting may hold.")
    fields: dict[str, Field] = Key({}, description="What a card may have, each as JSON Schema.")
    required: Words = Key([], description="The fields that every card must have.")
    shared_names: bool = Key(False, description="Rows of a file that share a name but differ are separate cards.")
    abilities: dict[str, Ability] = Key({}, description="The verbs for fields of `type: abilities`.")
    cost: dict[str, FormulaText] = Key({}, description="Named terms that add up to a card's cost.")
    resources: Words = Key([], description="The fields that together are a card's cost. `#` stands for any number.")
    worth: dict[str, ExactNumber] = Key({}, description="What each resource counts for, beside `estimate`.")
    estimate: dict[str, FormulaText] = Key({}, description="Named terms that add up to what a card should cost.")
    estimate_of: str = Key("cost", description="The field that `estimate` is an estimate of.")
    values: dict[str, FormulaText] = Key({}, description="Named card formulas, read as `card.name`.")
    deck_values: dict[str, FormulaText] = Key({}, description="Named deck formulas, read by bare name.")
    sections: dict[str, Section] = Key({}, description="The parts of a deck beside `main`.")
    choices: dict[str, Field] = Key({}, description="What a deck chooses. Without a default, it must.")
    rules: dict[str, Rule] = Key({}, description="The deck rules, by rule id.")
    draws_with_replacement: bool = Key(False, description="Drawing a card leaves it in the deck.")
    generate: GenerateSpec | None = None
    print: PrintSpec | None = None
    aids: dict[str, Aid] = Key({}, description="Reference cards and pieces, for `render --aids`.")


# Each description is followed by the field's other names.
BUILT_IN_FIELDS = {
    "name": ("The card's name.", ["card name"]),
    "id": ("Identifies the card, in place of its name.", []),
    "text": ("Rules text. {symbol}, **bold**, *italic* and line breaks work.", ["rules text"]),
    "flavor": ("Flavour text, printed in italics.", ["flavour", "flavor text", "flavour text"]),
    "image": ("An image file, relative to this file, or the name of a built-in symbol.", []),
    "notes": ("For the designer; never printed.", ["note"]),
    "cost": ("The card's cost. Where the game computes costs, this is checked against it.", []),
}
# Names that suggest a field should pick a card's colour, likeliest first.
KIND_FIELDS = (
    "color",
    "colour",
    "element",
    "faction",
    "suit",
    "type",
    "class",
    "kind",
    "category",
    "tribe",
    "typ",
    "tipo",
    "тип",
    "farbe",
    "couleur",
    "kategorie",
    "catégorie",
    "categoría",
)
# Keys that say how a card is in a deck, not what the card is.
PLACEMENT_KEYS = {"count": ["qty", "quantity", "copies"], "section": []}
# The field that each heading means in any game, by its `field_key`.
BUILT_IN_KEYS = {
    field_key(word): name
    for name, aliases in (PLACEMENT_KEYS | {name: about[1] for name, about in BUILT_IN_FIELDS.items()}).items()
    for word in (name, *aliases)
}
# The roles that make a column a built-in field. The others say where a field of the game's own is printed.
FIELD_OF_ROLE: dict[Role, str] = {
    "name": "name",
    "id": "id",
    "copies": "count",
    "cost": "cost",
    "text": "text",
    "flavor": "flavor",
    "art": "image",
}


@dataclass(eq=False)
class Ruleset:
    """A game, with its settings in force."""

    id: str
    title: str
    settings: dict[str, Any]
    spec: RulesetFile
    # The built-in fields as well as the game's own.
    fields: dict[str, Field]
    # The path that it was read from; None for a built-in game.
    file: str | None = None
    # Its own id, and those of the rulesets that it extends.
    lineage: list[str] = field(default_factory=list)
    sources: list[CardSource] = field(default_factory=list)
    is_inferred: bool = False
    # It stands for a game that is not known yet, so any likely heading may be a field.
    is_bare: bool = False
    # Its file has `sources`, and either `columns` or no `fields`.
    has_guessed_fields: bool = False
    # How its file was understood, where there was more than one way.
    notes: list[str] = field(default_factory=list)
    # Its own file, without those that it extends.
    text: str = field(default="", repr=False)
    changed_settings: dict[str, Any] = field(default_factory=dict)
    # Where `print` was written, for the keys that can only be judged when cards are printed.
    print_node: Node = field(default_factory=lambda: Node(Source(""), 0, 1, None))
    # Likewise `aids`.
    aids_node: Node = field(default_factory=lambda: Node(Source(""), 0, 1, None))

    def section_named(self, written: str) -> str | None:
        return self._sections_by_key.get(field_key(written))

    @cached_property
    def _sections_by_key(self) -> dict[str, str]:
        words = dict.fromkeys(MAIN_ALIASES, MAIN) | spellings(self.spec.sections)
        keys = {field_key(word): name for word, name in words.items()}
        return {short: keys[word] for word, short in _SECTION_ABBREVIATIONS.items() if word in keys} | keys

    def choice_named(self, written: str) -> str | None:
        return {field_key(word): name for word, name in spellings(self.spec.choices).items()}.get(field_key(written))

    def means_the_tab(self, name: str) -> bool:
        """True of `sheet`, unless the game has something of its own by that name."""
        return name == SHEET and not self._has_its_own(name)

    def _has_its_own(self, name: str) -> bool:
        return field_key(name) in self.card_keys or name in self.spec.values or name in self.spec.choices

    @cached_property
    def card_keys(self) -> dict[str, str]:
        """What each key or column heading of a card means, by its `field_key`."""
        words = {word: name for name, aliases in PLACEMENT_KEYS.items() for word in (name, *aliases)}
        words |= spellings({name: part for name, part in self.spec.fields.items() if name in PLACEMENT_KEYS})
        return {field_key(word): name for word, name in (words | spellings(self.fields)).items()}

    def meaning(self, key: str) -> str | None:
        """The field, or `count` or `section`, that a card's key or a column's heading stands for."""
        return self.card_keys.get(field_key(key))

    @cached_property
    def taken_headings(self) -> dict[str, str]:
        """The field that each of the fields' `headings` means in a source, by its `field_key`."""
        return {field_key(heading): name for name, part in self.spec.fields.items() for heading in part.headings}

    @property
    def is_guessed(self) -> bool:
        """Its fields are worked out from the columns, whether or not it has a file."""
        return self.is_inferred or self.has_guessed_fields

    def is_guess(self, node: Node) -> bool:
        """Whether a key of the ruleset is one that nobody has written."""
        return self.is_inferred or node.source.name == GUESSED

    @cached_property
    def counted_sections(self) -> list[str]:
        return [name for name, section in self.spec.sections.items() if not section.ignore]

    @cached_property
    def shared_sections(self) -> list[str]:
        return [name for name in self.counted_sections if self.spec.sections[name].shared]

    @cached_property
    def text_fields(self) -> tuple[str, ...]:
        """Those that are printed as a card's rules text."""
        printed = self.spec.print.text if self.spec.print else None
        return tuple(
            name for name in dict.fromkeys([*(printed or ()), "text"]) if name in self.fields and name != "flavor"
        )

    @cached_property
    def required(self) -> list[str]:
        """The fields that a card must be given, having no default."""
        return [name for name in self.spec.required if self.fields[name].default is None]

    @cached_property
    def checked_fields(self) -> dict[str, str]:
        """The `equals` formula of each field that has one."""
        return {name: part.equals for name, part in self.fields.items() if part.equals}

    def means_estimate(self, name: str) -> bool:
        """Whether `card.NAME` is the sum of `estimate`. A game's own field or value of that name comes first."""
        return name == "estimate" and bool(self.spec.estimate) and name not in (*self.card_keys, *self.spec.values)

    def means_resources(self, name: str) -> bool:
        """Likewise for the table of what a cost such as `2 blood` is paid in."""
        return name == RESOURCES and not self._has_its_own(name)

    def means_cost_text(self, name: str) -> bool:
        """Likewise for the cost as it is written."""
        return name == COST_TEXT and not self._has_its_own(name)

    def written_cost(self, fields: Mapping[str, Any]) -> Number | str | None:
        """A card's own cost, from its `resources` or else from its one cell."""
        paid = cost_in_fields(fields, self.spec.resources) if self.spec.resources else None
        return fields.get("cost") if paid is None else paid

    def title_of(self, name: str) -> str:
        """A field's label, for people."""
        part, words = self.fields.get(name), re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
        return part.title if part and part.title else words[:1].upper() + words[1:]

    def is_claim(self, name: str) -> bool:
        """A field that is checked against a formula, and so defines nothing."""
        return bool(self.spec.cost) if name == "cost" else name in self.checked_fields

    def label(self) -> str:
        """Says exactly which rules these are, since a verdict means nothing without that."""
        changes = [f"{name}={show(value)}" for name, value in self.changed_settings.items()]
        return self.id + (f" ({self.file})" if self.file else "") + (f" with {listed(changes)}" if changes else "")


def spellings(named: Mapping[str, Field] | Mapping[str, Section]) -> dict[str, str]:
    """Each name and alias with the name that it means. A name outranks another's alias."""
    aliases = {alias: name for name, part in named.items() for alias in part.aliases}
    return {alias: name for alias, name in aliases.items() if alias not in named} | {name: name for name in named}
