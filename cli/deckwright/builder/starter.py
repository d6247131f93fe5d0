"""A legal deck for a new user to edit."""

from contextlib import suppress

from deckwright.builder.build import Wishes, build
from deckwright.builder.generate import generate
from deckwright.builder.supply import Supply
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.load.loader import Loader
from deckwright.load.shipped import shipped_decks
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, usage_error
from deckwright.model.options import option
from deckwright.model.progress import Progress

_INVENTED_CARDS = 120


def starter_deck(empty: Deck, loader: Loader, progress: Progress) -> tuple[Deck, list[Card], list[str]]:
    """The deck, the pool that it was taken from if that is not the user's own, and notes."""
    for name in [] if empty.pool_files else shipped_decks(empty.ruleset):
        with suppress(DeckwrightError):
            deck = loader.deck(name)
            if judge(Scope(deck)).legal:
                return deck, deck.pool_cards()[0], []
    try:
        built = build(loader, Wishes(), progress)
    except DeckwrightError as error:
        if empty.pool_files or error.findings[0].rule != "usage":
            raise
        cards = list(generate(loader, None, _INVENTED_CARDS, 0, [], progress).copies())
        try:
            built = build(loader, Wishes(), progress, supply=Supply(cards))
        except CardsError:
            raise usage_error(
                "Made-up cards give no legal deck in this game.", f"Add {option('pools', 'FILE')}."
            ) from None
    made_up = not empty.pool_files and not shipped_decks(empty.ruleset)
    return (
        built.deck,
        [],
        built.notes + ["The cards are made up from the game's fields; replace them with your own."] * made_up,
    )
