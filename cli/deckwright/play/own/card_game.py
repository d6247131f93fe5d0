"""A match for which an author writes only the set-up, the moves and what they do."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from types import MappingProxyType
from typing import Any, Self

from deckwright.model.names import listed
from deckwright.model.ruleset import MAIN
from deckwright.model.values import Number
from deckwright.play.match import Action, BoardLine, Engine, Match, MatchBot
from deckwright.play.own.board import board
from deckwright.play.own.offers import Offer, read_offers
from deckwright.play.own.pieces import Card, Player, values_of
from deckwright.play.own.zones import DISCARD, DRAW_PILE, Layout, Zone, deal_into, zone_of

_FOR_THE_AUTHOR = frozenset(
    {"set_up", "start_turn", "finish_turn", "moves", "rate", "prospects", "could_be_in"}
    | {"zones", "shared_zones", "in_sight", "horizon", "most_turns", "most_moves", "game", "pick_first", "end_turn"}
)
_BOOKKEEPING = frozenset(
    {"settings", "sides", "seed", "chance", "shuffles", "outcome", "turns", "story", "history", "is_endless"}
    | {"played", "dealt", "player", "first", "players"}
)
# How much less often than any other move the plain bot ends its turn.
_RELUCTANCE = 0.02


def _refuse(taken: set[str]) -> None:
    if taken:
        raise TypeError(f"Every game already has {listed(sorted(taken))}. Give yours another name.")


class CardGame(Match):
    """Subclass it. Whatever is kept on the game, a player or a card is copied with the match."""

    # More zones for each player, and zones that belong to neither. Each is seen by "everyone", "owner" or "nobody".
    zones: Mapping[str, str] = MappingProxyType({})
    shared_zones: Mapping[str, str] = MappingProxyType({})
    # The attributes that show even on a hidden card, such as where it lies.
    in_sight: Sequence[str] = ()
    # A match that is still going after so many turns or moves is a draw.
    most_turns = 200
    most_moves = 5_000
    # The ruleset that `games --engine-file` checks it with.
    game: str | None = None

    _offers: dict[Action, Offer] | None = None

    def __init_subclass__(cls) -> None:
        own_names = {name for name in vars(cls) if not name.startswith("_")} - _FOR_THE_AUTHOR
        if not vars(cls).get("_is_guarded"):
            _refuse(own_names & {*dir(CardGame), *_BOOKKEEPING})

    @abstractmethod
    def moves(self) -> Iterable[Any]:
        """Yields each legal move of `me`: a method of the game, and what to call it with."""

    def start_turn(self) -> None:
        """What happens before the first move of each turn."""

    def finish_turn(self) -> None:
        """What happens after the last."""

    def rate(self, move: Any, *things: Any) -> float:
        """The bot makes the move that this rates highest, and picks among equals by chance."""
        return 0

    def could_be_in(self, card: Card, zone: str) -> bool:
        """False for a card that the rules keep out of one of the game's own hidden zones."""
        return True

    @property
    def me(self) -> Player:
        """The player who is to decide."""
        return self.players[self.player]

    @property
    def foe(self) -> Player:
        return self.players[1 - self.player]

    def cards(self) -> list[Card]:
        """In every zone."""
        return [card for zone in self._zones() for card in zone.cards]

    def holder(self, card: Card) -> Player | None:
        """The player in one of whose zones it is."""
        side = next((zone.side for zone in self._zones() if card in zone.cards), None)
        return None if side is None else self.players[side]

    def put(self, card: Card, zone: list[Card], top: bool = False) -> None:
        """Takes the card from wherever it is, and adds it to the end of the zone, or to its top."""
        for cards in self._layout.lists(self, self.player):
            if card in cards:
                cards.remove(card)
                break
        zone.insert(0 if top else len(zone), card)

    def shuffle(self, zone: list[Card]) -> None:
        side = next((each.side for each in self._zones() if each.cards is zone), None)
        (self.chance if side is None else self.shuffles[side]).shuffle(zone)

    def credit(self, card: Card, damage: Number) -> None:
        """For the damage that a report gives for each card."""
        if card._origin:
            self.dealt[card._origin[0]][card.name] += damage

    def hand_over(self) -> None:
        """The other player decides next, within the same turn. `me` and `foe` change places."""
        self.player = 1 - self.player

    def end_turn(self) -> None:
        self.player = whose_turn = (self.first + self.turns - 1) % 2
        if not self.outcome:
            self.finish_turn()
        self.player = whose_turn
        if not self.outcome:
            self.pass_turn(self.most_turns)

    def lose(self, *losers: Player) -> None:
        """Both is a draw. Once a match is decided, it stays so."""
        if not self.outcome:
            self.decide([self.players.index(loser) for loser in losers], "{} loses.")

    def win(self, winner: Player) -> None:
        self.lose(self.players[1 - self.players.index(winner)])

    def tie(self) -> None:
        if not self.outcome:
            self.end_in_draw("The match is drawn.")

    def _lay_out(self) -> None:
        self._layout = Layout(self.zones, self.shared_zones, self.sides[0].sections)
        self.players = [self._seat(side) for side in (0, 1)]
        vars(self).update({name: [] for name in self.shared_zones})
        for player in self.players:
            self.shuffle(player.draw_pile)
        before = {name: vars(self)[name] for name in _BOOKKEEPING - {"outcome"}}
        self.set_up()
        _refuse({name for name, value in before.items() if vars(self)[name] is not value})

    def _seat(self, index: int) -> Player:
        side, zones = self.sides[index], {name: list[Card]() for name in self._layout.own}
        blanks = dict.fromkeys(side.field_names)
        for section, pieces in {MAIN: side.pieces, **side.sections}.items():
            for serial, piece in enumerate(pieces):
                card = Card(piece.name, **{**blanks, **piece.fields, "cost": piece.cost})
                card._origin, card._serial, card._wording = (index, section), serial, piece.wording
                zones[DRAW_PILE if section == MAIN else zone_of(section)].append(card)
        return Player(side.name, **{**side.choices, **zones})

    def _zones(self) -> Iterator[Zone]:
        return self._layout.zones(self, self.player)

    def begin_turn(self) -> None:
        super().begin_turn()
        self.tell("Turn {}: {}.", self.turns, self.me.name)
        self.start_turn()
        self._count_cards_in_play()

    def _offered(self) -> dict[Action, Offer]:
        if self.outcome:
            return {}
        if self._offers is None:
            self._offers = read_offers(self, self.moves(), self._words()) or read_offers(self, [self.end_turn], {})
        return self._offers

    def _words(self) -> dict[Any, Any]:
        """What a person types for each card and player: a card goes by its number on the board."""
        cards = chain.from_iterable(self._layout.lists(self, self.player))
        return dict(zip(cards, count(1))) | {self.me: "me", self.foe: "foe"}

    def legal_actions(self) -> list[Action]:
        return list(self._offered())

    def refusal(self, action: Action) -> str | None:
        if action in self._offered():
            return None
        verbs = listed(dict.fromkeys(f"`{each[0]}`" for each in self._offered()), "or")
        return f"That is not one of your moves, which start with {verbs}."

    def describe(self, action: Action) -> str:
        places = [(card, zone.is_seen_by(self.player)) for zone in self._zones() for card in zone.cards]
        names = {
            card: f"{card.name if is_seen else 'a hidden card'} [{number}]"
            for number, (card, is_seen) in enumerate(places, 1)
        }
        words = self._offered()[action].in_words(lambda card: names.get(card, card.name))
        return words[0].upper() + words[1:]

    def perform(self, action: Action) -> None:
        offer, mover, place = self._offered()[action], self.me, len(self.story)
        from_hand = [card for card in offer.things[:1] if card in mover.hand]
        for card in from_hand:
            card._is_counted = False
        seen = self._layout.open_cards(self)
        offer.method(self, *offer.things)
        self._offers = None
        self._count([card for card in from_hand if card not in mover.hand and not card._is_counted])
        self._count_cards_in_play()
        if action != ("end",):
            # A card is named only if both players saw it, before the move or after.
            seen += self._layout.open_cards(self)
            words = offer.in_words(lambda card: card.name if card in seen else "a card")
            self.story.insert(place, ("{}: {}.", (mover.name, words)))

    def _count_cards_in_play(self) -> None:
        self._count([card for card in self._layout.open_cards(self, but=DISCARD) if not card._is_counted])

    def _count(self, cards: Iterable[Card]) -> None:
        for card in cards:
            card._is_counted = True
            if card._origin:
                self.played[card._origin[0]][card.name] += 1

    def view(self, player: int) -> list[BoardLine]:
        shared = {name: value for name, value in values_of(self).items() if name not in _BOOKKEEPING | _FOR_THE_AUTHOR}
        return board(self.players, shared, list(self._layout.zones(self, player)), player, self.in_sight)

    def copy_state(self, original: Self) -> None:
        self._offers = None
        super().copy_state(original)

    def deal_again(self, player: int, chance: random.Random) -> None:
        self._offers = None
        hidden = [zone for zone in self._layout.zones(self, player) if not zone.is_seen_by(player)]
        deal_into(hidden, self.could_be_in, self.in_sight, chance)


class CardGameBot(MatchBot):
    """Goes by the game's `rate`. Without one it moves at random, but seldom ends a turn with a move to spare."""

    def move(self, match: CardGame, actions: Sequence[Action], chance: random.Random) -> Action:
        if type(match).rate is CardGame.rate:
            return chance.choices(actions, [_RELUCTANCE if action == ("end",) else 1 for action in actions])[0]
        offers = map(match._offered().__getitem__, actions)
        ratings = [match.rate(offer.method.__get__(match), *offer.things) or 0 for offer in offers]
        best = max(ratings)
        return chance.choice([action for action, rating in zip(actions, ratings, strict=True) if rating == best])


def engine_of(game: type[CardGame]) -> Engine:
    return Engine(game, CardGameBot(), list, has_secrets=True, game=game.game)
