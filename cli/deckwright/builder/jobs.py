"""Building, repairing and generating from start to finish: the work, the file and the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.builder.build import Request, build
from deckwright.builder.generate import generate
from deckwright.builder.repair import Change, repair
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict
from deckwright.load.conversion import save_deck
from deckwright.load.deck_writer import writer_for
from deckwright.load.loader import Loader
from deckwright.load.saving import refuse_to_replace
from deckwright.model.deck import Deck
from deckwright.model.finding import Finding
from deckwright.model.playtest import Matchup
from deckwright.model.values import Number, jsonable


@dataclass(frozen=True)
class DeckLine:
    card: str
    id: str | None
    section: str
    count: int
    cost: Number | str | None
    fields: dict[str, Any]


@dataclass(frozen=True)
class BuildReport:
    """`objective` and `proved_best` are None where nothing was maximised or minimised."""

    cards: list[DeckLine] = field(default_factory=list)
    choices: dict[str, Any] = field(default_factory=dict)
    verdict: Verdict | None = None
    objective: Number | None = None
    proved_best: bool | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # How the deck fares against the one that it was built to beat.
    against: Matchup | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [jsonable(vars(line)) for line in self.cards],
            "choices": jsonable(self.choices),
            "totals": jsonable(self.verdict.totals if self.verdict else {}),
            "objective": jsonable(self.objective),
            "proved_best": self.proved_best,
            "against": self.against.to_json() if self.against else None,
            "findings": [finding.to_json() for finding in self.findings],
            "notes": self.notes,
        }


@dataclass(frozen=True)
class FixReport:
    """`legal` is of the deck after the changes. `corrected` names cards whose written cost was wrong."""

    changes: list[Change] = field(default_factory=list)
    legal: bool = False
    corrected: list[str] = field(default_factory=list)
    proved_fewest: bool = False
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        lists = {key: [item.to_json() for item in getattr(self, key)] for key in ("changes", "findings")}
        return vars(self) | lists


def _check_output(output: Path | None, force: bool) -> None:
    """Before the work, so that a long solve is not wasted."""
    if output:
        writer_for(output)
        refuse_to_replace(output, force)


def _lines(deck: Deck) -> list[DeckLine]:
    scope = Scope(deck)
    return [
        DeckLine(each.card.name, each.card.id, each.section, each.count, scope.view(each.card).cost(), each.card.fields)
        for each in deck.entries
    ]


def build_job(
    loader: Loader, request: Request, output: Path | None, force: bool, measure: Callable[[Deck], Matchup] | None = None
) -> BuildReport:
    _check_output(output, force)
    built = build(loader, request)
    notes = built.notes + (save_deck(built.deck, output) if output else [])
    deck, verdict = built.deck, built.verdict
    proved_best, against = (False, measure(deck)) if measure else (built.proved_best, None)
    return BuildReport(
        _lines(deck), deck.choices, verdict, built.objective, proved_best, verdict.findings, notes, against
    )


def fix_job(loader: Loader, file: str, output: Path | None, force: bool, time_limit: float) -> FixReport:
    _check_output(output, force)
    repaired = repair(loader.deck(file), loader, time_limit)
    notes = repaired.deck.notes + repaired.notes + (save_deck(repaired.deck, output) if output else [])
    return FixReport(repaired.changes, True, repaired.corrected, repaired.proved_fewest, [], notes)


def generate_job(
    loader: Loader,
    cost: Number | None,
    count: int,
    seed: int,
    stats: Sequence[tuple[str, object]],
    output: Path | None,
    force: bool,
) -> BuildReport:
    _check_output(output, force)
    deck = generate(loader, cost, count, seed, stats)
    return BuildReport(_lines(deck), notes=save_deck(deck, output) if output else [])
