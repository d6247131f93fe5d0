"""Whether a deck is legal."""

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict as Verdict
from deckwright.checks.verdict import judge
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.finding import CardsError


def validate(loader: Loader, deck: DeckOrFile, as_pool: bool = False) -> Verdict:
    """Whatever is wrong in the file is in the verdict. Raises DeckwrightError if it cannot be judged at all."""
    try:
        return judge(Scope(loader.deck(deck)), as_pool)
    except CardsError as error:
        return Verdict(deck if isinstance(deck, str) else deck.file, None, error.findings)
