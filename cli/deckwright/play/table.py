"""Gets decks ready for a match: one game, an engine for it, and cards that it can play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import listed, quote, suggest
from deckwright.model.options import option
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.model.values import is_number, show
from deckwright.model.wording import abilities_in_a_line
from deckwright.play.match import Bot, Engine, Match, MatchBot, Piece, Side, random_bot
from deckwright.play.own.loading import installed_engine, installed_names
from deckwright.play.search import EFFORT, SearchBot

BOTS = ("bot", "random", "search")
_LARGEST_SETTING = 10_000


@dataclass(frozen=True)
class Table:
    """Plain data and functions with names, so that it can be sent to another process."""

    engine: Engine
    settings: Mapping[str, Any]
    sides: Sequence[Side]
    # The search bot's play-outs for each move.
    effort: int = EFFORT

    def bot(self, kind: str) -> Bot | MatchBot:
        if kind == "search":
            return SearchBot(self.engine, self.effort)
        return random_bot if kind == "random" else self.engine.bot

    def match(self, seed: int | str, first: int | None = None) -> Match:
        return self.engine.match(self.settings, self.sides, seed, first)


def table_for(decks: Sequence[Deck], engine: Engine, allow_illegal: bool) -> Table:
    ruleset = decks[0].ruleset
    if stranger := next((deck for deck in decks if not _same_game(deck.ruleset, ruleset)), None):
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
    titles = [deck.title for deck in decks]
    names = [
        f"{title} {titles[: index + 1].count(title)}" if titles.count(title) > 1 else title
        for index, title in enumerate(titles)
    ]
    sides = [side_of(deck, name, engine) for deck, name in zip(decks, names, strict=True)]
    return Table(engine, ruleset.settings, sides)


def text_only_cards(decks: Sequence[Deck], table: Table) -> list[Finding]:
    """One warning for each name."""
    names = {piece.name for side in table.sides for piece in side.pieces if table.engine.is_only_text(piece)}
    cards = {card.name: card for deck in decks for card in deck.copies() if card.name in names}
    hint = "A match carries out only what the card's other fields say; `deckwright games` lists them."
    return [
        card.finding("no-effect", f"{name}'s free text has no effect in a match.", hint, None, "warning")
        for name, card in cards.items()
    ]


def side_of(deck: Deck, name: str, engine: Engine) -> Side:
    scope = Scope(deck)
    sections: dict[str, list[Piece]] = {MAIN: []}
    sections |= {name: [] for name, section in deck.ruleset.spec.sections.items() if not section.ignore}
    for entry in deck.entries:
        card, cost = entry.card, scope.view(entry.card).cost()
        if missing := [field for field in engine.fields if field not in card.fields]:
            raise CardsError(
                card.finding("missing-field", f"{card.name} cannot be played without {listed(missing)}.", None)
            )
        if entry.section in sections:
            wording = abilities_in_a_line(card.fields, deck.ruleset)
            piece = Piece(card.name, cost if is_number(cost) else 0, card.fields, wording)
            sections[entry.section] += [piece] * entry.count
    pieces = {section: tuple(each) for section, each in sections.items()}
    return Side(name, pieces.pop(MAIN), deck.choices, pieces, tuple(deck.ruleset.fields))


def _same_game(one: Ruleset, other: Ruleset) -> bool:
    return one is other or (one.id, one.spec.engine, one.settings, one.spec.cost) == (
        other.id,
        other.spec.engine,
        other.settings,
        other.spec.cost,
    )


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
