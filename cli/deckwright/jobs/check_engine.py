"""Whether a designer's own game keeps the promises that searches and simulations rely on."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from deckwright.checks.scope import Scope
from deckwright.jobs.simulate import own_engine, setup_for
from deckwright.load.formats.typed import TypedLines
from deckwright.load.loader import Loader
from deckwright.load.ruleset.inheritance import built_in_games
from deckwright.model.deck import Deck
from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import counted
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED
from deckwright.model.ruleset import MAIN
from deckwright.model.source import Position, Source
from deckwright.model.values import Report
from deckwright.play.conformance import Check, conformance
from deckwright.play.match import Engine
from deckwright.play.match_setup import piece_of, seats_for, unhandled_clauses

# Over all numbers of seats.
_MATCHES = 6


@dataclass(frozen=True)
class UnhandledClause(Report):
    clause: str
    cards: list[str]


@dataclass(frozen=True)
class EngineReport(Report):
    """There is a finding for each check that fails, at any number of `seats`."""

    checks: list[Check] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seats: list[int] = field(default_factory=list)
    # The commonest first.
    unhandled: list[UnhandledClause] = field(default_factory=list)


def check_engine(loader: Loader) -> EngineReport:
    """With a deck from the loader's pools, or else the game's starter, or else made-up cards."""
    engine, file = own_engine(loader), Path(loader.engine_file or "")
    if not loader.game:
        if not (game := engine and engine.game):
            hint = 'Name the ruleset, or give the class a line such as `game = "my-game.yaml"`.'
            raise usage_error(f"{file} does not say which game's cards it plays.", hint)
        loader = replace(loader, game=game if game in built_in_games() else str(file.parent / game))
    deck, notes = sample_deck(loader)
    setup, allowed = setup_for([replace(deck, name="Player")], True, loader), deck.ruleset.spec.seats.allowed
    checks: dict[str, Check] = {}
    for seats in allowed:
        seats_for(deck.ruleset, setup.engine, seats)
        for check in conformance(setup.mirrored(["Player"] * seats), max(2, _MATCHES // len(allowed))):
            if check.problem and len(allowed) > 1:
                check = replace(check, problem=f"With {counted(seats, 'seat')}: {check.problem}")
            if check.name not in checks or not checks[check.name].problem:
                checks[check.name] = check
    at = Position(Source(str(file)))
    findings = [Finding("engine-check", check.problem, None, at) for check in checks.values() if check.problem]
    return EngineReport(list(checks.values()), findings, notes, list(allowed), _unhandled(loader, setup.engine))


def _unhandled(loader: Loader, engine: Engine) -> list[UnhandledClause]:
    empty, cards = loader.typed_deck(TypedLines("Player")), dict[str, list[str]]()
    scope = Scope(empty)
    pieces = (piece_of(card, scope, engine) for card in empty.pool_cards()[0] if card.fields.keys() >= {*engine.fields})
    for name, clauses in unhandled_clauses(engine, pieces).items():
        for clause in dict.fromkeys(clauses):
            cards.setdefault(clause, []).append(name)
    return [UnhandledClause(*each) for each in sorted(cards.items(), key=lambda each: -len(each[1]))]


def sample_deck(loader: Loader) -> tuple[Deck, list[str]]:
    """A deck to try a game with, and notes. With shared or fixed sections, which no solver fills, it is the sheet."""
    from deckwright.builder.starter import starter_deck

    empty = loader.typed_deck(TypedLines("Player"))
    ruleset = empty.ruleset
    given = [name for name in ruleset.counted_sections if ruleset.spec.sections[name].fixed] + ruleset.shared_sections
    if given and (files := [*loader.pools] or [source.path for source in ruleset.sources]):
        entries = [entry for sheet in loader.all_of(replace(loader, pools=()).pool, files) for entry in sheet.entries]
        if any(entry.section in given and entry.count for entry in entries):
            return replace(empty, entries=entries), []
    deck, _, notes = starter_deck(empty, loader, UNWATCHED)
    if notes and not empty.pool_files:
        notes = [f"The cards are made up from the game's fields; {option('pools', 'FILE')} plays with yours."]
    bare = [name for name in dict.fromkeys(given) if all(entry.section != name for entry in deck.entries)]
    stand_ins = [replace(entry, section=name) for name in bare for entry in deck.entries if entry.section == MAIN]
    return replace(deck, entries=deck.entries + stand_ins), notes
