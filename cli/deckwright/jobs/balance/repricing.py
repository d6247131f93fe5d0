"""Tries other costs for the strong and the weak cards, all at once, since their fair costs depend on one another."""

import statistics
from collections.abc import Mapping

from deckwright.analysis.balance.cost_search import CostSearch
from deckwright.analysis.balance.effects import Effect
from deckwright.analysis.balance.prices import Prices
from deckwright.analysis.balance.results import Suggestion
from deckwright.jobs.balance.trial import Laboratory, Trial
from deckwright.model.deck import Card
from deckwright.model.finding import CardsError

# Each has a third of the matches that measured the cards, and the check has as many as those.
_ROUNDS = 3


def suggest_costs(
    laboratory: Laboratory, trial: Trial, verdicts: Mapping[Card, str], least: float, seed: int
) -> tuple[dict[Card, Suggestion], int]:
    """For each strong or weak card, and the number of matches that it took."""
    costs, games = laboratory.pool.costs, len(trial.matches.score)
    prices = Prices(trial.sample.draws[0].mould.base, costs)
    ladders = {card: prices.ladder(card) for card, verdict in verdicts.items() if verdict != "fair"}
    suggestions = {
        card: Suggestion(None, "It has no plain number for a cost.") for card in ladders if not ladders[card]
    }
    excesses, searches = _excesses(trial, verdicts), {}
    for card, ladder in ladders.items():
        if ladder:
            own = [rung.card for rung in ladder].index(card)
            search = CostSearch([rung.cost for rung in ladder], own, excesses[card], verdicts[card] == "strong")
            if search.can_move:
                searches[card] = search
            else:
                suggestions[card] = search.at_its_limit()
    cards, played = [card for card in trial.cards if card not in trial.sample.barred], 0
    for number in range(1, _ROUNDS + 2) if searches else ():
        is_check = number > _ROUNDS
        rungs = {card: search.next_rung(is_check) for card, search in searches.items()}
        versions = {card: ladders[card][rung].card for card, rung in rungs.items()}
        count = games if is_check else -(-games // _ROUNDS)
        activity = "Checking the new costs" if is_check else f"Trying other costs ({number} of {_ROUNDS})"
        try:
            again = laboratory.run(cards, count, f"{seed}/{number}", activity, versions, prices.deck.ruleset)
            excesses, played = _excesses(again, verdicts), played + count
        except CardsError:
            # At these costs no deck is legal.
            excesses = {}
        for card, search in searches.items():
            if is_check:
                suggestions[card] = search.conclude(rungs[card], excesses.get(card), least)
            else:
                search.record(rungs[card], excesses.get(card))
    return suggestions, played


def _excesses(trial: Trial, verdicts: Mapping[Card, str]) -> dict[Card, Effect]:
    """Each effect less the mean of the fair cards', which stay as they are and so make the yardstick."""
    effects = trial.effects
    fair = [effect for card, effect in effects.items() if verdicts.get(card) == "fair"]
    level = statistics.fmean(effect.value for effect in fair) if fair else 0
    doubt = sum(effect.error**2 for effect in fair) / len(fair) ** 2 if fair else 0
    return {card: Effect(value - level, (error**2 + doubt) ** 0.5) for card, (value, error) in effects.items()}
