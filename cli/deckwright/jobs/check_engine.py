"""Whether a designer's own game keeps the promises that searches and simulations rely on."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckwright.builder.starter import starter_deck
from deckwright.jobs.simulate import own_engine, set_table
from deckwright.load.formats.typed import TypedLines
from deckwright.load.loader import Loader
from deckwright.load.ruleset.inheritance import built_in_games
from deckwright.model.finding import Finding, usage_error
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED
from deckwright.model.source import Position, Source
from deckwright.play.conformance import Check as Check
from deckwright.play.conformance import conformance


@dataclass(frozen=True)
class EngineReport:
    """There is a finding for each check that fails."""

    checks: list[Check] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        findings = [finding.to_json() for finding in self.findings]
        return {"checks": [dict(vars(check)) for check in self.checks], "findings": findings, "notes": self.notes}


def check_engine(loader: Loader) -> EngineReport:
    """With a deck from the loader's pools, or else the game's starter, or else made-up cards."""
    engine, file = own_engine(loader), Path(loader.engine_file or "")
    if not loader.game:
        if not (game := engine and engine.game):
            hint = 'Name the ruleset, or give the class a line such as `game = "my-game.yaml"`.'
            raise usage_error(f"{file} does not say which game's cards it plays.", hint)
        loader = replace(loader, game=game if game in built_in_games() else str(file.parent / game))
    deck, _, notes = starter_deck(loader.typed_deck(TypedLines("Player")), loader, UNWATCHED)
    if notes and not loader.pools:
        notes = [f"The cards are made up from the game's fields; {option('pools', 'FILE')} checks it with yours."]
    checks = conformance(set_table([replace(deck, name="Player")] * 2, True, loader))
    at = Position(Source(str(file)))
    findings = [Finding("engine-check", check.problem, None, at) for check in checks if check.problem]
    return EngineReport(checks, findings, notes)
