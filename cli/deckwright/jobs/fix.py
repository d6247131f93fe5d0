"""The fewest changes that make a deck legal."""

from dataclasses import dataclass, replace

from deckwright.builder.collection import owned_copies
from deckwright.builder.repair import Change as Change
from deckwright.builder.repair import FixReport as FixReport
from deckwright.builder.repair import repair
from deckwright.jobs.deck_output import DeckOutput
from deckwright.jobs.result import Result
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Deck
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.write.splicing.cards.changes import CardChanges
from deckwright.write.splicing.cards.document import CardsDocument


@dataclass(frozen=True, kw_only=True)
class FixRequest(DeckOutput):
    time_limit: float = 30
    # Keep to the counts in the pools.
    owned: bool = False


def fix(loader: Loader, deck: DeckOrFile, request: FixRequest, progress: Progress = UNWATCHED) -> Result[FixReport]:
    """Raises CardsError if no change makes it legal, or if a card cannot be read."""
    own_file = request.destination(request.output, deck) if request.output and request.is_over(deck) else None
    if own_file:
        loader.workspace.check(own_file)
    else:
        request.check(loader, deck)
    deck = loader.deck(deck)
    report = repair(deck, request.time_limit, progress, owned_copies(loader, deck) if request.owned else None)
    assert report.deck
    if own_file:
        files, losses = {own_file: _spliced(loader, deck, report.deck)}, list[str]()
    else:
        files, losses = request.files(loader, report.deck, deck)
    return Result(replace(report, notes=deck.notes + report.notes + losses), files)


def _spliced(loader: Loader, deck: Deck, repaired: Deck) -> bytes:
    """The deck's own file, in which only what was repaired has changed."""

    def read(data: bytes) -> CardsDocument:
        reader = replace(loader, workspace=loader.workspace.apart(), pools=list(map(str, deck.pool_files)))
        reader.workspace.lay_over(deck.file, data)
        return CardsDocument(reader.deck_under(deck.ruleset, reader.open(deck.file)), data)

    document = CardsDocument(deck, loader.workspace.read(deck.file))
    changes = CardChanges(document)
    changes.reach(repaired)
    changes.correct_costs()
    return document.changed(changes, read).data
