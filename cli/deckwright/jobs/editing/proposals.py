"""Changes that the solver proposes for a deck."""

from collections import Counter
from dataclasses import dataclass, replace

from deckwright.builder.build import Wishes, build
from deckwright.builder.supply import supply_for
from deckwright.jobs.editing.edits import Version, version_with
from deckwright.jobs.fix import Change, FixRequest, fix
from deckwright.load.loader import Loader
from deckwright.model.finding import CardsError, errors_in
from deckwright.model.progress import Progress


@dataclass(frozen=True)
class Proposal:
    version: Version
    changes: list[Change]
    notes: list[str]


def propose_fix(loader: Loader, file: str, progress: Progress) -> Proposal:
    deck = loader.deck_or_sheet(file)
    report = fix(loader, deck, FixRequest(), progress).report
    corrections = [f"The wrong cost written on {name} is left out." for name in report.corrected]
    notes = [note for note in report.notes if note not in deck.notes] + corrections
    return Proposal(version_with(loader, deck, report.deck or deck, not corrections), report.changes, notes)


def propose_filling(loader: Loader, file: str, seed: int, progress: Progress) -> Proposal:
    """Every card stays, and others make it a whole, legal deck."""
    deck = loader.deck_or_sheet(file)
    if unreadable := errors_in(deck.findings):
        raise CardsError(*unreadable)
    start = replace(deck, choices=dict(deck.choices))
    built = build(replace(loader, choices={}), Wishes(seed=seed), progress, supply=supply_for(deck), start=start)
    added: Counter[tuple[str, str | None, str]] = Counter()
    for sign, version in ((1, built.deck), (-1, deck)):
        for entry in version.entries:
            added[entry.card.name, entry.card.id, entry.section] += sign * entry.count
    changes = [Change(*key, count) for key, count in added.items() if count]
    return Proposal(version_with(loader, deck, built.deck), changes, built.notes)
