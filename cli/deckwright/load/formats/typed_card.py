"""One card, given as `earth=2 fire=3` on the command line or as keyword arguments."""

from collections.abc import Callable, Sequence

from deckwright.load.formats.listing import CardFile, Line, Listing
from deckwright.load.nodes import Node, node_from
from deckwright.model.finding import usage_error
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position, Source
from deckwright.model.values import show


class TypedCard(CardFile):
    def __init__(self, stats: Sequence[tuple[str, object]]) -> None:
        words = [f"{name}={show(value)}" for name, value in stats]
        super().__init__(Source("command line", " ".join(words)))
        self._entries: dict[str, Node] = {}
        column = 1
        for word, (name, value) in zip(words, stats, strict=True):
            if name in self._entries:
                raise usage_error(f"{name} is given twice.")
            key = Node(self.source, 1, column, name)
            self._entries[name] = node_from(value, Position(self.source, 1, column + len(name) + 1)).under(
                key
            )
            column += len(word) + 1

    def listing(self, ruleset: Ruleset, is_card: Callable[[str], bool]) -> Listing:
        return Listing([Line(Node(self.source, 1, 1, self._entries))])
