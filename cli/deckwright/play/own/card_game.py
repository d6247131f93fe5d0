"""A match for which an author writes only the set-up, the moves and what they do."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from types import MappingProxyType
from typing import Any, Self

from deckwright.formula.clauses import texts_in
from deckwright.model.names import listed, quote, suggest
from deckwright.model.ruleset import MAIN
from deckwright.model.values import Number
from deckwright.play.match import Action, BoardLine, Match
from deckwright.play.own.board import board
from deckwright.play.own.effects import effects_of
from deckwright.play.own.offers import Offer, read_offers
from deckwright.play.own.shared_cards import SharedCards, enough_to_deal
from deckwright.play.own.zones import (
    DRAW_PILE,
    EVERYONE,
    NOBODY,
    Card,
    Pile,
    Player,
    PlayerAtSharedDeck,
    Zone,
    ZoneMap,
    card_of,
    deal_into,
    joined,
    lose_track,
    values_of,
    zone_of,
)

_FOR_THE_AUTHOR = frozenset(
    {"set_up", "start_turn", "finish_turn", "moves", "rate", "prospects", "could_be_in"}
    | {"zones", "shared_zones", "in_sight", "horizon", "most_turns", "most_moves", "game", "pick_first", "end_turn"}
)
# A game's own method, value or zone may have one of these names. So nothing here calls them.
_GIVING_WAY = frozenset({"others", "eliminate", "show", "make", "resolve", "one_of_each", "plans"})
_BOOKKEEPING = frozenset(
    {"settings", "sides", "seed", "chance", "shuffles", "outcome", "turns", "story", "history", "is_endless"}
    | {"played", "dealt", "player", "first", "players"}
)


def _refuse(taken: set[str]) -> None:
    if taken:
        raise TypeError(f"Every game already has {listed(sorted(taken))}. Give yours another name.")


class _Others:
    """Not a property, which would refuse a game's own value of this name."""

    def __get__(self, game: "CardGame", kind: object = None) -> list[Player]:
        if game is None:
            return []
        sides = [*range(game.player + 1, len(game.players)), *range(game.player)]
        return [game.players[side] for side in sides if side not in game._sides_out]


class CardGame(Match):
    """Subclass it. Whatever is kept on the game, a player or a card is copied with the match."""

    # More zones for each player, and zones that belong to nobody. Each is seen by "everyone", "owner" or "nobody".
    zones: Mapping[str, str] = MappingProxyType({})
    shared_zones: Mapping[str, str] = MappingProxyType({})
    # The attributes that show even on a hidden card, such as where it lies.
    in_sight: Sequence[str] = ()
    # A match that is still going after so many turns or moves is a draw.
    most_turns = 200
    most_moves = 5_000
    # The ruleset that `games --engine-file` checks it with.
    game: str | None = None

    # In a game with a market: by name, the cards that a plan buys, best first.
    plans: Any = None
    # The other players who are still in the match, in turn order from `me`.
    others = _Others()

    _offers: dict[Action, Offer] | None = None
    _shared_cards: SharedCards
    _whose_turn: int
    _cards_made = 0
    _has_shown_cards = False

    def __init_subclass__(cls) -> None:
        own_names = {name for name in vars(cls) if not name.startswith("_")} - _FOR_THE_AUTHOR - _GIVING_WAY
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
        if (seats := len(self.players)) != 2:
            raise ValueError(f"This game is written for two seats, not {seats}: it uses `foe`. Use `others`.")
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

    def one_of_each(self, zone: Iterable[Card]) -> list[Card]:
        """The first card of each name, as for the piles of a market."""
        firsts: dict[str, Card] = {}
        for card in zone:
            if card.name not in firsts:
                firsts[card.name] = card
        return list(firsts.values())

    def make(self, name: str) -> Card:
        """A new copy of any card of the sheet, in no zone yet."""
        side = self.sides[self.player]
        sheet = next((each.sheet for each in (side, *self.sides) if name in each.sheet), None)
        if sheet is None:
            raise ValueError(f"The sheet has no card called {quote(name)}. {suggest(name, side.sheet)}")
        self._cards_made += 1
        card = card_of(sheet[name], side.field_names, self._cards_made)
        card._is_unclaimed = self._shared_cards.has_strays = True
        return card

    def show(self, card: Card, to: Player | None = None) -> None:
        """Lets one player, or everybody, see a hidden card. They know it until they could have lost track of it."""
        card._shown_to |= {self.players.index(to)} if to else set(range(len(self.players)))
        self._has_shown_cards = True
        self.tell("{} is shown {}.", *((to.name, "a card") if to else ("Everybody", card.name)))

    def resolve(self, card: Card, **given: Any) -> None:
        """Runs the `@effect` of each clause of the card's text. An effect gets those of `given` that it asks for."""
        for field in card._text_fields:
            for text in texts_in(vars(card).get(field)):
                for bound, numbers in effects_of(type(self)).calls(text, card.name):
                    bound.call(self, card, numbers, given)

    def shuffle(self, zone: list[Card]) -> None:
        side, cards = next((each.side for each in self._zones() if each.cards is zone), None), zone[:]
        (self.chance if side is None else self.shuffles[side]).shuffle(cards)
        zone[:] = cards
        for card in cards if self._has_shown_cards else ():
            card._shown_to = frozenset()

    def credit(self, card: Card, damage: Number) -> None:
        """For the damage that a report gives for each card."""
        if card._origin:
            self.dealt[self.player if card._side is None else card._side][card.name] += damage

    def hand_over(self, player: Player | None = None) -> None:
        """That player, or else the next, decides now, within the same turn. They become `me`."""
        self.player = self._side_after(self.player) if player is None else self.players.index(player)

    def end_turn(self) -> None:
        self.player = self._whose_turn
        if not self.outcome:
            self.finish_turn()
        self.player = self._whose_turn
        self._shared_cards.follow(self)
        if not self.outcome:
            self.pass_turn(self.most_turns)

    def lose(self, *losers: Player) -> None:
        """The others win; with none left it is a draw. Once a match is decided, it stays so."""
        if not self.outcome:
            self.decide([self.players.index(loser) for loser in losers], "{} loses.")

    def win(self, *winners: Player) -> None:
        """Several share the win. With nobody, all have lost."""
        sides = sorted({self.players.index(winner) for winner in winners})
        if len(sides) == 1 and len(self.players) == 2:
            self.lose(self.players[1 - sides[0]])
        elif not self.outcome:
            self._end_with_winners(sides)

    def eliminate(self, *players: Player) -> None:
        """They take no more turns. The last one left wins."""
        for side in map(self.players.index, players):
            if side not in self._sides_out and not self.outcome:
                self._sides_out |= {side}
                self.tell("{} is out.", self.players[side].name)
        rest = [side for side in range(len(self.players)) if side not in self._sides_out]
        if len(rest) <= 1 and self._sides_out and not self.outcome:
            self._end_with_winners(rest)

    def tie(self) -> None:
        if not self.outcome:
            self.end_in_draw("The match is drawn.")

    def _lay_out(self) -> None:
        self._layout = layout = ZoneMap(self.zones, self.shared_zones, self.sides[0], len(self.sides))
        self._whose_turn = self.first
        _refuse({*layout.stocks} & ({*dir(CardGame), *_BOOKKEEPING} - _GIVING_WAY))
        self.players = [self._seat(side) for side in range(len(self.sides))]
        vars(self).update({name: Pile() for name in layout.shared})
        for section in self.sides[0].shared:
            vars(self)[name := zone_of(section)] = self._cards_of_section(None, section)
            if layout.shared[name] == NOBODY:
                self.shuffle(vars(self)[name])
        for player in self.players if DRAW_PILE in layout.own else ():
            self.shuffle(player.draw_pile)
        self._shared_cards = SharedCards(self)
        before = {name: vars(self)[name] for name in _BOOKKEEPING - {"outcome"}}
        with enough_to_deal(self):
            self.set_up()
        _refuse({name for name, value in before.items() if vars(self)[name] is not value})
        layout.make_piles(self)
        self._shared_cards.follow(self)

    def _seat(self, index: int) -> Player:
        side, zones = self.sides[index], {name: Pile() for name in self._layout.own}
        for section in (MAIN, *side.sections):
            if section not in side.shared:
                zones[DRAW_PILE if section == MAIN else zone_of(section)] += self._cards_of_section(index, section)
        if MAIN in side.shared:
            return PlayerAtSharedDeck(side.name, **{**side.choices, **zones}, _game=self)
        return Player(side.name, **{**side.choices, **zones})

    def _cards_of_section(self, index: int | None, section: str) -> Pile:
        side, cards = self.sides[index or 0], Pile()
        for piece in side.section(section):
            self._cards_made += 1
            cards.append(card := card_of(piece, side.field_names, self._cards_made))
            card._origin, card._side, card._is_unclaimed = (index, section), index, index is None
        return cards

    def _zones(self) -> Iterator[Zone]:
        return self._layout.zones(self, self.player)

    def begin_turn(self) -> None:
        self._whose_turn = self.player if self.turns else self.first
        super().begin_turn()
        self.tell("Turn {}: {}.", self.turns, self.me.name)
        self.start_turn()
        self._take_stock()

    def _take_stock(self) -> None:
        """Whenever the game's own code has run."""
        self._shared_cards.follow(self)
        self._count([card for card in self._layout.cards_in_play(self) if not card._is_counted])
        if self.player in self._sides_out and not self.outcome:
            self.player = self._whose_turn
            if self.player in self._sides_out:
                self.end_turn()

    def _offered(self) -> dict[Action, Offer]:
        if self.outcome:
            return {}
        if self._offers is None:
            self._offers = read_offers(self, self.moves(), self._words()) or read_offers(self, [self.end_turn], {})
        return self._offers

    def _words(self) -> dict[Any, Any]:
        """What a person types for each card and player: a card goes by its number on the board."""
        words: dict[Any, Any] = dict(zip(joined(self._layout.lists(self, self.player)), count(1)))
        for side, player in enumerate(self.players):
            words[player] = "me" if side == self.player else "foe" if len(self.players) == 2 else f"player-{side + 1}"
        return words

    def legal_actions(self) -> list[Action]:
        return list(self._offered())

    def refusal(self, action: Action) -> str | None:
        if action in self._offered():
            return None
        verbs = listed(dict.fromkeys(f"`{each[0]}`" for each in self._offered()), "or")
        return f"That is not one of your moves, which start with {verbs}."

    def describe(self, action: Action) -> str:
        places = [
            (card, zone.is_seen_by(self.player) or self.player in card._shown_to)
            for zone in self._zones()
            for card in zone.cards
        ]
        names = {
            card: f"{card.name if is_seen else 'a hidden card'} [{number}]"
            for number, (card, is_seen) in enumerate(places, 1)
        }
        words = self._offered()[action].in_words(lambda card: names.get(card, card.name))
        return words[0].upper() + words[1:]

    def perform(self, action: Action) -> None:
        offer, side, mover, place = self._offered()[action], self.player, self.me, len(self.story)
        from_hand = [card for card in offer.things[:1] if card in mover.hand]
        for card in from_hand:
            card._is_counted = False
        seen = self._layout.open_cards(self)
        sources = self._hidden_sources(offer) if self._has_shown_cards else ()
        self._shared_cards.count_choice(self, offer)
        offer.method(self, *offer.things)
        self._offers = None
        self._count([card for card in from_hand if card not in mover.hand and not card._is_counted])
        self._take_stock()
        self._layout.make_piles(self)
        if action != ("end",):
            # A card is named only if everybody saw it, before the move or after.
            seen += self._layout.open_cards(self)
            words = offer.in_words(lambda card: card.name if card in seen else "a card")
            self.story.insert(place, ("{}: {}.", (mover.name, words)))
            for card, zone, cards in sources:
                if card not in zone:
                    lose_track(card, cards, side, card in seen)

    def _hidden_sources(self, offer: Offer) -> list[tuple[Card, list[Card], list[Card]]]:
        """Each card that a move picks from among hidden ones, with its zone, and what that holds before the move."""
        hidden = [zone.cards for zone in self._zones() if zone.seen_by != EVERYONE and len(zone.cards) > 1]
        return [(card, zone, zone[:]) for card in offer.cards() for zone in hidden if card in zone]

    def _count(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if card._side is not None:
                card._is_counted = True
                self.played[card._side][card.name] += 1

    def view(self, player: int) -> list[BoardLine]:
        shared = {name: value for name, value in values_of(self).items() if name not in _BOOKKEEPING | _FOR_THE_AUTHOR}
        return board(self.players, shared, list(self._layout.zones(self, player)), player, self.in_sight)

    def copy_state(self, original: Self) -> None:
        self._offers = None
        super().copy_state(original)

    def deal_again(self, player: int, chance: random.Random) -> None:
        self._offers = None
        hidden = [zone for zone in self._layout.zones(self, player) if not zone.is_seen_by(player)]
        deal_into(hidden, player, self.could_be_in, self.in_sight, chance)
        self._shared_cards.start_again(self)
