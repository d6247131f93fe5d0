"""Decks and pools in YAML or JSON."""

from collections import Counter

from deckwright.load.formats.headings import COMMON_FIELDS, LIKELY_KEYS, base_key
from deckwright.load.formats.listing import CardFile, IsCard, Line, Listing, empty_file, in_no_pool, unnested
from deckwright.load.values.problems import written
from deckwright.load.yaml.reader import read_yaml
from deckwright.model.finding import CardsError, Finding, Severity
from deckwright.model.names import field_key, listed, misspelling_of, quote
from deckwright.model.nodes import Node
from deckwright.model.options import option
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.model.source import Position, Source

DECK_KEYS = ("format", "game", "name", "pool", "choices", "cards", "sections", "notes")

_MEANINGS = {key: key for key in DECK_KEYS} | {"pools": "pool", "description": "notes", "$schema": "notes"}
_RULESET_KEYS = ("settings", "rules", "fields", "extends")


class YamlFile(CardFile):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._root, self._findings = read_yaml(source)
        self._keys: dict[str, Node] = {}
        self._other_keys: dict[str, Node] = {}
        if self._root.value is None:
            raise empty_file(source)
        if isinstance(self._root.value, str):
            hint = "Start each card with `- `, or name the file .txt if it is a plain list."
            raise CardsError(Finding("syntax", "This is plain text, not a list of cards.", hint, self._root))
        for key, node in self._root.entries.items():
            self._sort_key(key, node)
        self._check_format()
        self.game = self._text("game")
        self.name = name.text if (name := self._text("name")) else None
        self.pools = [node for node in self._node("pool").items if node.value != "" and self._is_text(node, "pool")]

    def _sort_key(self, key: str, node: Node) -> None:
        meaning = _MEANINGS.get(field_key(key))
        near = None if meaning else misspelling_of(key, [each for each in DECK_KEYS if not self._root.get(each)])
        if near:
            message = f"A deck has no key {quote(key)}."
            self._findings.append(Finding("unknown-field", message, f"Did you mean {quote(near)}?", node.label))
        if not (meaning := meaning or near):
            self._other_keys[key] = node
        elif (first := self._keys.setdefault(meaning, node)) is not node and meaning != "notes":
            message = f"The key {quote(meaning)} is given twice; it is also on line {first.label.line}."
            self._findings.append(Finding("syntax", message, "Remove one of the two.", node.label))

    def _node(self, key: str) -> Node:
        return self._keys.get(key) or self._root.holding(None)

    def _text(self, key: str) -> Node | None:
        node = self._node(key)
        return node if node.value not in (None, "") and self._is_text(node, key) else None

    def _is_text(self, node: Node, key: str) -> bool:
        if not node.text:
            self._findings.append(_wrong_shape(node, key, "text", "Put it in quotes, or remove it."))
        return bool(node.text)

    def _check_format(self) -> None:
        version = self._node("format")
        if version.value not in (None, "", "1", "1.0"):
            hint = "This version of deckwright reads `format: 1`. It is the file's version; the game goes in `game:`."
            raise CardsError(Finding("invalid-field", f"The file's format is {written(version)}.", hint, version))

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        listing = Listing(
            findings=list(self._findings),
            unkept={"the deck's notes"}
            if "notes" in self._keys and self._keys["notes"].label.text != "$schema"
            else set(),
        )
        if isinstance(self._root.value, list):
            self._add_section(listing, self._root, None, ruleset)
            return listing
        if "cards" not in self._keys and "sections" not in self._keys and self._is_one_card(ruleset):
            fields = {key: node for key, node in self._root.entries.items() if _describes_card(key)}
            return Listing([Line(self._root.holding(fields))], findings=list(self._findings))
        if cards := self._keys.get("cards"):
            self._add_section(listing, cards, cards.label.holding(MAIN), ruleset)
        for node in self._mapping(listing, "sections", "`sideboard: [...]`").values():
            self._add_section(listing, node, node.label, ruleset)
        listing.choices = dict(self._mapping(listing, "choices", "`class: druid`"))
        for key, node in self._other_keys.items():
            self._add_other_key(listing, key, node, ruleset)
        if not listing.headings and not listing.incomplete:
            message, hint = "The file has no `cards`.", "List them under `cards:`, each starting with `- `."
            listing.findings.append(Finding("missing-field", message, hint, self._root))
            listing.incomplete = True
        return listing

    def _is_one_card(self, ruleset: Ruleset) -> bool:
        if "format" in self._keys and "id" in self._other_keys and self._other_keys.keys() & _RULESET_KEYS:
            hint = f"To check it, run `deckwright games` on it. To use it, pass it to {option('game')}."
            raise CardsError(Finding("syntax", "This is a ruleset, not a file of cards.", hint, Position(self.source)))
        return any(ruleset.meaning(key) for key in self._other_keys) and not any(
            ruleset.section_named(key) for key in self._other_keys
        )

    def _mapping(self, listing: Listing, key: str, example: str) -> dict[str, Node]:
        node = self._node(key)
        if node.value and not isinstance(node.value, dict):
            listing.findings.append(_wrong_shape(node, key, "a mapping", f"Write lines such as {example} under it."))
            listing.incomplete |= key == "sections"
        return node.entries

    def _add_section(self, listing: Listing, cards: Node, heading: Node | None, ruleset: Ruleset) -> None:
        items = cards.items
        if heading:
            listing.headings.append(heading)
        if cards.entries and not any(ruleset.meaning(key) for key in cards.entries):
            # Cards by name: `Kindle: 4`, or `Kindle: {mana: 1}`.
            items = [node.label.holding({key: node}) for key, node in cards.entries.items()]
        elif cards.text and not cards.source.line(cards.line)[cards.column - 1 :].strip("\"'").startswith(cards.text):
            listing.findings.append(_wrong_shape(cards, cards.label.text, "a list", "Start each card with `- `."))
            listing.incomplete, items = True, []
        if ruleset.is_bare:
            uses = Counter(key for item in items for key in item.entries)
            items = [unnested(item) if _is_under_its_name(item, uses) else item for item in items]
        listing.lines += [Line(item, heading) for item in items if item.value not in (None, "")]

    def _add_other_key(self, listing: Listing, key: str, node: Node, ruleset: Ruleset) -> None:
        if ruleset.section_named(key):
            self._add_section(listing, node, node.label, ruleset)
        elif field_key(key) in map(field_key, ruleset.spec.choices):
            listing.choices.setdefault(key, node)
        elif field_key(key) in map(field_key, [*_RULESET_KEYS, *ruleset.settings]):
            message = f"A deck cannot change the rules, as {quote(key)} would."
            hint = f"For house rules, use {option('settings', 'name=value')} or a ruleset that `extends` the game."
            listing.findings.append(Finding("unknown-field", message, hint, node.label))
        elif (near := misspelling_of(key, ruleset.spec.sections)) or any(item.entries for item in node.items):
            # It looks like cards, so passing it over could hide them.
            hint = f"Did you mean {quote(near)}?" if near else "Cards go under `cards:` or `sections:`."
            is_lost = bool(near) or "cards" not in self._keys
            severity: Severity = "error" if is_lost else "warning"
            listing.findings.append(
                Finding("unknown-field", f"A deck has no key {quote(key)}.", hint, node.label, severity)
            )
            listing.incomplete |= is_lost
        else:
            listing.unkept.add(key)
            message, hint = (
                f"A deck has no key {quote(key)}; it is passed over.",
                f"Its keys are {listed(DECK_KEYS)}.",
            )
            listing.findings.append(Finding("unknown-field", message, hint, node.label, "warning"))


def _is_under_its_name(card: Node, uses: Counter[str]) -> bool:
    """With no game, `Fox: {cost: 1}` and `Owl: 2` are taken for cards, but `Riddle: Who?` has a field."""
    if len(card.entries) != 1:
        return False
    ((key, node),) = card.entries.items()
    is_a_heading = uses[key] > 1 or base_key(key) in LIKELY_KEYS or base_key(key) in COMMON_FIELDS
    return not is_a_heading and (bool(node.entries) or node.value is None or node.text.isdigit())


def _describes_card(key: str) -> bool:
    return field_key(key) not in ("format", "game", "pool", "$schema")


def _wrong_shape(node: Node, key: str, wanted: str, hint: str) -> Finding:
    return Finding("invalid-field", f"`{key}` must be {wanted}, not {written(node)}.", hint, node)
