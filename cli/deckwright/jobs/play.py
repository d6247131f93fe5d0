"""One match, with people or bots in its seats. A front end shows it, and asks the people for their moves."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.jobs.simulate import set_table
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.finding import usage_error
from deckwright.model.names import listed
from deckwright.model.options import option
from deckwright.play.match import Action as Action
from deckwright.play.match import BoardLine
from deckwright.play.match import IllegalActionError as IllegalActionError
from deckwright.play.table import BOTS, text_only_cards
from deckwright.render.faces import colors
from deckwright.render.faces.look import Look

HUMAN = "human"


@dataclass(frozen=True, kw_only=True)
class PlayRequest:
    # For each seat, HUMAN or a kind of bot.
    players: Sequence[str] = (HUMAN, "bot")
    seed: int = 0
    allow_illegal: bool = False


class SeatedMatch:
    def __init__(self, loader: Loader, files: Sequence[DeckOrFile], request: PlayRequest) -> None:
        if len(request.players) != 2 or not set(request.players) <= {HUMAN, *BOTS}:
            hint = f"Each is {listed([HUMAN, *BOTS], 'or')}, as in {option('players', 'human,bot')}."
            raise usage_error(f"{option('players')} takes two words.", hint)
        decks = loader.all_of(loader.deck, files)
        self._table = table = set_table(decks, request.allow_illegal)
        self._players = request.players
        self._bot_chance = random.Random(f"bots {request.seed}")
        self._look = Look(decks[0].ruleset)
        self.seed = request.seed
        self.match = table.match(request.seed)
        self.findings = text_only_cards(decks, table)
        self.notes = list(dict.fromkeys(note for deck in decks for note in deck.notes))
        # Two people at one screen must not see each other's cards.
        self.hides_hands = table.engine.has_secrets and all(kind == HUMAN for kind in request.players)

    def let_bots_move(self) -> None:
        """Until a person has to decide, or the match is over."""
        match = self.match
        while not match.outcome and (kind := self._players[match.player]) != HUMAN:
            match.apply(self._table.bot(kind)(match.view(match.player), match.legal_actions(), self._bot_chance))

    def board(self, player: int) -> list[BoardLine]:
        """What this player sees. Each piece of text has its colour as `#rrggbb`, or None."""
        lines = self._table.engine.board(self.match.view(player))
        return [[(text, value and self._color(value)) for text, value in line] for line in lines]

    def _color(self, value: str) -> str:
        """A little lighter than in print, so that it reads on a dark screen too."""
        return colors.lighter(self._look.color(value) or colors.NAMED["grey"], 0.2)
