"""Card definitions, found by name or id. A pool is filled first, and searched only once it is whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from deckwright.load.cards.reader import IDENTIFYING_FIELDS, RawCard
from deckwright.model.finding import Finding
from deckwright.model.names import name_key, rough_key

_VARIANT = re.compile(r"(.+?) [(\[].*")
# What a card is found under, given its name.
_Key = Callable[[str], str | None]


class Pool:
    def __init__(self) -> None:
        self.raws: list[RawCard] = []
        self._by_id: dict[str, list[RawCard]] = {}
        self._by_name: dict[str, list[RawCard]] = {}
        self._by_shown_name: dict[str, list[RawCard]] = {}
        # Problems with the file as a whole, which may have hidden some of its cards.
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self._indexes: dict[_Key, dict[str | None, list[RawCard]]] = {}

    def add(self, raw: RawCard) -> None:
        self.raws.append(raw)
        if raw.id:
            for card_id in {raw.id, raw.shown("id")}:
                self._by_id.setdefault(card_id, []).append(raw)
        if raw.name:
            self._by_name.setdefault(name_key(raw.name), []).append(raw)
            if (shown := raw.shown("name")) != raw.name:
                self._by_shown_name.setdefault(name_key(shown), []).append(raw)

    @cached_property
    def holds_only_names(self) -> bool:
        return all(raw.values.keys() <= IDENTIFYING_FIELDS for raw in self.raws)

    def without(self, others: list["Pool"]) -> "Pool":
        """Less the cards that one of the others has."""
        rest = Pool()
        rest.findings, rest.notes = self.findings, self.notes
        for raw in self.raws:
            if not any(other.with_id(raw.id or raw.name) or other.with_name(raw.name) for other in others):
                rest.add(raw)
        return rest

    def with_id(self, card_id: str) -> list[RawCard]:
        return self._by_id.get(card_id.strip(), [])

    def with_name(self, name: str) -> list[RawCard]:
        return self._by_name.get(name_key(name)) or self._by_shown_name.get(name_key(name), [])

    def with_rough_name(self, name: str) -> list[RawCard]:
        return self._having(_rough, _rough(name))

    def with_front(self, name: str) -> list[RawCard]:
        """A card of two halves or faces may be listed, or defined, by the first alone."""
        front, slashes, _ = name.partition("//")
        return self.with_rough_name(front) if slashes else self._having(_front, _rough(name))

    def variants_of(self, name: str) -> list[RawCard]:
        """The cards whose name is this one with something in brackets after it."""
        return self._having(_without_variant, name_key(name))

    def _having(self, key: _Key, wanted: str) -> list[RawCard]:
        """Most decks name their cards exactly, so each other index is made only when it is needed."""
        if key not in self._indexes:
            index = self._indexes[key] = {}
            for name, raws in self._by_name.items():
                index.setdefault(key(name), []).extend(raws)
        return self._indexes[key].get(wanted, [])

    @cached_property
    def labels(self) -> list[str]:
        """Every name and id, for suggestions."""
        return [*(raws[0].display_name for raws in self._by_name.values()), *self._by_id]


def _rough(name: str) -> str:
    """Sites put one, two or three slashes between the halves of a split card."""
    return re.sub("/+", "/", rough_key(name)) if "//" in name else rough_key(name)


def _front(name: str) -> str | None:
    return _rough(name.partition("//")[0]) if "//" in name else None


def _without_variant(name: str) -> str | None:
    return match[1] if (match := _VARIANT.fullmatch(name)) else None


def _foremost(matches: Iterable[RawCard]) -> list[RawCard]:
    """A workbook's later tabs answer only for what its first tab, and every other file, does not have."""
    raws = list(matches)
    return raws if len(raws) < 2 else [raw for raw in raws if not raw.node.source.is_a_later_tab] or raws


class Pools:
    """Several pools, searched as one."""

    def __init__(self, pools: Iterable[Pool] = ()) -> None:
        pools = list(dict.fromkeys(pools))
        # A list of bare names, such as a collection, defines only the cards that no other pool does.
        defining = [pool for pool in pools if not pool.holds_only_names]
        self._pools = [pool.without(defining) if defining and pool.holds_only_names else pool for pool in pools]

    def __bool__(self) -> bool:
        return bool(self._pools)

    def __iter__(self) -> Iterator[Pool]:
        return iter(self._pools)

    def with_id(self, card_id: str) -> list[RawCard]:
        return _foremost(raw for pool in self._pools for raw in pool.with_id(card_id))

    def with_name(self, name: str) -> list[RawCard]:
        return _foremost(raw for pool in self._pools for raw in pool.with_name(name))

    def called(self, text: str) -> list[RawCard]:
        """The definitions with this name or this id."""
        return _foremost(dict.fromkeys(self.with_name(text) + self.with_id(text)))

    def roughly_called(self, text: str) -> list[RawCard]:
        return _foremost(raw for pool in self._pools for raw in pool.with_rough_name(text))

    def with_front(self, text: str) -> list[RawCard]:
        return _foremost(raw for pool in self._pools for raw in pool.with_front(text))

    def variants_of(self, name: str) -> list[RawCard]:
        return [raw for pool in self._pools for raw in pool.variants_of(name)]

    def loosely_called(self, text: str) -> list[RawCard]:
        return self.called(text) or self.roughly_called(text) or self.with_front(text)

    def labels(self) -> list[str]:
        return [label for pool in self._pools for label in pool.labels]
