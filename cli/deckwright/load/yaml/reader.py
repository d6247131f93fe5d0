"""YAML and JSON text to nodes, straight from the C parser's events."""

import json
import re
from contextlib import suppress
from typing import Any

import yaml

from deckwright.load.yaml.flow import escape_unsafe
from deckwright.load.yaml.hints import QUOTE_HINT, syntax_finding, too_deep
from deckwright.model import limits
from deckwright.model.finding import CardsError, Finding, past_limit, too_large
from deckwright.model.names import listed, quote
from deckwright.model.nodes import Node
from deckwright.model.source import Position, Source

_NULLS = frozenset(["", "~", "null"])
# What a node is reckoned to add to the expanded file, beside its text.
_NODE_BYTES = 8
_LISTS_TO_JOIN = 20
LATE_COLON = re.compile(r'"( *+\n\s*+):')
_JSON_ESCAPE = re.compile(r"\\\\|\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})")


def read_yaml(source: Source) -> tuple[Node, list[Finding]]:
    """The document, and its duplicate keys. Raises CardsError where there is no reading it at all."""
    builder = _TreeBuilder(source)
    try:
        return builder.build(yaml.CBaseLoader(parsed_text(source))), builder.duplicate_findings()
    except yaml.YAMLError as error:
        raise CardsError(syntax_finding(error, source)) from None


def parsed_text(source: Source) -> str:
    """What the parser is given, and so what the positions of nodes refer to."""
    if source.text.lstrip()[:1] not in ("[", "{"):
        return source.text
    _respell_json(source)
    return _JSON_ESCAPE.sub(_join_surrogates, source.text)


def _respell_json(source: Source) -> None:
    """JSON allows tabs, a line break before a colon, and characters in its strings, that YAML refuses or misreads."""
    respelt = LATE_COLON.sub(r'":\1 ', escape_unsafe(source.text).replace("\t", " "))
    if respelt != source.text:
        with suppress(ValueError, RecursionError):
            json.loads(source.text, object_pairs_hook=len)
            source.text = respelt


def _join_surrogates(match: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML refuses."""
    if not match[1]:
        return match[0]
    return f"\\U{ord(bytes.fromhex(match[1] + match[2]).decode('utf-16-be')):08x}"


class _TreeBuilder:
    def __init__(self, source: Source) -> None:
        self._source = source
        # Each anchor's node, with its expanded size, the values in it and its height.
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._duplicates: dict[Node, list[tuple[Node, Node]]] = {}
        self._key_places: dict[tuple[str, int], tuple[str, int]] = {}
        self._size = 0
        self._deepest = 0
        self._values = 0

    def build(self, parser: yaml.CBaseLoader) -> Node:
        self._next: Any = parser.get_event
        root = Node(self._source, 1, 1, None)
        while (event := self._next()) is not None:
            if isinstance(event, yaml.NodeEvent):
                document = self._node(event, 1)
                if root.value is not None and document.value is not None:
                    raise self._error(document, "A second document starts here.", "Remove the --- above it.")
                root = root if document.value is None else document
        return root

    def _node(self, event: Any, depth: int) -> Node:
        mark, kind = event.start_mark, type(event)
        node = Node(self._source, mark.line + 1, mark.column + 1, None)
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, node, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise self._error(node, f"YAML takes {event.tag} for a tag.", QUOTE_HINT)
        size_before, values_before = self._size, self._values
        if kind is yaml.ScalarEvent:
            self._size += _NODE_BYTES + len(event.value)
            if event.style or event.tag == "tag:yaml.org,2002:str":
                node.value, node.style = event.value, "quoted"
            elif event.value not in _NULLS:
                node.value = event.value
            height = 0
        else:
            deepest_outside, self._deepest = self._deepest, 0
            self._reach(depth, node)
            self._size += _NODE_BYTES
            node.value = self._list(depth) if kind is yaml.SequenceStartEvent else self._mapping(node, depth)
            height = self._deepest - depth + 1
            self._deepest = max(self._deepest, deepest_outside)
        if event.anchor:
            self._anchors[event.anchor] = (node, self._size - size_before, self._values - values_before, height)
        return node

    def _list(self, depth: int) -> list[Node]:
        items: list[Node] = []
        for _ in range(limits.POOL_CARDS + 1):
            if type(event := self._next()) is yaml.SequenceEndEvent:
                self._count(len(items))
                return items
            items.append(self._node(event, depth + 1))
        raise past_limit(items[-1], "The list has", limits.POOL_CARDS, "cards or other items")

    def _count(self, values: int) -> None:
        self._values += values
        if self._values > limits.FILE_VALUES:
            raise past_limit(
                Position(self._source), "With any aliases expanded, the file has", limits.FILE_VALUES, "values"
            )

    def _mapping(self, mapping: Node, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        next_event, source, places = self._next, self._source, self._key_places
        scalar: Any = yaml.ScalarEvent
        for count in range(limits.POOL_CARDS + 1):
            if type(first_event := next_event()) is yaml.MappingEndEvent:
                self._count(count)
                return inherited | entries if inherited else entries
            if type(first_event) is not scalar or first_event.style or first_event.tag or first_event.anchor:
                key = self._key(first_event, depth)
                name, node = key.text, self._node(next_event(), depth + 1).under(key)
            else:
                event = next_event()
                name, key_mark, mark = first_event.value, first_event.start_mark, event.start_mark
                if type(event) is not scalar or event.tag or event.anchor or (line := mark.line) != key_mark.line:
                    self._size += _NODE_BYTES + len(name)
                    key = Node(source, key_mark.line + 1, key_mark.column + 1, name)
                    node = self._node(event, depth + 1).under(key)
                else:
                    # Nearly all of a large pool is `key: value` on one line, so this makes as few objects as it can.
                    text, place = event.value, (name, key_mark.column + 1)
                    name, _ = place = places.setdefault(place, place)
                    self._size += 2 * _NODE_BYTES + len(name) + len(text)
                    if event.style:
                        node = Node(source, line + 1, mark.column + 1, text, "quoted", place)
                    else:
                        node = Node(source, line + 1, mark.column + 1, None if text in _NULLS else text, "plain", place)
            if name == "<<" and node.label.style == "plain":
                inherited |= self._merged(node)
            elif (first := entries.setdefault(name, node)) is not node:
                self._note_duplicate(mapping, first, node)
        raise past_limit(node.label, "The mapping has", limits.POOL_CARDS, "cards or other keys")

    def _merged(self, bases: Node) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for base in reversed(bases.items):
            if not isinstance(base.value, dict):
                raise self._error(base, "`<<` merges only mappings.", "Put * before the name of an anchor.")
            entries |= base.entries
        return entries

    def _note_duplicate(self, mapping: Node, first: Node, second: Node) -> None:
        self._duplicates.setdefault(mapping, []).append((first.label, second.label))
        if isinstance(first.value, list) and len(self._duplicates[mapping]) < _LISTS_TO_JOIN:
            # Keeping both lists spares the deck a knock-on error about its size.
            first.value = first.value + second.items

    def _key(self, event: Any, depth: int) -> Node:
        key = self._node(event, depth + 1)
        if isinstance(key.value, list | dict):
            raise self._error(key, "A list or mapping cannot be a key.", QUOTE_HINT)
        return key.holding(key.value or "")

    def _alias(self, anchor: str, at: Node, depth: int) -> Node:
        if anchor not in self._anchors:
            raise self._error(at, f"YAML takes *{anchor} for a reference, and nothing has that name.", QUOTE_HINT)
        node, size, values, height = self._anchors[anchor]
        self._size += size
        if self._size > limits.FILE_BYTES:
            raise too_large(at, "With its aliases expanded, the file")
        self._count(values)
        self._reach(depth + height - 1, at)
        return node.under(None)

    def _reach(self, depth: int, at: Node) -> None:
        if depth > limits.NESTING:
            raise CardsError(too_deep(at))
        self._deepest = max(self._deepest, depth)

    def _error(self, at: Position, message: str, hint: str) -> CardsError:
        return CardsError(Finding("syntax", message, hint, at))

    def duplicate_findings(self) -> list[Finding]:
        findings = []
        for pairs in self._duplicates.values():
            first, second = pairs[0]
            keys = list(dict.fromkeys(quote(key.text) for _, key in pairs))
            if len(keys) == 1:
                message = f"The key {keys[0]} is given twice; it is also on line {first.line}."
                findings.append(Finding("syntax", message, "Remove one of the two.", second))
            else:
                message = f"The keys {listed(keys)} are given twice, first from line {first.line}."
                findings.append(Finding("syntax", message, "If a new card starts here, put `- ` before it.", second))
        return findings


def read_inline(text: str, at: Node) -> Node | None:
    """A list or mapping typed into one cell or argument, or None if `text` is not one."""
    try:
        root, duplicates = read_yaml(Source(at.source.name, text))
    except CardsError:
        return None
    # Only aliases make more values than characters, and in every cell of a table they would get round the limits.
    is_sound = isinstance(root.value, list | dict) and not duplicates and root.size(len(text)) <= len(text)
    return _moved(root, at).under(at.key) if is_sound else None


def _moved(node: Node, at: Position) -> Node:
    value = node.value
    if isinstance(value, list):
        value = [_moved(item, at) for item in value]
    elif isinstance(value, dict):
        value = {key: _moved(item, at) for key, item in value.items()}
    return Node(at.source, at.line, at.column, value, node.style, node.key and _moved(node.key, at))
