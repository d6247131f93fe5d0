"""What a file says, before any field's type has decided what it means."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from deckwright.model.names import field_key
from deckwright.model.source import Position, Source
from deckwright.model.values import show

Style = Literal["plain", "quoted", "date", "error"]

_COMMENT = re.compile(r"\s+(#[^\s#].*)")


class Emphasis(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    is_struck: bool = False


PLAIN = Emphasis()
# A stretch of a cell's text.
Run = tuple[str, Emphasis]


class Node(Position):
    """A scalar's text, a list, a mapping or nothing. In a mapping, `key` is the node that names it."""

    __slots__ = ("_key", "style", "value")

    def __init__(
        self,
        source: Source,
        line: int,
        column: int,
        value: "str | list[Node] | dict[str, Node] | None",
        style: Style = "plain",
        key: "Node | tuple[str, int] | None" = None,
    ) -> None:
        self.source = source
        self.line = line
        self.column = column
        self.value = value
        self.style = style
        # A key on the value's own line may be just its text and column, which many nodes can share.
        self._key = key

    @property
    def key(self) -> "Node | None":
        key = self._key
        return Node(self.source, self.line, key[1], key[0]) if isinstance(key, tuple) else key

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def shown(self) -> str:
        """The text as a reader of the card is to see it."""
        return self.text

    @property
    def items(self) -> "list[Node]":
        """The items of a list; anything else but nothing counts as a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.value is None else [self]

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def set_aside(self) -> "dict[str, Node]":
        """What a card says in the languages that are not in use."""
        return {}

    @property
    def all_entries(self) -> "dict[str, Node]":
        """With those that are set aside, but each cell only once."""
        return self.entries

    @property
    def label(self) -> "Node":
        return self.key or self

    def get(self, key: str) -> "Node | None":
        """The entry with this key, however it is spelt."""
        loose = (node for written, node in self.entries.items() if field_key(written) == field_key(key))
        return self.entries.get(key) or next(loose, None)

    def entry(self, key: str) -> "Node":
        """The entry with exactly this key or, if there is none, nothing at this place."""
        return self.entries.get(key) or self.holding(None)

    def holding(self, value: "str | list[Node] | dict[str, Node] | None") -> "Node":
        """Another value at the same place."""
        return Node(self.source, self.line, self.column, value, self.style, self._key)

    def under(self, key: "Node | None") -> "Node":
        return Node(self.source, self.line, self.column, self.value, self.style, key)

    def texts(self) -> Any:
        """Plain lists and dicts, with every scalar still text."""
        if isinstance(self.value, list):
            return [item.texts() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.texts() for key, item in self.value.items()}
        return self.value

    def size(self, most: int) -> int:
        """The values in it, with aliases expanded. Counting stops once they are more than `most`."""
        count, waiting = 1, [self]
        while waiting and count <= most:
            value = waiting.pop().value
            if isinstance(value, list | dict):
                count += len(value)
                waiting += value.values() if isinstance(value, dict) else value
        return count

    def swallowed_comment(self) -> str | None:
        """The `#7` of an unquoted `Agent #7`, which YAML takes for a comment."""
        if self.style != "plain" or not self.source.may_swallow_text:
            return None
        match = _COMMENT.match(self.source.line(self.line), self.column - 1 + len(self.text))
        return match[1].rstrip() if match else None

    def is_cut_off(self) -> bool:
        """True for a key with no colon after it: the tail of some text that YAML split at a comma."""
        key = self.key
        if key is None or self.value is not None or key.style != "plain" or key.source.is_table:
            return False
        return key.source.line(key.line)[key.column - 1 + len(key.text) :].lstrip()[:1] in (",", "}")

    def width(self, rest_of_line: str) -> int:
        if self.text and rest_of_line.startswith(self.text):
            return len(self.text)
        if self.value is None or isinstance(self.value, str):
            return len(re.split(r"[,}]", rest_of_line, maxsplit=1)[0])
        return len(rest_of_line)


class Cell(Node):
    """A scalar that reads otherwise than it counts: 0.25 formatted as `25%`, or `Fire` translated as `Feuer`."""

    __slots__ = ("_shown", "is_hidden", "runs")

    def __init__(self, node: Node, shown: str, runs: Sequence[Run] = (), is_hidden: bool = False) -> None:
        super().__init__(node.source, node.line, node.column, node.value, node.style, node._key)
        self._shown = shown
        # Its text again, if some of it is bold or italic.
        self.runs = runs
        # True in a column that the spreadsheet hides.
        self.is_hidden = is_hidden

    @property
    def shown(self) -> str:
        return self._shown


class Translated(Node):
    """A card with one key for each thing that it says. `original` has it in all its languages."""

    __slots__ = ("original",)

    def __init__(self, original: Node, entries: dict[str, Node]) -> None:
        super().__init__(original.source, original.line, original.column, entries, original.style, original._key)
        self.original = original

    @property
    def set_aside(self) -> dict[str, Node]:
        return {key: node for key, node in self.original.entries.items() if key not in self.entries}

    @property
    def all_entries(self) -> dict[str, Node]:
        used = {(node.line, node.column) for node in self.entries.values()}
        return self.entries | {key: it for key, it in self.set_aside.items() if (it.line, it.column) not in used}


def node_from(data: object, at: Position) -> Node:
    """Nodes for Python data, all placed at one position."""
    if isinstance(data, Mapping):
        entries = {str(key): node_from(item, at).under(node_from(key, at)) for key, item in data.items()}
        return Node(at.source, at.line, at.column, entries)
    if isinstance(data, list | tuple):
        return Node(at.source, at.line, at.column, [node_from(item, at) for item in data])
    return Node(at.source, at.line, at.column, None if data is None else show(data))
