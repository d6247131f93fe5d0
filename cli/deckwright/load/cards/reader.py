"""A card's mapping to a `Card`, in two steps: sorting its keys is cheap, and only used cards go further."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.load.values.problems import BadValueError, allowed
from deckwright.load.values.reader import SPLIT_AT_COMMA, ValueReader
from deckwright.load.values.scalars import spelling_of
from deckwright.load.yaml.hints import QUOTE_HINT
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import listed, misspelling_of, name_key, quote, suggest
from deckwright.model.nodes import Cell, Node
from deckwright.model.notations import notation_of, placeholder_pattern
from deckwright.model.ruleset import PLACEMENT_KEYS, SHEET, Ruleset, is_tab_heading, spellings
from deckwright.model.source import Source
from deckwright.model.values import Number, show

_TEXT_STYLES = ("plain", "quoted")
IDENTIFYING_FIELDS = frozenset(["name", "id", "notes"])
# A value, the cost that was stated beside it, and its spelling if that is worth keeping.
_Read = tuple[Any, Number | None, str | None]


@dataclass(eq=False, slots=True)
class RawCard:
    """A card as written: each node under the field that its key means. Blank ones are left out."""

    node: Node
    place: int
    values: dict[str, Node] = field(default_factory=dict)
    placement: dict[str, Node] = field(default_factory=dict)
    # Under keys that the game does not know, or ignores.
    strays: list[Node] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    card: Card | None = None
    # Blank where the card has none. These are as first written, whatever the card is to show.
    id: str = ""
    name: str = ""
    # Equal for two definitions of one card.
    identity: tuple[str, object] = ("place", None)

    @property
    def display_name(self) -> str:
        return self.shown("name") or self.shown("id") or f"Card {self.place}"

    def shown(self, key: str) -> str:
        node = self.values.get(key)
        return " ".join(node.shown.split()) if type(node) is Cell else self.name if key == "name" else self.id


class CardReader:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.values = ValueReader(ruleset.spec.abilities)
        fields = ruleset.fields
        self._defaults = {name: part.default for name, part in fields.items() if part.default is not None}
        self._conditional = {name: part for name, part in fields.items() if part.required_when}
        self._required = set(ruleset.required)
        self._ignored = {name for name, part in fields.items() if part.ignore}
        self._free_text = {name for name, part in fields.items() if part.type == ["string"] and not part.enum}
        self._unchecked_text = {
            name for name in self._free_text if not (fields[name].bounds() or fields[name].value_aliases)
        }
        self._placeholders = {name: part for name, part in fields.items() if notation_of(part).has_placeholders}
        self._meanings: dict[str, str | None] = {}
        # Pools repeat the same few values, so each is read and checked once.
        self._read_before: dict[tuple[str, str, str, str, Source], _Read] = {}
        self._stray_warnings: dict[tuple[Source, str], Finding] = {}
        self._misspellings_by_keys: dict[tuple[str, ...], dict[str, str]] = {}

    def raw_card(self, node: Node, place: int) -> RawCard:
        raw = RawCard(node, place)
        for key, item in node.entries.items():
            name = self._meanings.get(key) or self._meanings.setdefault(key, self.ruleset.meaning(key))
            if name is None:
                if not self._add_placeholder(raw, key, item):
                    raw.strays.append(item)
            elif name in self._ignored:
                raw.strays.append(item)
            elif not item.value:
                if item.value is None and name in self._free_text and item.swallowed_comment():
                    raw.findings.append(_cut_short(item, name))
            elif (
                first := (raw.placement if name in PLACEMENT_KEYS else raw.values).setdefault(name, item)
            ) is not item:
                message = f"{quote(first.label.text)} and {quote(key)} both mean {name}."
                raw.findings.append(Finding("syntax", message, "Remove one of the two.", item.label))
        card_id = raw.id = raw.values["id"].text.strip() if "id" in raw.values else ""
        title = raw.name = " ".join(raw.values["name"].text.split()) if "name" in raw.values else ""
        raw.identity = ("id", card_id) if card_id else ("name", name_key(title)) if title else ("place", node)
        if node.source.is_one_of_several or node.source.table:
            raw.identity = raw.identity[0], (node.source.tab, node.source.table, raw.identity[1])
        return raw

    def placeholder_key(self, key: str) -> tuple[str, str] | None:
        """For `Choose X`, the field `choose` and the placeholder `X`."""
        for word, name in spellings(self._placeholders).items():
            if match := re.fullmatch(rf"(?i:{re.escape(word)})(?:[\s_-]+(\S.*)|([A-Z]\w*))", key.strip()):
                return name, match[1] or match[2]
        return None

    def _add_placeholder(self, raw: RawCard, key: str, item: Node) -> bool:
        if not (found := self.placeholder_key(key)):
            return False
        name, placeholder = found
        if item.value:
            earlier = raw.values[name].items if name in raw.values else []
            raw.values[name] = item.holding([*earlier, item.holding({placeholder: item.under(None)})])
        return True

    def is_complete(self, raw: RawCard) -> bool:
        return raw.values.keys() >= self._required

    def card(self, raw: RawCard) -> Card:
        """The whole card, read once. Its problems are left in `raw.findings`."""
        if raw.card is None:
            card = raw.card = self.written_part(raw)
            if self._placeholders:
                self._check_placeholders(raw, card)
            self._check_presence(raw, card)
            for name, value in self._defaults.items():
                if name not in card.unreadable:
                    card.fields.setdefault(name, value)
        return raw.card

    def written_part(self, raw: RawCard) -> Card:
        """Only the fields that are written, as when a line restates some of a card that is defined elsewhere."""
        tab = raw.node.source.tab
        for cell in raw.strays:
            if is_tab_heading(cell.label.text):
                tab = cell.text or None
        card = Card(raw.display_name, raw.shown("id") or None, {}, raw.node, raw.values, sheet=tab)
        may_swallow = raw.node.source.may_swallow_text
        for name, node in raw.values.items():
            text = node.value
            try:
                if (
                    name in self._unchecked_text
                    and type(text) is str
                    and (node.style in _TEXT_STYLES or name == "notes")
                ):
                    card.fields[name] = (text if type(node) is Node else node.shown).strip()
                else:
                    card.fields[name], stated, spelling = self._value(name, node)
                    if stated is not None:
                        card.stated_costs[name] = stated
                    if spelling is not None:
                        card.spellings[name] = card.fields[name], spelling
            except BadValueError as error:
                card.unreadable |= {name}
                raw.findings += [_about(card, finding) for finding in error.findings]
                continue
            if may_swallow and name in self._free_text and node.swallowed_comment():
                raw.findings.append(_about(card, _cut_short(node, name)))
        if translations := raw.node.set_aside:
            card.extras |= {key: node.texts() for key, node in translations.items() if node.value}
        misspellings = self._misspellings(raw) if raw.strays else {}
        for stray in raw.strays:
            self._report_stray(raw, card, stray, misspellings.get(stray.label.text))
        return card

    def _value(self, name: str, node: Node) -> _Read:
        if not isinstance(node.value, str):
            return self.values.read(node, self.ruleset.fields[name], name), None, None
        key = (name, node.value, node.value if type(node) is Node else node.shown, node.style, node.source)
        if (known := self._read_before.get(key)) is None:
            part = self.ruleset.fields[name]
            value = self.values.read(node, part, name)
            known = self._read_before[key] = value, notation_of(part).stated_cost(node), spelling_of(node, value, part)
        return known

    def _report_stray(self, raw: RawCard, card: Card, stray: Node, near: str | None) -> None:
        key, at = stray.label.text, stray.label
        if stray.value is not None:
            card.extras[key] = stray.shown or stray.texts()
        if self.ruleset.meaning(key) or is_tab_heading(key):
            return
        if stray.value is None and (joined := self.ruleset.meaning(key.partition(":")[0])):
            card.unreadable |= {joined}
            raw.findings.append(
                _about(
                    card, Finding("syntax", f"{quote(key)} is one word to YAML.", "Put a space after the colon.", at)
                )
            )
            return
        if near:
            card.unreadable |= {near}
            message = f"{'The column' if at.source.is_table else 'The field'} {quote(key)} is not known."
            hint = f"Did you mean {quote(near)}? If not, list it under the ruleset's `fields` with `ignore: true`."
            finding = Finding("unknown-field", message, hint, at)
            raw.findings.append(finding if at.source.is_table else _about(card, finding))
        elif stray.is_cut_off():
            finding = Finding("syntax", f"{quote(key)} is cut off from the text before it.", SPLIT_AT_COMMA, at)
            raw.findings.append(_about(card, finding))
        elif stray.value is not None:
            if (at.source, key) not in self._stray_warnings:
                message = f"{self.ruleset.title} has no field {quote(key)}; it is passed over."
                usable = [name for name in self.ruleset.fields if name not in self._ignored]
                hint = suggest(key, usable, "Remove it, move it to `notes`, or list it under the ruleset's `fields`.")
                self._stray_warnings[at.source, key] = Finding("unknown-field", message, hint, at, "warning")
            raw.findings.append(self._stray_warnings[at.source, key])

    def misspelt_placement(self, raw: RawCard) -> list[Node]:
        """The values under a key such as `cuont`, without which the line's copies cannot be placed."""
        misspellings = self._misspellings(raw)
        return [stray for stray in raw.strays if misspellings.get(stray.label.text) in PLACEMENT_KEYS]

    def _misspellings(self, raw: RawCard) -> dict[str, str]:
        """For each unknown key that looks like a field which the card lacks, that field."""
        keys = tuple(raw.node.entries)
        if keys not in self._misspellings_by_keys:
            present = {self.ruleset.meaning(other) for other in keys} | self._ignored
            words = spellings(self.ruleset.fields) | {"count": "count", "quantity": "count", "section": "section"}
            lacking = [word for word, name in words.items() if name not in present]
            strays = (stray.label.text for stray in raw.strays)
            self._misspellings_by_keys[keys] = {
                key: words[near] for key in strays if (near := misspelling_of(key, lacking))
            }
        return self._misspellings_by_keys[keys]

    def _check_presence(self, raw: RawCard, card: Card) -> None:
        if not self._conditional and card.fields.keys() >= self._required:
            return
        needed = dict.fromkeys(self.ruleset.required, "")
        tab = {SHEET: card.sheet} if self.ruleset.means_the_tab(SHEET) else {}
        for name, part in self._conditional.items():
            if name not in self._defaults and part.is_required_of(known := tab | self._defaults | card.fields):
                reasons = [
                    f"{other} {show(known[other])}" if words else other for other, words in part.required_when.items()
                ]
                needed.setdefault(name, f", which a card with {' and '.join(reasons)} needs")
        if raw.values.keys() == {"name"} and len(lacking := needed.keys() - {"name"} - card.unreadable) > 1:
            card.unreadable |= lacking
            message = f"{card.name} has only a name; it needs {listed(name for name in needed if name in lacking)}."
            raw.findings.append(
                card.finding("missing-field", message, "Fill those in, or remove it if it is not a card.")
            )
        for name, reason in needed.items():
            if name in card.fields or name in card.unreadable:
                continue
            card.unreadable |= {name}
            blank = next((node for key, node in raw.node.entries.items() if self.ruleset.meaning(key) == name), None)
            what = allowed(self.ruleset.fields[name])
            if raw.node.source.is_table and not blank:
                header = next(iter(raw.node.entries.values())).label
                message, hint = f"The table has no {name} column{reason}.", f"Add one, and fill it with {what}."
                raw.findings.append(Finding("missing-field", message, hint, header))
            else:
                hint = f"Fill it in with {what}." if blank else f"Add `{name}:` with {what}."
                raw.findings.append(card.finding("missing-field", f"{card.name} has no {name}{reason}.", hint, blank))

    def _check_placeholders(self, raw: RawCard, card: Card) -> None:
        for name in self._placeholders.keys() & card.fields.keys():
            if (
                math.prod(len(each) for each in card.fields[name].values() if isinstance(each, list))
                > limits.CARD_VERSIONS
            ):
                message = f"{card.name}: its choices give more than the limit of {limits.CARD_VERSIONS:,} versions."
                raw.findings.append(card.finding("too-large", message, "Make it several cards.", raw.values[name]))
            for placeholder in card.fields[name]:
                if "name" in card.fields and not placeholder_pattern(placeholder).search(card.name):
                    message = f"{card.name}: the placeholder {quote(placeholder)} is not in its name."
                    hint = f"Name it {quote(f'{placeholder} {card.name}')}, or change the placeholder."
                    raw.findings.append(card.finding("invalid-field", message, hint, raw.values[name].label))


def _cut_short(node: Node, name: str) -> Finding:
    message = f"{name} stops before {quote(node.swallowed_comment() or '')}, which YAML takes for a comment."
    return Finding("syntax", message, f"{QUOTE_HINT} If it is a comment, put a space after the #.", node, "warning")


def _about(card: Card, finding: Finding) -> Finding:
    return replace(finding, message=f"{card.name}: {finding.message}", card=card.name, id=card.id)
