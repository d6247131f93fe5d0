"""Cards that are given on the command line or as arguments, and not in a file."""

from collections.abc import Sequence

from deckwright.load.formats.listing import CardFile, IsCard, Line, Listing, in_no_pool
from deckwright.model.finding import usage_error
from deckwright.model.names import misspelling_of
from deckwright.model.nodes import Node, node_from
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position, Source
from deckwright.model.values import show


class TypedCard(CardFile):
    """One card, as in `earth=2 fire=3`."""

    def __init__(self, stats: Sequence[tuple[str, object]]) -> None:
        words = [f"{name}={show(value)}" for name, value in stats]
        super().__init__(Source("command line", " ".join(words)))
        self._entries: dict[str, Node] = {}
        column = 1
        for word, (name, value) in zip(words, stats, strict=True):
            if name in self._entries:
                raise usage_error(f"{name} is given twice.")
            key = Node(self.source, 1, column, name)
            self._entries[name] = node_from(value, Position(self.source, 1, column + len(name) + 1)).under(key)
            column += len(word) + 1

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        return Listing([Line(Node(self.source, 1, 1, self._entries))])


class TypedLines(CardFile):
    """A deck whose lines, such as `sideboard: 2 Kindle`, are the values of an option."""

    def __init__(self, label: str, lines: Sequence[str] = ()) -> None:
        super().__init__(Source(label, "\n".join(" ".join(line.split()) for line in lines)))

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        listing = Listing()
        for number, text in enumerate(filter(None, self.source.lines), 1):
            node = Node(self.source, number, 1, text, "quoted")
            heading, colon, rest = text.partition(":")
            is_section = ruleset.section_named(heading) or misspelling_of(heading, ruleset.spec.sections)
            if colon and is_section and not is_card(text):
                listing.lines.append(Line(node.holding(rest.strip()), node.holding(heading)))
            else:
                listing.lines.append(Line(node))
        return listing
