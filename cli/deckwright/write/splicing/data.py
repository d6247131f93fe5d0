"""A YAML or JSON file of keys and values, such as a ruleset."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deckwright.files.text import decode
from deckwright.load.yaml.reader import read_yaml
from deckwright.model.finding import CardsError, Finding
from deckwright.write.splicing.document import Changes, Document, Place
from deckwright.write.splicing.parts import Tree
from deckwright.write.splicing.spelling import Entries, block_entry
from deckwright.write.splicing.text import Splice
from deckwright.write.splicing.tree import TreeSplicer
from deckwright.write.splicing.values import ABSENT as ABSENT
from deckwright.write.splicing.values import path_in_words, value_of, with_value

# The whole file is one value. Changes to different keys of it merge all the same.
WHOLE: Place = ()


class DataDocument(Document):
    """A new key at the top takes its place in `order`. Raises CardsError for what is no YAML."""

    def __init__(self, name: str, data: bytes, order: Sequence[str] = ()) -> None:
        source = decode(name, data)
        super().__init__(name, data, source.encoding)
        root, duplicates = read_yaml(source)
        if duplicates:
            raise CardsError(*duplicates)
        if root.value is not None and not isinstance(root.value, dict):
            raise CardsError(Finding("syntax", "This is not a file of keys and values.", None, root))
        self.values: dict[str, Any] = value_of(root) or {}
        self._order = list(order)

    def places(self) -> list[Place]:
        return [WHOLE]

    def value(self, place: Place) -> Any:
        return self.values

    def describe(self, place: Place, path: tuple[str, ...]) -> str:
        return path_in_words(path) or "the change"

    def changes_for(self, values: Mapping[tuple[str | int, ...], object]) -> Changes:
        """Each value is set at its path. ABSENT takes out what is there."""
        whole = self.values
        for path, value in values.items():
            whole = with_value(whole, path, value)
        return {WHOLE: whole}

    def with_values(self, values: Mapping[tuple[str | int, ...], object]) -> "DataDocument":
        return self.changed(self.changes_for(values), lambda data: DataDocument(self.name, data, self._order))

    def _splicings(self, changes: Changes) -> Iterator[Iterable[Splice]]:
        tree, values = Tree(self.file), self._in_order(changes[WHOLE])
        values = {key: Entries(value) if isinstance(value, dict) else value for key, value in values.items()}
        if tree.root is None:
            end = len(self.file.text)
            entries = (block_entry(key, value, 0) for key, value in values.items())
            yield [Splice(end, end, "\n" * ("\n" in entry) + f"{entry}\n") for entry in entries]
        else:
            (splicer := TreeSplicer(tree)).put(tree.root, values)
            yield splicer.splices()

    def _in_order(self, values: dict[str, Any]) -> dict[str, Any]:
        keys = [key for key in values if key in self.values or key not in self._order]
        for rank, key in enumerate(self._order):
            if key in values and key not in keys:
                earlier = [at for at, other in enumerate(keys) if other in self._order[:rank]]
                keys.insert(max(earlier, default=-1) + 1, key)
        return {key: values[key] for key in keys}


def with_values(name: str, data: bytes, values: Mapping[tuple[str | int, ...], object]) -> bytes:
    """The file with each value at its path. Raises DeckwrightError where that would change anything else."""
    return DataDocument(name, data).with_values(values).data
