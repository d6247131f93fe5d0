"""Works out a ruleset for cards that have none. `new game --from` saves the very text that is used here."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckwright.files.paths import real_path
from deckwright.load.formats.headings import HEADINGS, spaced
from deckwright.load.formats.languages import translate
from deckwright.load.formats.listing import CardFile
from deckwright.load.guessing.column_roles import Column, assign_roles, correct_roles
from deckwright.load.guessing.resources import resource_columns
from deckwright.load.ruleset.reader import bare_ruleset, read_ruleset
from deckwright.load.yaml.flow import flow
from deckwright.model import limits
from deckwright.model.finding import past_limit
from deckwright.model.groups import guess_groups
from deckwright.model.names import field_key, listed, name_key, quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import (
    BUILT_IN_FIELDS,
    BUILT_IN_KEYS,
    KIND_FIELDS,
    MAIN,
    MAIN_ALIASES,
    PLACEMENT_KEYS,
    Role,
    Ruleset,
    is_tab_heading,
)
from deckwright.model.source import Source
from deckwright.model.wording import Wording

_WORD = re.compile(r"[^\W_]+")
_COLUMNS_OF_A_FULL_ROW = 3
_ROLE_WORDS = {
    "name": "the name",
    "id": "the id",
    "count": "the number of copies",
    "section": "the section",
    "cost": "the cost",
    "image": "the art",
    "kind": "the type line",
    "stat": "stats",
    "flag": "keywords",
    "detail": "labelled text",
    "joined": "joined in the text",
    "text": "the rules text",
    "flavor": "the flavour text",
    "back": "the back",
    "unprinted": "not printed",
    "notes": "not printed",
    "unused": "not printed",
}


@dataclass
class Inference:
    """`body` is the ruleset's fields and look, as commented YAML."""

    id: str
    title: str
    body: str
    explanation: str
    has_cost: bool

    def ruleset(self, settings: dict[str, object] | None = None) -> Ruleset:
        head = ruleset_head(self.id, self.title)
        return read_ruleset(Source(f"the ruleset worked out for {self.id}", head + self.body), settings)


def ruleset_head(game_id: str, title: str) -> str:
    return f"format: 1\nid: {flow(game_id)}\ntitle: {flow(title)}\n"


def game_names(path: str) -> tuple[str, str]:
    """An id and a title, from a file's name. One that is called `game` has its folder's name for a title."""
    words = _WORD.findall(Path(path).stem) or ["cards"]
    game_id = "-".join(words).lower()
    if game_id == "game":
        words = _WORD.findall(real_path(path).parent.name) or words
    return game_id, " ".join(word[0].upper() + word[1:] for word in words)


def infer(files: Sequence[CardFile], corrections: Mapping[str, Role] | None = None) -> Inference:
    """`corrections` are a ruleset's `columns`. They are made last, so that they change no other guess."""
    bare = bare_ruleset()
    listings = [translate(file.listing(bare), bare, file.language) for file in files]
    sections = [heading.text for listing in listings for heading in listing.headings]
    cards = [line.node for listing in listings for line in listing.lines if line.node.entries]
    columns, rows = _columns(cards), len(cards)
    for column in columns:
        column.role = "unused" if is_tab_heading(column.heading) else ""
    assign_roles(columns)
    for column in resource_columns(columns):
        column.is_resource = True
    color_by = _color_column(columns)
    unknown = correct_roles(columns, corrections or {})
    color_by = color_by if color_by and color_by.role not in HEADINGS else _color_column(columns)
    sections += [text for column in columns if column.role == "section" for text in column.texts]
    keys = _field_names(columns)
    body = _body(columns, keys, color_by, sections, rows if len(files) == 1 else None)
    is_mostly_filled = sum(len(column.cells) > rows / 2 for column in columns) >= _COLUMNS_OF_A_FULL_ROW
    dividers = _dividers(cards) if is_mostly_filled else ""
    has_cost = any(column.role == "cost" or column.is_resource for column in columns)
    explanation = _explanation(columns, keys, color_by) + dividers
    explanation += f"\n  Under `columns`, but in no source: {listed(map(quote, unknown))}." if unknown else ""
    return Inference(*game_names(files[-1].source.name), body, explanation, has_cost)


def _columns(cards: list[Node]) -> list[Column]:
    by_key: dict[str, Column] = {}
    # Most cards have the very keys of the one before.
    by_shape: dict[tuple[Source, tuple[str, ...]], list[Column]] = {}
    cards_in = Counter(card.source for card in cards)
    for card in cards:
        entries = card.entries
        if (columns := by_shape.get(shape := (card.source, tuple(entries)))) is None:
            columns = by_shape[shape] = [by_key.setdefault(field_key(heading), Column(heading)) for heading in entries]
            if len(by_key) > limits.COLUMNS:
                raise past_limit(card, "The cards have", limits.COLUMNS, "different fields")
            for column in columns:
                column.rows[card.source] = cards_in[card.source]
        for column, cell in zip(columns, entries.values(), strict=True):
            if cell.value:
                column.cells.append(cell)
    return list(by_key.values())


def _dividers(cards: list[Node]) -> str:
    filled = ([cell for cell in card.entries.values() if cell.value] for card in cards if card.source.is_table)
    if not (cells := [each[0] for each in filled if len(each) == 1]):
        return ""
    names = listed((f"{quote(cell.text)} (row {cell.line})" for cell in cells), most=5)
    return f"\n  Alone in its row, but read as a card: {names}. If that is a divider, delete the row."


def _field_names(columns: list[Column]) -> dict[str, str]:
    """By heading, a name that a formula can use."""
    names: dict[str, str] = {}
    for column in columns:
        others = [*names.values(), *(each.heading for each in columns if each is not column)]
        others += BUILT_IN_KEYS if column.is_corrected else HEADINGS
        names[column.heading] = column.role if column.role in HEADINGS else free_field_name(column.heading, others)
    return names


def free_field_name(heading: str, taken: Sequence[str]) -> str:
    name, keys = _in_plain_words(heading), set(map(field_key, taken))
    name = name if name.isidentifier() else f"column_{name}"
    while field_key(name) in keys:
        name += "_2"
    return name


def _in_plain_words(heading: str) -> str:
    """A heading that is only a symbol goes by the symbol's name: 💰 is `money_bag`."""
    words = _WORD.findall(heading) or re.findall(r"\w+", unicodedata.name(heading[:1] or "?", ""))
    return "_".join(words).lower()


def _color_column(columns: list[Column]) -> Column | None:
    kinds = [column for column in columns if column.role == "kind" and not column.is_resource]
    varied = [column for column in kinds if len(set(map(name_key, column.texts))) > 1] or kinds
    likely = (column for word in KIND_FIELDS for column in varied if word in field_key(column.heading))
    return next(likely, varied[0] if varied else None)


def _body(
    columns: list[Column], keys: dict[str, str], color_by: Column | None, sections: list[str], rows: int | None
) -> str:
    def named(*roles: str) -> list[str]:
        return [
            keys[each.heading] for each in columns if each.role in roles and (each.is_corrected or not each.is_hidden)
        ]

    schemas: dict[str, dict[str, Any]] = {}
    for column in columns:
        name = keys[column.heading]
        schema = schemas.setdefault(name, {})
        schema |= {"ignore": True} if column.role == "unused" else column.schema
        label = spaced(column.heading) or column.heading
        # The name would lose the capitals of `HP`, `AtEnd` and `Max HP`.
        has_capitals = column.role == "stat" if label.isupper() else re.search("[A-Za-z][A-Z]", label)
        if column.role not in (*HEADINGS, "unused") and (has_capitals or label.lower() != name.replace("_", " ")):
            schema["title"] = label
        usual = map(field_key, [name, *BUILT_IN_FIELDS.get(name, ("", PLACEMENT_KEYS.get(name, [])))[1]])
        if field_key(column.heading) not in usual:
            is_taken = column.is_corrected and field_key(column.heading) in BUILT_IN_KEYS
            schema.setdefault("headings" if is_taken else "aliases", []).append(column.heading)
    own = {*named("detail"), *(keys[each.heading] for each in columns if each.is_corrected)} - HEADINGS.keys()
    fields = [f"  {flow(name)}: {flow(each)}" for name, each in schemas.items() if each or name in own]
    always = [keys[each.heading] for each in columns if len(each.cells) == rows and each.role in ("stat", "kind")]
    # A column of colour codes picks the colour, but is no type line.
    kinds = [
        keys[each.heading]
        for each in columns
        if each.role == "kind" and (each.is_corrected or each.texts[0][:1] != "#")
    ]
    extra = {field_key(name): name for name in sections if field_key(name) not in map(field_key, (MAIN, *MAIN_ALIASES))}
    names = [name_key(cell.text) for column in columns if column.role == "name" for cell in column.cells]
    names_repeat = len(set(names)) < len(names)
    groups = _groups([column for column in columns if not column.is_resource], keys)
    resources = [keys[column.heading] for column in columns if column.is_resource]
    lines = [
        "",
        "# What a card may have, beside name, id, cost, text, flavor, image and notes.",
        "# Add limits such as `minimum: 0` or `maximum: 9`, and `deckwright validate` checks them.",
        "fields:",
        *fields,
        f"required: {flow(always)}",
        *([f"resources: {flow(resources)}  # These are the cost, and print as that."] if resources else []),
        *(["shared_names: true  # Rows with one name may be different cards."] if names_repeat else []),
        *(["", f"sections: {flow({name: {} for name in extra.values()})}"] if extra else []),
        "",
        "# How the cards look. Colours and symbols are picked for you; to choose your own, add",
        '# `palette: {Fire: red, Ice: "#7fd4ff"}` and `symbols: {Fire: dragon, Ice: art/ice.png}`.',
        "print:",
        *([f"  color_by: {flow(keys[color_by.heading])}"] if color_by else []),
        f"  subtitle: {flow(kinds)}",
        f"  stats: {flow(named('stat'))}",
        f"  text: {flow(named('flag') + ([*dict.fromkeys(named('detail', 'text'))] if named('detail') else []))}",
        *([f"  groups: {flow(groups)}"] if groups or named("unprinted") else []),
        *(f"  back: {flow({'by': name})}" for name in named("back")),
    ]
    return "\n".join(lines) + "\n"


def _groups(columns: list[Column], keys: dict[str, str]) -> list[str]:
    printed = [each for each in columns if each.role in ("stat", "kind", "detail", "text") and not each.is_corrected]
    numeric = [keys[column.heading] for column in printed if column.role == "stat"]
    return guess_groups({keys[column.heading]: column.heading for column in printed}, numeric)


def _explanation(columns: list[Column], keys: dict[str, str], color_by: Column | None) -> str:
    groups: dict[str, list[str]] = {words: [] for words in _ROLE_WORDS.values()}
    joined = {name for pattern in _groups(columns, keys) for name in Wording(pattern).names}
    for column in columns:
        is_withheld = column.is_hidden and column.role in ("id", "cost", "text", "flavor")
        role = "cost" if column.is_resource else "joined" if keys[column.heading] in joined else column.role
        groups[_ROLE_WORDS["unprinted" if is_withheld else role]].append(column.heading)
    if color_by:
        groups["the colour and symbol"] = [color_by.heading]
    lines = [f"\n  {words:<23}{listed(headings)}" for words, headings in groups.items() if headings]
    return "".join(lines) or " each line is a card's name."
