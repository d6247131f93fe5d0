"""The deck as it was last printed, given an earlier version of its file or its pool, and what has changed since."""

from collections import Counter
from dataclasses import replace

from deckwright.files.paths import real_path
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck
from deckwright.model.names import listed, name_key
from deckwright.render.faces.face import Face, PrintStack


def earlier_deck(loader: Loader, name: str, deck: Deck) -> tuple[Deck, list[str]]:
    """With notes on how the file was understood."""
    earlier = loader.earlier_version(name, deck)
    if shared := set(map(real_path, earlier.pool_files)) & set(map(real_path, deck.pool_files)):
        return earlier, [
            f"Both versions take their cards from {listed(sorted(path.name for path in shared))}, so changes there "
            "are not seen. For those, give an earlier copy of the pool."
        ]
    if not _is_a_pool_of(deck, earlier):
        return earlier, []
    old_cards = {_label(card): card for card in earlier.copies()}
    replaced = {card.at.source for card in deck.pool_cards()[0] if _label(card) in old_cards}
    entries = [
        replace(entry, card=old_cards.get(_label(entry.card), entry.card))
        for entry in deck.entries
        if entry.card.at.source not in replaced or _label(entry.card) in old_cards
    ]
    return replace(deck, entries=entries), [f"{name} is read as an earlier version of the deck's pool."]


def _label(card: Card) -> str:
    return card.id or name_key(card.name)


def _is_a_pool_of(deck: Deck, earlier: Deck) -> bool:
    """It defines its own cards, and is more like the deck's pools than like the deck."""
    if not deck.pool_files or earlier.pool_files:
        return False
    old = set(map(_label, earlier.copies()))

    def likeness(cards: list[Card]) -> float:
        labels = set(map(_label, cards))
        return len(old & labels) / max(1, len(old | labels))

    to_pool, to_deck = likeness(deck.pool_cards()[0]), likeness(list(deck.copies()))
    return to_pool > to_deck or (to_pool == to_deck > 0 and all(entry.count == 1 for entry in earlier.entries))


def without_printed(stacks: list[PrintStack], earlier: list[PrintStack]) -> tuple[list[PrintStack], dict[str, int]]:
    """What is left to print when the earlier cards are already on the table, and which of those to take out."""
    printed: Counter[Face] = Counter()
    for stack in earlier:
        printed[stack.front] += stack.count
    for stack in stacks:
        kept = min(stack.count, printed[stack.front])
        stack.count -= kept
        printed[stack.front] -= kept
    take_out: Counter[str] = Counter()
    for face, count in (+printed).items():
        take_out[face.name] += count
    return [stack for stack in stacks if stack.count], dict(take_out)
