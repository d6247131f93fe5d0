"""A deck in another format."""

from dataclasses import dataclass, field
from pathlib import Path

from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.jobs.deck_output import DeckOutput
from deckwright.jobs.result import Result
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.finding import Finding
from deckwright.model.values import Report


@dataclass(frozen=True, kw_only=True)
class ConvertRequest(DeckOutput):
    as_pool: bool = False


@dataclass(frozen=True)
class ConvertReport(Report):
    files: list[Path] = field(default_factory=list)
    cards: int = 0
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def convert(loader: Loader, deck: DeckOrFile, request: ConvertRequest) -> Result[ConvertReport]:
    request.check(loader, deck)
    deck = loader.one_deck_or_sheet(deck, request.as_pool)
    findings = price_cards(Scope(deck), request.as_pool).findings
    files, losses = request.files(loader, deck, deck)
    paths = [destination.path for destination in files]
    return Result(ConvertReport(paths, sum(deck.copies().values()), findings, deck.notes + losses), files)
