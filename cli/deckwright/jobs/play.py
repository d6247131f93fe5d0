"""One match, with people or bots in its seats. A front end shows it, and asks the people for their moves."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.games import built_in_engines
from deckwright.jobs.check_engine import sample_deck
from deckwright.jobs.result import notes_of
from deckwright.jobs.simulate import EFFORT, check_decks, check_kinds, own_engine, setup_for, unhandled_text
from deckwright.load.formats.typed import TypedLines
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.load.ruleset.inheritance import built_in_games
from deckwright.load.shipped import shipped_decks
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, usage_error
from deckwright.model.names import counted, listed
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.ruleset import Ruleset
from deckwright.play import market
from deckwright.play.match import Action as Action
from deckwright.play.match import BoardLine, ask, winners_of
from deckwright.play.match import IllegalActionError as IllegalActionError
from deckwright.play.match import Outcome as Outcome
from deckwright.play.match_setup import engine_for, seats_for, text_only_cards
from deckwright.render.faces import colors
from deckwright.render.faces.look import Look

HUMAN = "human"
# Where cards are dealt at random, they come from so many that few are seen twice in a match.
_DEALT_CARDS = 300
# Fewer than for a simulation, since a person is waiting.
_LEARNING_MATCHES = 600


@dataclass(frozen=True, kw_only=True)
class PlayRequest:
    # For each seat, HUMAN or a kind of bot. By default a person meets the search bot.
    players: Sequence[str] = ()
    seats: int | None = None
    effort: int = EFFORT
    seed: int = 0
    allow_illegal: bool = False


class SeatedMatch:
    def __init__(
        self, loader: Loader, files: Sequence[DeckOrFile], request: PlayRequest, progress: Progress = UNWATCHED
    ) -> None:
        decks, is_dealt = _decks(loader, files, request)
        setup, players = setup_for(decks, request.allow_illegal or is_dealt, loader, request.effort), request.players
        check_kinds(players, "players", setup, HUMAN)
        likely = [len(players)] * bool(players) + [len(files)] * (len(files) > 1)
        seats = seats_for(decks[0].ruleset, setup.engine, request.seats, *likely)
        check_decks(len(decks), seats)
        if len(decks) > seats:
            raise usage_error(f"There are {len(decks)} decks for {counted(seats, 'seat')}.", "Name fewer.")
        if len(players := players or [HUMAN, *["search"] * (seats - 1)]) != seats:
            raise usage_error(f"{option('players')} takes one word for each of {counted(seats, 'seat')}.")
        if len(decks) == 1:
            setup = setup.mirrored([setup.sides[0].name] * seats)
        setup = market.ready_to_buy(
            replace(setup, seats=seats), players, request.seed, None, progress, _LEARNING_MATCHES
        )
        self._setup, self.decks, self._players = setup, decks, players
        self._bot_chance = random.Random(f"bots {request.seed}")
        self._look = Look(decks[0].ruleset)
        self.seed = request.seed
        self.match = setup.match(request.seed)
        self.findings = text_only_cards(decks, setup)
        self.notes = notes_of(decks, *unhandled_text(setup))
        # Two people at one screen must not see each other's cards.
        self.hides_hands = setup.engine.has_secrets and players.count(HUMAN) > 1
        self.lists_moves_once = setup.engine.lists_moves_once

    def winners(self) -> tuple[int, ...]:
        return winners_of(self.match)

    def let_bots_move(self) -> None:
        """Until a person has to decide, or the match is over."""
        match = self.match
        while not match.outcome and (kind := self._players[match.player]) != HUMAN:
            match.apply(ask(self._setup.bot(kind), match, match.legal_actions(), self._bot_chance))

    def board(self, player: int) -> list[BoardLine]:
        """What this player sees. Each piece of text has its colour as `#rrggbb`, or None."""
        lines = self._setup.engine.board(self.match.view(player))
        return [[(text, value and self._color(value)) for text, value in line] for line in lines]

    def _color(self, value: str) -> str:
        """A little lighter than in print, so that it reads on a dark screen too."""
        return colors.lighter(self._look.color(value) or colors.NAMED["grey"], 0.2)


def _decks(loader: Loader, files: Sequence[DeckOrFile], request: PlayRequest) -> tuple[list[Deck], bool]:
    """One deck for all or one each, which the game may supply; and whether the cards are dealt at random."""
    decks = loader.all_of(loader.deck, files)
    if len(decks) > 1 or (decks and not shipped_decks(decks[0].ruleset)):
        return decks, False
    from deckwright.builder.generate import generate

    if decks:
        loader = replace(loader, game=decks[0].ruleset.file or decks[0].ruleset.id, choices={})
    elif not loader.game:
        hint = f"Name one, or pass {option('game')} with {listed(built_in_games(), 'or')}."
        raise usage_error("There are no decks to play with.", hint)
    empty = loader.typed_deck(TypedLines("Player"))
    if engine_for(empty.ruleset, built_in_engines(), own_engine(loader)).deals_random_cards and not decks:
        dealt = generate(loader, None, _DEALT_CARDS, request.seed, [], UNWATCHED)
        return [replace(dealt, name="Player", notes=["Both players are dealt random cards."])] * 2, True
    if not shipped_decks(empty.ruleset):
        deck, notes = sample_deck(loader)
        return [replace(deck, name="Player", notes=notes)], False
    if not (spare := _playable_starters(replace(loader, pools=()), empty.ruleset, request)):
        note = "No starter is legal under these rules, so a deck is built for them."
        built = replace(sample_deck(loader)[0], name="Player", notes=[note])
        return [*decks, built, built][:2], False
    spare.sort(key=lambda starter: starter.title in (deck.title for deck in decks))
    first, second = [*decks, *spare, *spare][:2]
    return [first, replace(second, notes=[*second.notes, f"{first.title} plays against {second.title}."])], False


def _playable_starters(loader: Loader, ruleset: Ruleset, request: PlayRequest) -> list[Deck]:
    """In an order that the seed decides. House rules may leave none."""
    starters = []
    for file in shipped_decks(ruleset):
        with suppress(CardsError):
            deck = loader.deck(file)
            if request.allow_illegal or judge(Scope(deck)).legal:
                starters.append(deck)
    random.Random(request.seed).shuffle(starters)
    return starters
