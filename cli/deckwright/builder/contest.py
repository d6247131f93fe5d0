"""Searches for decks that win: it changes legal decks at random, and goes by the results that it is handed."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from deckwright.builder.collection import OwnedCards
from deckwright.builder.constraints import binding_choices
from deckwright.builder.search import Deadline
from deckwright.builder.supply import copies_by_section, deck_from
from deckwright.builder.variety import varied
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN
from deckwright.model.values import Number, is_number, show

# A similar card is the likest of so many.
_CARDS_COMPARED = 12

_TRIES_FOR_A_LEGAL_CHANGE = 60
# In a small pool, all the decks near the best are soon tried.
_MISSES_TO_GIVE_UP = 5
_BOLDNESS, _LEADERS = (0.9, 0, 0.1), 4
_CHANGES_OF_CHOICE = 0.15
_ROUNDING = 1e-12

# Given a deck and the score to beat. Of a deck that plainly does not, any lower number will do.
Score = Callable[[Deck, float], float]

# Rounds of the search for the strongest deck. Each has two climbs, of this share of `evaluations`.
_ROUNDS, _SHARE_OF_A_CLIMB = 6, 0.4
_AS_GOOD_AS_EVEN = 0.505

_OTHER_STARTS = 5


class _Changes:
    """Random changes to a main section, small and large. They know nothing of the rules, but keep an eye on cost.

    `costs` has every card that a deck may hold, and `cards` those that may be added.
    """

    def __init__(self, cards: Sequence[Card], costs: Mapping[Card, Number], generator: random.Random) -> None:
        self._cards, self._costs, self._generator = cards, costs, generator
        self._by_cost: dict[Number, list[Card]] = {}
        self._by_stats = {_key(_stats_of(card)): card for card in cards}
        for card in cards:
            self._by_cost.setdefault(costs[card], []).append(card)

    def of(self, spare: Counter[Card], boldness: float) -> Counter[Card]:
        """`boldness` is the chance of changing much at once, which gets further where the rules are loose."""
        if not spare:
            return Counter([self._generator.choice(self._cards)])
        if self._generator.random() < boldness:
            return self._generator.choice([self._flooded, self._lopsided])(spare)
        return self._generator.choice([self._recoloured, *[self._restacked, self._traded] * 2])(spare)

    def curve(self, counts: Counter[Card]) -> tuple[Number, ...]:
        return tuple(sorted(self._costs[card] for card in counts.elements()))

    def _recoloured(self, spare: Counter[Card]) -> Counter[Card]:
        """Every card takes on one word, such as a type, where the supply has such a twin of it."""
        model, counts = self._generator.choice(self._cards), Counter[Card]()
        words = [(name, value) for name, value in _stats_of(model).items() if isinstance(value, str)]
        word = dict([self._generator.choice(words)] if words else [])
        for card, count in spare.items():
            counts[self._by_stats.get(_key(_stats_of(card) | word), card) if word else card] += count
        return counts

    def _flooded(self, spare: Counter[Card]) -> Counter[Card]:
        """Many copies of one card, in place of some or all of the others."""
        copies = list(spare.elements())
        count = self._generator.choice([*[len(copies)] * 4, self._generator.randint(1, len(copies))])
        outgoing = self._generator.sample(copies, count)
        count += self._generator.choice([0, 0, 0, 1])
        mean_cost = sum(self._costs[card] for card in outgoing) // count
        sources = [self._cards, *[self._by_cost.get(mean_cost, self._cards)] * 3]
        return spare - Counter(outgoing) + Counter({self._generator.choice(self._generator.choice(sources)): count})

    def _lopsided(self, spare: Counter[Card]) -> Counter[Card]:
        """Copies of a cheap card, and one or two cards that spend all that those save."""
        generator, copies = self._generator, list(spare.elements())
        outgoing = generator.sample(copies, generator.choice([*[len(copies)] * 3, generator.randint(1, len(copies))]))
        budget, dear = sum(self._costs[card] for card in outgoing), generator.choice([1, 1, 2])
        cheaper = [cost for cost in self._by_cost if cost * len(outgoing) < budget] or list(self._by_cost)
        cheap = generator.choice(self._by_cost[generator.choice(cheaper)])
        count = max(0, len(outgoing) - dear)
        rest = self._by_cost.get((budget - count * self._costs[cheap]) // dear, self._cards)
        return spare - Counter(outgoing) + Counter({cheap: count}) + Counter({generator.choice(rest): dear})

    def _restacked(self, spare: Counter[Card]) -> Counter[Card]:
        """All copies of a card become another: a similar one, one that the deck plays, or any."""
        old = self._generator.choice(list(spare.elements()))
        similar = self._like(old, self._costs[old])
        new = self._generator.choice([similar, similar, *map(self._generator.choice, (list(spare), self._cards))])
        return spare - Counter({old: spare[old]}) + Counter({new: spare[old]})

    def _traded(self, spare: Counter[Card]) -> Counter[Card]:
        """A card or two out, and about as many in."""
        generator, copies = self._generator, list(spare.elements())
        outgoing = generator.sample(copies, min(len(copies), generator.choice([0, 1, 1, 1, 2, 2])))
        counts, budget = spare - Counter(outgoing), sum(self._costs[card] for card in outgoing)
        for left in range(len(outgoing) + generator.choice([-1, 0, 0, 0, 0, 1]), 0, -1):
            # The last card may spend what is left.
            model = generator.choice(outgoing or copies)
            similar = self._like(model, budget if left == 1 else self._costs[model] + generator.choice([-1, 0, 1]))
            card = generator.choice([similar, similar, similar, *map(generator.choice, (copies, self._cards))])
            counts[card] += 1
            budget -= self._costs[card]
        return counts

    def _like(self, model: Card, cost: Number) -> Card:
        """Another card, of that cost if there is any."""
        cards = self._by_cost.get(cost, self._cards)
        some = self._generator.sample(cards, min(len(cards), _CARDS_COMPARED, 1 + len(cards) // 3))
        return max(some, key=lambda card: -1 if card is model else _likeness(card, model))


def _stats_of(card: Card) -> dict[str, Any]:
    return {name: value for name, value in card.fields.items() if name not in BUILT_IN_FIELDS or name == "cost"}


def _key(stats: dict[str, Any]) -> str:
    return repr(sorted(stats.items()))


def _likeness(one: Card, other: Card) -> int:
    return sum(value == other.fields.get(name) for name, value in one.fields.items())


def _identity(deck: Deck) -> Hashable:
    return frozenset((+copies_by_section(deck)).items()), show(deck.choices)


@dataclass
class Climber:
    """Changes the main section and the `open_choices`. It adds only `cards`, and takes out none of `kept`."""

    kept: Deck
    cards: Sequence[Card]
    open_choices: Mapping[str, Sequence[Any]]
    owned: OwnedCards | None
    generator: random.Random
    deadline: Deadline
    was_cut_short: bool = False
    _is_allowed: dict[Hashable, bool] = field(default_factory=dict)

    def allows(self, deck: Deck) -> bool:
        if copies_by_section(self.kept) - copies_by_section(deck) or (self.owned and self.owned.lacking(deck)):
            return False
        return judge(Scope(deck)).legal

    def climb(self, starts: Sequence[Deck], score: Score, evaluations: int, share_of_time: float = 1) -> Deck:
        """For at most that share of the time that is left.

        A third of the evaluations go on bold changes, a third on refining the few best kinds of deck, since a rough
        deck of a better kind loses to a polished one of a worse, and the rest on the best of those.
        """
        seconds, changes = self.deadline.seconds_left(), self._changes(starts)
        leaders, tried, misses = _Leaders(score, changes), set(map(_identity, starts)), 0

        def time_used() -> float:
            return (seconds - self.deadline.seconds_left()) / (seconds * share_of_time) if seconds > 0 else 1

        for deck in starts:
            leaders.enter(deck)
            if time_used() >= 1:
                self.was_cut_short = True
                return leaders.decks[0]
        for done in range(evaluations if self.cards else 0):
            # Short of time, it hurries on to the next stage.
            stage = max(3 * done // evaluations, int(3 * time_used()))
            self.was_cut_short |= stage > 3 * done // evaluations
            if stage > 2:
                break
            self.deadline.progress("Trying decks", "", done, evaluations)
            parent = leaders.decks[done % len(leaders.decks) if stage == 1 else 0]
            attempts = (self._changed(parent, changes, _BOLDNESS[stage]) for _ in range(_TRIES_FOR_A_LEGAL_CHANGE))
            if changed := next((each for each in attempts if self._is_worth_trying(each, tried)), None):
                leaders.enter(changed, only_as_best=stage == 2)
            elif stage == 2 and (misses := misses + 1) == _MISSES_TO_GIVE_UP:
                break
        return leaders.decks[0]

    def _is_worth_trying(self, deck: Deck, tried: set[Hashable]) -> bool:
        if (key := _identity(deck)) in tried:
            return False
        tried.add(key)
        if key not in self._is_allowed:
            self._is_allowed[key] = self.allows(deck)
        return self._is_allowed[key]

    def _changes(self, decks: Sequence[Deck]) -> _Changes:
        scope, held = Scope(decks[0]), [card for deck in decks for card in deck.copies()]
        costs = {card: scope.view(card).cost() for card in (*self.cards, *held)}
        return _Changes(
            self.cards, {card: cost if is_number(cost) else 0 for card, cost in costs.items()}, self.generator
        )

    def _changed(self, deck: Deck, changes: _Changes, boldness: float) -> Deck:
        if self.open_choices and self.generator.random() < _CHANGES_OF_CHOICE:
            name = self.generator.choice(list(self.open_choices))
            return replace(deck, choices=deck.choices | {name: self.generator.choice(self.open_choices[name])})
        required = _main_section(self.kept)
        counts = required + changes.of(_main_section(deck) - required, boldness)
        others = [entry for entry in deck.entries if entry.section != MAIN]
        return replace(deck, entries=[*(Entry(card, count, MAIN, card.at) for card, count in counts.items()), *others])


class _Leaders:
    """The best deck of each of the few best kinds, best first. A deck's kind is its costs and its choices."""

    def __init__(self, score: Score, changes: _Changes) -> None:
        self._score, self._changes = score, changes
        self._by_kind: dict[Hashable, tuple[float, Deck]] = {}

    @property
    def decks(self) -> list[Deck]:
        return [deck for _, deck in self._by_kind.values()]

    def enter(self, deck: Deck, only_as_best: bool = False) -> None:
        kind = self._changes.curve(_main_section(deck)), show(deck.choices)
        scores = [score for score, _ in self._by_kind.values()]
        last = scores[-1] if len(scores) == _LEADERS else -1
        bar = scores[0] if only_as_best else self._by_kind[kind][0] if kind in self._by_kind else last
        if (score := self._score(deck, bar)) > bar + _ROUNDING:
            self._by_kind[kind] = score, deck
            self._by_kind = dict(sorted(self._by_kind.items(), key=lambda item: -item[1][0])[:_LEADERS])


def _main_section(deck: Deck) -> Counter[Card]:
    return Counter(
        {card: count for (card, section), count in copies_by_section(deck).items() if count and section == MAIN}
    )


@dataclass(frozen=True)
class Contest:
    """With no `rival`, the aim is the deck that is hardest to beat."""

    # The first deck's chance against the second, and the chance to beat, as for a `Score`.
    duel: Callable[[Deck, Deck, float], float]
    # How many decks a search for one reply may try.
    evaluations: int
    rival: Deck | None = None
    # Decks to start from, if the wishes allow them.
    examples: Sequence[Deck] = ()
    # What a champion is charged for each different card, where duels between simple decks are much quicker.
    charge_for_variety: float = 0


def _best_reply(rival: Deck, starts: Sequence[Deck], contest: Contest, climber: Climber) -> Deck:
    return climber.climb(starts, lambda deck, bar: contest.duel(deck, rival, bar), contest.evaluations)


def _strongest(starts: Sequence[Deck], contest: Contest, climber: Climber) -> tuple[Deck, Deck]:
    """The deck and its best reply. Each round fits a champion to all decks so far, and then adds a reply to it."""
    league, champions = _League(starts[-1:], contest), []
    evaluations = round(contest.evaluations * _SHARE_OF_A_CLIMB)

    def merit(deck: Deck, bar: float) -> float:
        charge = contest.charge_for_variety * len(deck.entries)
        return league.worst_result(deck, bar + charge) - charge

    for _ in range(_ROUNDS):
        seconds = climber.deadline.seconds_left()
        champion = climber.climb(league.entrants(starts), merit, evaluations, 1 / 2)
        league.add(champion)
        champions.append(champion)
        # A champion that stands up to a short search gets a full one, and if it stands up to that, it will do.
        for count in (evaluations, contest.evaluations):
            reply = climber.climb(league.entrants(starts), league.against(champion), count)
            league.add(reply)
            if is_beaten := league.result(reply, champion, -1) > _AS_GOOD_AS_EVEN:
                break
        if not is_beaten:
            break
        # A champion would be flattered by a hurried search for its reply, so no round starts with too little time.
        if climber.deadline.seconds_left() < seconds / 3:
            climber.was_cut_short = True
            break
    # Only a champion has had a reply sought, so another deck's record would flatter it.
    best = max(reversed(champions), key=lambda deck: league.worst_result(deck, -1))
    return best, max(league.decks, key=lambda deck: league.result(deck, best, -1))


class _League:
    def __init__(self, decks: Sequence[Deck], contest: Contest) -> None:
        self.decks, self._duel = list(decks), contest.duel
        self._results: dict[tuple[Hashable, Hashable], float] = {}

    def add(self, deck: Deck) -> None:
        self.decks += [] if _identity(deck) in map(_identity, self.decks) else [deck]

    def entrants(self, others: Sequence[Deck]) -> list[Deck]:
        """The decks that have lately done best come first."""
        return list({_identity(deck): deck for deck in [*self.decks[::-1], *others]}.values())

    def result(self, deck: Deck, rival: Deck, bar: float) -> float:
        one, other = _identity(deck), _identity(rival)
        if one == other:
            return 0.5
        if (one, other) in self._results:
            return self._results[one, other]
        # One that falls short of the bar may be only a rough figure.
        if (result := self._duel(deck, rival, bar)) > bar:
            self._results[one, other], self._results[other, one] = result, 1 - result
        return result

    def against(self, rival: Deck) -> Callable[[Deck, float], float]:
        return lambda deck, bar: self.result(deck, rival, bar)

    def worst_result(self, deck: Deck, bar: float) -> float:
        """A deck that stops one candidate goes last, and so is met first by the next: most fall at once."""
        worst = 1.0
        for rival in self.decks[::-1]:
            if (worst := min(worst, self.result(deck, rival, bar))) <= bar:
                self.decks.append(self.decks.pop(self.decks.index(rival)))
                break
        return worst


class Winner(NamedTuple):
    deck: Deck
    # To the strongest deck.
    reply: Deck | None
    # The rival's own list, if the wishes allow it.
    copy: Deck | None


def winner(start: Deck, contest: Contest, climber: Climber, strangers: Collection[Card]) -> Winner:
    """`strangers` are cards from outside the supply that a copy of another deck may keep."""
    starts = [start, *_other_starts(climber)]
    examples = [copy for deck in contest.examples if (copy := _copied(deck, climber, strangers))]
    if not contest.rival:
        return Winner(*_strongest([*starts, *examples], contest, climber), None)
    copy = _copied(contest.rival, climber, strangers)
    # The copy goes first, so that another deck has to be better to take its place.
    return Winner(_best_reply(contest.rival, [*filter(None, [copy]), *starts, *examples], contest, climber), None, copy)


def _other_starts(climber: Climber) -> list[Deck]:
    """A varied deck for other values of each choice that the rules read, since no small change leads to those."""
    kept, generator, starts = climber.kept, climber.generator, []
    names = [name for name in binding_choices(kept.ruleset) if name in climber.open_choices]
    others = [{name: value} for name in names for value in climber.open_choices[name] if value != kept.choices[name]]
    for choice in generator.sample(others, min(len(others), _OTHER_STARTS)):
        base = replace(kept, choices=kept.choices | choice)
        search, solution = varied(base, list(climber.cards), generator, climber.deadline, climber.owned)
        starts += [deck_from(base, search.quotas, solution.values)] if solution.values else []
    return list(filter(climber.allows, starts))


def _copied(deck: Deck, climber: Climber, strangers: Collection[Card]) -> Deck | None:
    """The same list in the climber's own cards, if that is a deck that it may build."""
    kept, entries = climber.kept, []
    for entry in deck.entries:
        card, stats = entry.card, _stats_of(entry.card)
        same = [other for other in (*kept.copies(), *climber.cards) if _stats_of(other) == stats]
        own = next((other for other in same if other.name == card.name), None)
        if not (own := own or (card if card in strangers else next(iter(same), None))):
            return None
        entries += [replace(entry, card=own)] if entry.count else []
    choices = kept.choices | {name: value for name, value in deck.choices.items() if name in climber.open_choices}
    return copy if climber.allows(copy := replace(kept, entries=entries, choices=choices)) else None
