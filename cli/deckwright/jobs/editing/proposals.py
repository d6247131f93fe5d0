"""Changes that the solver proposes for a deck."""

from collections import Counter
from dataclasses import dataclass, replace

from deckwright.builder.build import Wishes, build
from deckwright.builder.supply import supply_for
from deckwright.jobs.fix import Change, FixRequest, fix
from deckwright.load.loader import Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, errors_in
from deckwright.model.progress import Progress
from deckwright.write.splicing.cards.changes import CardChanges
from deckwright.write.splicing.cards.document import CardsDocument
from deckwright.write.splicing.document import Changes


@dataclass(frozen=True)
class Proposal:
    """`edits` are for the file, and `changes` say the same for people."""

    edits: Changes
    changes: list[Change]
    notes: list[str]


def propose_fix(loader: Loader, file: str, progress: Progress) -> Proposal:
    deck = loader.deck_or_sheet(file)
    report = fix(loader, deck, FixRequest(), progress).report
    corrections = [f"The wrong cost written on {name} is left out." for name in report.corrected]
    notes = [note for note in report.notes if note not in deck.notes] + corrections
    edits = _edits(loader, deck, report.deck or deck)
    edits.correct_costs()
    return Proposal(dict(edits), report.changes, notes)


def propose_filling(loader: Loader, file: str, seed: int, progress: Progress) -> Proposal:
    """Every card stays, and others make it a whole, legal deck."""
    deck = loader.deck_or_sheet(file)
    if unreadable := errors_in(deck.findings):
        raise CardsError(*unreadable)
    start = replace(deck, choices=dict(deck.choices))
    supply = supply_for(deck)
    # More copies of the deck's own cards will do too.
    supply.cards = list(dict.fromkeys([*deck.copies(), *supply.cards]))
    built = build(replace(loader, choices={}), Wishes(seed=seed), progress, supply=supply, start=start)
    return Proposal(dict(_edits(loader, deck, built.deck)), changes_between(deck, built.deck), built.notes)


def _edits(loader: Loader, deck: Deck, wanted: Deck) -> CardChanges:
    edits = CardChanges(CardsDocument(deck, loader.workspace.read(deck.file)))
    edits.reach(wanted)
    return edits


def changes_between(before: Deck, after: Deck) -> list[Change]:
    added: Counter[tuple[str, str | None, str]] = Counter()
    for sign, version in ((1, after), (-1, before)):
        for entry in version.entries:
            added[entry.card.name, entry.card.id, entry.section] += sign * entry.count
    return [Change(*key, count) for key, count in added.items() if count]
