"""Runs the experiment that suits the game, judges what it measured, and then looks for fair costs."""

import statistics
from collections.abc import Mapping, Sequence

from deckwright.analysis.balance_report import (
    BalanceReport,
    CardEffect,
    Effect,
    FieldEffect,
    GoingFirst,
    SeatEffect,
)
from deckwright.analysis.effects import Claim, Matches, typical, verdicts
from deckwright.analysis.fair_costs import CostSearch, Prices, Suggestion
from deckwright.jobs.balance.random_decks import RandomDecksExperiment
from deckwright.jobs.balance.shared_cards import SharedCardsExperiment
from deckwright.jobs.balance.trial import CardsUnderTest, KindEffect, Repricing, Runner, Trial
from deckwright.model.deck import Card
from deckwright.model.finding import CardsError
from deckwright.model.names import counted, quote
from deckwright.model.options import option
from deckwright.model.progress import Terminated

# An effect matters if a whole deck of such cards would gain this much, or if it is so much by itself.
_MATTERS_TO_A_DECK, _MATTERS = 0.1, 0.02
# To be called fair, an interval reaches no further than this either way: for a whole deck, and for a card of many.
_REACH_FOR_A_DECK, _REACH_FOR_A_CARD = 0.1, 0.04
# Each round of the search for costs has a third of the matches that measured the cards, and the check as many.
_ROUNDS = 3


def study(tested: CardsUnderTest, runner: Runner, games: int, seed: int) -> tuple[BalanceReport, list[Card]]:
    """The report, and the card of each of its lines."""
    is_shared = bool(tested.files[0].ruleset.shared_sections)
    experiment = SharedCardsExperiment(tested, runner, seed) if is_shared else RandomDecksExperiment(tested, runner)
    trial = experiment.run(games, str(seed), "Playing")
    effects, unknown = trial.effects, trial.unknown | _with_idle_text(tested)
    judged = {card: effect for card, effect in effects.items() if card not in unknown}
    least = min(_MATTERS, _MATTERS_TO_A_DECK / trial.size)
    reach = min(_REACH_FOR_A_DECK, max(_REACH_FOR_A_CARD, 2.5 * _REACH_FOR_A_DECK / trial.size))
    middle = typical(list(judged.values()))
    rulings = dict(zip(judged, verdicts([Claim(effect, middle, least) for effect in judged.values()]), strict=True))
    suggestions, search_games = _suggest_costs(experiment, runner, tested, trial, rulings, least, seed)
    unsettled = [card for card, effect in judged.items() if _settled(rulings[card], effect, reach) == "unknown"]
    unknown |= dict.fromkeys(unsettled, "It needs more matches.")
    suggestions |= {card: Suggestion(None, reason) for card, reason in unknown.items()}
    rulings |= dict.fromkeys(unknown, "unknown")
    cards = sorted(tested.costs, key=lambda card: -effects[card].value if card in effects else 2)
    seats, matches = _seat_effects(trial.matches), trial.matches
    first = matches.by_seat(matches.scores if matches.is_cooperative else matches.shares)[:, 0]
    report = BalanceReport(
        cards=[_line(card, tested, effects.get(card), rulings[card], suggestions.get(card)) for card in cards],
        fields=_field_effects(trial.kinds, least, reach),
        first_player_win_rate=float(first.mean()),
        going_first=GoingFirst(seats[0].effect, seats[0].interval, seats[0].verdict) if seats else None,
        games=len(first),
        search_games=search_games,
        seed=seed,
        findings=tested.findings,
        notes=tested.notes + trial.notes + _remarks(trial, runner, len(unsettled)),
        seats=seats,
        methods=trial.methods,
    )
    return report, cards


def _with_idle_text(tested: CardsUnderTest) -> dict[Card, str]:
    reasons = {card: f"The engine does not act on {quote(clauses[0])}." for card, clauses in tested.unhandled.items()}
    return reasons | dict.fromkeys(tested.only_text, "It has only free text, which does nothing in a match.")


def _settled(verdict: str, effect: Effect, reach: float) -> str:
    return "unknown" if verdict == "fair" and effect.reach > reach else verdict


def _line(
    card: Card, tested: CardsUnderTest, effect: Effect | None, verdict: str, advised: Suggestion | None
) -> CardEffect:
    value, interval = (effect.value, effect.interval) if effect else (None, None)
    return CardEffect(card.name, card.id, tested.costs[card], value, interval, verdict, *advised or ())


def _field_effects(kinds: Sequence[KindEffect], least: float, reach: float) -> list[FieldEffect]:
    fields = list(dict.fromkeys(kind.field for kind in kinds))
    kinds = sorted(kinds, key=lambda kind: (fields.index(kind.field), -kind.effect.value))
    middles = {name: typical([kind.effect for kind in kinds if kind.field == name]) for name in fields}
    rulings = verdicts(
        [Claim(each.effect, middles[each.field], _MATTERS if each.is_choice else least) for each in kinds]
    )
    return [
        FieldEffect(
            name,
            value,
            effect.value,
            effect.interval,
            _settled(ruling, effect, _REACH_FOR_A_DECK if is_choice else reach),
            is_choice,
        )
        for (name, value, effect, is_choice), ruling in zip(kinds, rulings, strict=True)
    ]


def _seat_effects(matches: Matches) -> list[SeatEffect]:
    if matches.is_cooperative:
        return []
    effects, rates = matches.advantages(), matches.by_seat(matches.shares).mean(axis=0).tolist()
    claims = [Claim(effect, Effect(0, 0), _MATTERS) for effect in effects]
    # Two seats make one claim.
    rulings = [verdicts([claim])[0] for claim in claims] if len(claims) == 2 else verdicts(claims)
    return [
        SeatEffect(seat, rate, effect.value, effect.interval, _settled(ruling, effect, _REACH_FOR_A_DECK / 2))
        for seat, (rate, effect, ruling) in enumerate(zip(rates, effects, rulings, strict=True), 1)
    ]


def _remarks(trial: Trial, runner: Runner, unsettled: int) -> list[str]:
    remarks, matches = [], trial.matches
    if runner.interruption:
        remarks.append("The run was stopped. This is what had been measured by then.")
    if unsettled:
        remarks.append(
            f"More {option('games')} would settle {counted(unsettled, 'card')}: four times as many halve the intervals."
        )
    if not trial.effects and not trial.notes and trial.methods == ["decks"]:
        remarks.append(
            f"No card could be judged. That takes more cards than one deck holds, and enough {option('games')}."
        )
    if matches.is_cooperative:
        remarks.append(f"The bots win {matches.scores.mean():.0%} of the matches.")
    elif (drawn := matches.is_drawn.mean()) > 0.25:
        remarks.append(f"{drawn:.0%} of the matches are drawn, which hides the cards' effects. A draw is divided.")
    return remarks


def _suggest_costs(
    experiment: RandomDecksExperiment | SharedCardsExperiment,
    runner: Runner,
    tested: CardsUnderTest,
    trial: Trial,
    rulings: Mapping[Card, str],
    least: float,
    seed: int,
) -> tuple[dict[Card, Suggestion], int]:
    """For all strong and weak cards at once, since their fair costs depend on one another; and the matches played."""
    prices, games = Prices(trial.base, tested.costs), len(trial.matches.line_up)
    offers = {card: prices.versions(card) for card, verdict in rulings.items() if verdict != "fair"}
    suggestions = {card: Suggestion(None, "It has no plain number for a cost.") for card in offers if not offers[card]}
    excesses, searches, played = _excesses(trial, rulings), {}, 0
    for card, versions in offers.items():
        if versions:
            own = [version.card for version in versions].index(card)
            search = CostSearch([version.cost for version in versions], own, excesses[card], rulings[card] == "strong")
            if search.can_move:
                searches[card] = search
            else:
                suggestions[card] = search.at_its_limit()
    for number in range(1, _ROUNDS + 2) if searches and not runner.interruption else ():
        is_check = number > _ROUNDS
        places = {card: search.next_place(is_check) for card, search in searches.items()}
        repricing = Repricing({card: offers[card][place].card for card, place in places.items()}, prices.deck.ruleset)
        count = games if is_check else -(-games // _ROUNDS)
        activity = "Checking the new costs" if is_check else f"Trying other costs ({number} of {_ROUNDS})"
        try:
            excesses = _excesses(experiment.run(count, f"{seed}/{number}", activity, repricing), rulings)
            played += count
        except CardsError:
            # At these costs no deck is legal.
            excesses = {}
        except (KeyboardInterrupt, Terminated) as interruption:
            runner.interruption = interruption
        if runner.interruption:
            break
        for card, search in searches.items():
            if is_check:
                suggestions[card] = search.conclude(places[card], excesses.get(card), least)
            else:
                search.record(places[card], excesses.get(card))
    return suggestions, played


def _excesses(trial: Trial, rulings: Mapping[Card, str]) -> dict[Card, Effect]:
    """Each effect less the mean of the fair cards', which stay as they are and so make the yardstick."""
    fair = [effect for card, effect in trial.effects.items() if rulings.get(card) == "fair"]
    level = statistics.fmean(effect.value for effect in fair) if fair else 0
    doubt = sum(effect.error**2 for effect in fair) / len(fair) ** 2 if fair else 0
    return {card: Effect(value - level, (error**2 + doubt) ** 0.5) for card, (value, error) in trial.effects.items()}
