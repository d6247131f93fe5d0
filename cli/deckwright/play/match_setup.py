"""Gets decks ready for a match: one game, an engine for it, and cards that it can play."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import Record
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import counted, listed, quote, suggest
from deckwright.model.options import option
from deckwright.model.ruleset import MAIN, MOST_SEATS, Ruleset
from deckwright.model.values import is_number, show
from deckwright.model.wording import abilities_chosen, abilities_in_a_line
from deckwright.play.match import Bot, Engine, Match, MatchBot, Piece, Side, random_bot
from deckwright.play.own.bot import Buyer, Plan
from deckwright.play.own.card_game import CardGame
from deckwright.play.own.loading import installed_engine, installed_names
from deckwright.play.search import EFFORT, SearchBot

BOTS = ("bot", "random", "search")
_LARGEST_SETTING = 10_000
# What two rulesets must agree in, for their decks to meet.
_GAME = attrgetter("id", "spec.engine", "settings", "spec.cost")


@dataclass(frozen=True)
class MatchSetup:
    """Plain data and functions with names, so that it can be sent to another process."""

    engine: Engine
    settings: Mapping[str, Any]
    sides: Sequence[Side]
    # The search bot's play-outs for each move.
    effort: int = EFFORT
    # How many play a match. With more sides than that, they take turns to meet.
    seats: int = 2
    # In a market: what each kind of bot buys, and the moves that can be made without giving up a purchase.
    plans: Mapping[str, Plan] = field(default_factory=dict)
    before_buying: frozenset[str] = frozenset()

    def bot(self, kind: str) -> Bot | MatchBot:
        if kind == "search":
            return SearchBot(replace(self.engine, bot=self.bot("bot")), self.effort)
        if kind in self.plans:
            return self.bot_for(self.plans[kind])
        return random_bot if kind == "random" else self.engine.bot

    def bot_for(self, buyer: Buyer) -> MatchBot:
        assert self.engine.buying_bot
        return self.engine.buying_bot(buyer, self.before_buying)

    def mirrored(self, names: Sequence[str]) -> "MatchSetup":
        """With the first side's deck for each of these players."""
        return replace(self, sides=[replace(self.sides[0], name=name) for name in _numbered(names)])

    def match(self, seed: int | str, first: int | None = None) -> Match:
        return self.engine.match(self.settings, self.sides, seed, first)


def checked_setup(decks: Sequence[Deck], engine: Engine, allow_illegal: bool) -> MatchSetup:
    ruleset = decks[0].ruleset
    if stranger := next((deck for deck in decks if _GAME(deck.ruleset) != _GAME(ruleset)), None):
        message = f"{decks[0].file} is for {ruleset.label()}, but {stranger.file} is for {stranger.ruleset.label()}."
        raise usage_error(message, f"A match needs one game; {option('game')} gives all decks the same rules.")
    findings: list[Finding] = []
    for deck in decks:
        broken = errors_in(price_cards(Scope(deck)).findings)
        if deck.choice_findings:
            raise CardsError(*deck.choice_findings)
        findings += [] if allow_illegal else broken
    if findings:
        raise CardsError(
            *findings,
            Finding("usage", "An illegal deck is not played.", f"Mend it, or pass {option('allow_illegal', True)}."),
        )
    if ruleset.shared_sections and not issubclass(engine.match, CardGame):
        message = (
            f"This engine gives each player a deck of their own, so {listed(ruleset.shared_sections)} cannot be shared."
        )
        raise usage_error(message, "A `CardGame` plays shared sections; `deckwright new engine` writes one.")
    names = _numbered(["Player" if MAIN in ruleset.shared_sections else deck.title for deck in decks])
    sides = [
        replace(side_of(deck, name, engine), wordings=abilities_chosen(deck.choices, ruleset))
        for deck, name in zip(decks, names, strict=True)
    ]
    return MatchSetup(engine, ruleset.settings, _sharing(sides, decks))


def _numbered(names: Sequence[str]) -> list[str]:
    """Those that are alike get a number each."""
    return [f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name for at, name in enumerate(names)]


def _sharing(sides: list[Side], decks: Sequence[Deck]) -> list[Side]:
    """A shared section comes from whichever deck lists it."""
    for section in sides[0].shared:
        lists = [(side.section(section), deck.file) for side, deck in zip(sides, decks, strict=True)]
        (pieces, file), *others = [each for each in lists if each[0]] or lists
        if rival := next((name for other, name in others if other != pieces), None):
            message = f"{file} and {rival} differ in {section}, which exists once, for everybody."
            raise usage_error(message, "List it in one of them, or name one file for every seat.")
        sides = [
            replace(side, pieces=pieces)
            if section == MAIN
            else replace(side, sections={**side.sections, section: pieces})
            for side in sides
        ]
    return sides


def seats_for(ruleset: Ruleset, engine: Engine, wanted: int | None, *likely: int) -> int:
    """Unless a number is wanted: the first of `likely` that the game allows, or else two, or the nearest to that."""
    allowed = ruleset.spec.seats.allowed
    seats = next((each for each in (*likely, 2) if each in allowed), allowed[0]) if wanted is None else wanted
    if seats not in allowed:
        span = counted(allowed[0], "player") if len(allowed) == 1 else f"{allowed[0]} to {allowed[-1]} players"
        hint = f"A ruleset says how many can play with a line such as `seats: {{min: 1, max: {MOST_SEATS}}}`."
        raise usage_error(f"{ruleset.title} is for {span}, not {seats}.", hint)
    if seats not in engine.seats:
        message = (
            f"The engine of {ruleset.title} is written for {listed(map(str, engine.seats), 'or')} seats, not {seats}."
        )
        raise usage_error(message, "A `CardGame` can have any number; `deckwright new engine` writes one.")
    return seats


def unhandled_clauses(engine: Engine, pieces: Iterable[Piece]) -> dict[str, list[str]]:
    """By the name of each card that has any."""
    return {
        name: found
        for name, piece in {each.name: each for each in pieces}.items()
        if (found := engine.unhandled(piece))
    }


def text_only_cards(decks: Sequence[Deck], setup: MatchSetup) -> list[Finding]:
    """One warning for each name."""
    names = {piece.name for side in setup.sides for piece in side.pieces if setup.engine.is_only_text(piece)}
    cards = {card.name: card for deck in decks for card in deck.copies() if card.name in names}
    hint = "A match carries out only what the card's other fields say; `deckwright games` lists them."
    return [
        card.finding("no-effect", f"{name}'s free text has no effect in a match.", hint, None, "warning")
        for name, card in cards.items()
    ]


def side_of(deck: Deck, name: str, engine: Engine, sheet: Mapping[str, Piece] | None = None) -> Side:
    """`sheet` is the cards that may be made, if they are not just those of the deck and its pools."""
    scope, ruleset = Scope(deck), deck.ruleset
    sections: dict[str, list[Piece]] = {section: [] for section in (MAIN, *ruleset.counted_sections)}
    if sheet is None:
        cards = [*deck.pool_cards()[0], *(entry.card for entry in deck.entries)] if engine.makes_cards else []
        sheet = {card.name: piece_of(card, scope, engine) for card in cards}
    for entry in deck.entries:
        piece = piece_of(entry.card, scope, engine)
        if entry.section in sections:
            sections[entry.section] += [piece] * entry.count
    pieces = {section: tuple(each) for section, each in sections.items()}
    return Side(
        name, pieces.pop(MAIN), deck.choices, pieces, tuple(ruleset.fields), tuple(ruleset.shared_sections), sheet
    )


def piece_of(card: Card, scope: Scope, engine: Engine) -> Piece:
    ruleset, view = scope.ruleset, scope.view(card)
    if missing := [name for name in engine.fields if name not in card.fields]:
        raise CardsError(
            card.finding("missing-field", f"{card.name} cannot be played without {listed(missing)}.", None)
        )
    piece = Piece(
        card.name, cost if is_number(cost := view.cost()) else 0, card.fields, abilities_in_a_line(card.fields, ruleset)
    )
    if not issubclass(engine.match, CardGame):
        return piece
    values: dict[str, Any] = dict.fromkeys(ruleset.spec.values)
    for name in values:
        # A value that makes no sense for this card is blank.
        with suppress(AlreadyReportedError):
            values[name] = _plain(view.part(name))
    return piece._replace(values=tuple(values.items()), text_fields=ruleset.text_fields)


def _plain(value: Any) -> Any:
    """A formula's view of a card cannot go to another process, so it gives way to the card's name."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, Record) else value


def engine_for(ruleset: Ruleset, engines: Mapping[str, Engine], own: Engine | None = None) -> Engine:
    """`own`, or else the built-in or installed engine that the ruleset names. A ruleset can never name a file."""
    name = ruleset.spec.engine
    if not (engine := own or (name and (engines.get(name) or installed_engine(name)))):
        names = [*engines, *installed_names()]
        playable = (
            f"Matches can be played in {listed(names)}, and in house rules that extend them. For a game of your own, "
            f"`deckwright new engine` writes one to pass as {option('engine_file', 'FILE')}."
        )
        hint = suggest(name, names, playable) if name else playable
        raise usage_error(
            f"{ruleset.title} has no match engine{f' called {quote(name)}' if name and ruleset.file else ''}.", hint
        )
    settings = ruleset.settings
    for setting, value in engine.fixed_settings.items():
        if settings.get(setting) != value:
            is_in_file = ruleset.file and setting not in ruleset.changed_settings
            hint = f"`deckwright upgrade {ruleset.file}` sets it so." if is_in_file else "Leave that setting as it is."
            raise usage_error(f"Matches of {ruleset.title} are played only with {setting} as {show(value)}.", hint)
    for setting, kind in engine.settings.items():
        value = settings.get(setting)
        if not isinstance(value, kind) or (is_number(value) and not 0 <= value <= _LARGEST_SETTING):
            like = f" like the one in `deckwright games {name}`" if name in engines else " in the ruleset's settings"
            hint = f"Give it a value{like}; numbers go from 0 to {_LARGEST_SETTING:,}."
            raise usage_error(f"A match cannot be played with the setting {setting} as {show(value)}.", hint)
    return engine
