"""The best reply to a deck, and the deck to which the best reply is weakest."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from deckwright.builder.contest.climb import Climber, identity
from deckwright.model.deck import Deck

# Rounds of the search for the strongest deck. Each has two climbs, of this share of `evaluations`.
_ROUNDS, _SHARE_OF_A_CLIMB = 6, 0.4
_AS_GOOD_AS_EVEN = 0.505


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


def best_reply(rival: Deck, starts: Sequence[Deck], contest: Contest, climber: Climber) -> Deck:
    return climber.climb(starts, lambda deck, bar: contest.duel(deck, rival, bar), contest.evaluations)


def strongest(starts: Sequence[Deck], contest: Contest, climber: Climber) -> tuple[Deck, Deck]:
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
        self.decks += [] if identity(deck) in map(identity, self.decks) else [deck]

    def entrants(self, others: Sequence[Deck]) -> list[Deck]:
        """The decks that have lately done best come first."""
        return list({identity(deck): deck for deck in [*self.decks[::-1], *others]}.values())

    def result(self, deck: Deck, rival: Deck, bar: float) -> float:
        one, other = identity(deck), identity(rival)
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
