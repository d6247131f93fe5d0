"""Which cards a job prints, and how many of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.checks.drafts import check_card_formula
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import name_key, quote, rough_key, suggest
from deckwright.render.options import PrintOptions
from deckwright.render.painter import Face


@dataclass
class Stack:
    """Copies of one card. `pile` names the deck and section that they are in."""

    front: Face
    back: Face | None
    count: int
    pile: str


def named_cards(names: Sequence[str], decks: Sequence[Deck]) -> set[Card]:
    cards = [card for deck in decks for card in deck.copies()]
    chosen: set[Card] = set()
    for name in names:
        matches = [card for card in cards if name_key(card.name) == name_key(name) or card.id == name.strip()]
        matches = matches or [card for card in cards if rough_key(card.name) == rough_key(name)]
        if not matches:
            hint = suggest(name, [card.name for card in cards], "Give one name to each --only.")
            raise usage_error(f"--only: there is no card called {quote(name)}.", hint)
        chosen.update(matches)
    return chosen


def wanted_copies(scope: Scope, options: PrintOptions, only: set[Card] | None) -> dict[tuple[str, Card], int]:
    """By section and card, in the order of the file."""
    if options.where:
        check_card_formula(options.where, "--where", scope)
    copies: dict[tuple[str, Card], int] = {}
    seen: set[Card] = set()
    for entry in scope.deck.entries:
        card = entry.card
        if not entry.count or (only is not None and card not in only) or (options.unique and card in seen):
            continue
        seen.add(card)
        try:
            if not options.where or scope.evaluate(options.where, "--where", card):
                key = entry.section, card
                copies[key] = 1 if options.unique else copies.get(key, 0) + entry.count
        except AlreadyReportedError:
            raise DeckwrightError(*(scope.findings[-1:] or scope.deck.choice_findings)) from None
    return copies


def without_printed(stacks: list[Stack], earlier: list[Stack]) -> tuple[list[Stack], dict[str, int]]:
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
