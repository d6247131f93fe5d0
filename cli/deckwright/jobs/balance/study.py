"""Measures the cards, their kinds and going first, and then looks for fair costs."""

import statistics
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from deckwright.analysis.balance.effects import Claim, Effect, typical, verdicts
from deckwright.analysis.balance.kinds import kinds_of_card
from deckwright.analysis.balance.results import (
    BalanceReport,
    CardEffect,
    CostCheck,
    FieldEffect,
    GoingFirst,
    Suggestion,
    in_points,
)
from deckwright.checks.scope import Scope
from deckwright.jobs.balance.pool import Pool
from deckwright.jobs.balance.repricing import suggest_costs
from deckwright.jobs.balance.trial import Laboratory, Trial
from deckwright.model.deck import Card
from deckwright.model.finding import CardsError
from deckwright.model.options import option

# An effect matters if a whole deck of such cards would gain this much, or if it is so much by itself.
_MATTERS_TO_A_DECK, _MATTERS = 0.1, 0.02


def study(laboratory: Laboratory, games: int, seed: int) -> tuple[BalanceReport, list[Card]]:
    """The report, and the card of each of its lines."""
    pool = laboratory.pool
    trial = _measure(laboratory, games, seed)
    effects = trial.effects
    unknown = {card: reason for card in pool.costs if (reason := _why_unknown(card, pool, trial))}
    judged = {card: effect for card, effect in effects.items() if card not in unknown}
    least = min(_MATTERS, _MATTERS_TO_A_DECK / trial.sizes.mean())
    middle = typical(list(judged.values()))
    rulings = dict(zip(judged, verdicts([Claim(effect, middle, least) for effect in judged.values()]), strict=True))
    suggestions, search_games = suggest_costs(laboratory, trial, rulings, least, seed)
    suggestions |= {card: Suggestion(None, reason) for card, reason in unknown.items()}
    cards = sorted(pool.costs, key=lambda card: -effects[card].value if card in effects else 2)
    first = trial.matches.going_first()
    report = BalanceReport(
        cards=[_line(card, pool, effects.get(card), rulings.get(card), suggestions.get(card)) for card in cards],
        fields=_field_effects(pool, trial, least),
        first_player_win_rate=float((trial.matches.starter_score == 1).mean()),
        going_first=GoingFirst(first.value, first.interval, verdicts([Claim(first, Effect(0, 0), _MATTERS)])[0]),
        games=games,
        search_games=search_games,
        seed=seed,
        findings=pool.findings,
        notes=pool.notes + _remarks(trial, judged),
    )
    return report, cards


def _measure(laboratory: Laboratory, games: int, seed: int) -> Trial:
    """Blank cards would lower the average, so they are left out unless no deck can do without them."""
    cards, blank = list(laboratory.pool.costs), laboratory.pool.only_text
    try:
        return laboratory.run([card for card in cards if card not in blank] or cards, games, str(seed), "Playing")
    except CardsError:
        if not blank:
            raise
        return laboratory.run(cards, games, str(seed), "Playing")


def _why_unknown(card: Card, pool: Pool, trial: Trial) -> str | None:
    if card in pool.only_text:
        return "It has only free text, which does nothing in a match."
    if card in trial.sample.barred:
        return "It is in no legal deck."
    copies = trial.main[:, trial.cards.index(card)]
    if card not in trial.effects:
        if len(copies) > 20 and copies.min() == copies.max() > 0:
            return "Every deck has as many copies of it."
        return "Too few decks differ in it."
    # An engine that says of no card that it was played says nothing by that.
    return "The bots never play it." if trial.played and copies.any() and card.name not in trial.played else None


def _line(card: Card, pool: Pool, effect: Effect | None, verdict: str | None, advised: Suggestion | None) -> CardEffect:
    value, interval = (effect.value, effect.interval) if effect else (None, None)
    line = CardEffect(card.name, card.id, pool.costs[card], value, interval, verdict or "unknown")
    if advised and advised.checked and advised.checked_cost is not None:
        line = replace(line, check=CostCheck(advised.checked_cost, advised.checked.value, advised.checked.interval))
    return replace(line, suggested_cost=advised.cost, advice=advised.advice) if advised else line


def _field_effects(pool: Pool, trial: Trial, least: float) -> list[FieldEffect]:
    """A choice outranks a card field of its name."""
    by_field: dict[str, list[tuple[Any, Effect | None]]] = {
        name: [
            (value, trial.experiment.of_copies(trial.main[:, columns].sum(axis=1), trial.sizes))
            for value, columns in values
        ]
        for name, values in kinds_of_card(trial.cards, Scope(trial.sample.draws[0].mould.base)).items()
    }
    chosen = {name: values for name, values in pool.choices.items() if len(values) > 1}
    for name, values in chosen.items():
        by_field[name] = [
            (value, trial.experiment.of_trait(trial.choices[name] == at)) for at, value in enumerate(values)
        ]
    rows = [
        (name, value, effect)
        for name, values in by_field.items()
        for effect, value in sorted(((e, v) for v, e in values if e), key=lambda each: -each[0].value)
    ]
    middles = {name: typical([effect for _, effect in values if effect]) for name, values in by_field.items()}
    rulings = verdicts(
        [Claim(effect, middles[name], _MATTERS if name in chosen else least) for name, _, effect in rows]
    )
    return [
        FieldEffect(name, value, effect.value, effect.interval, ruling, name in chosen)
        for (name, value, effect), ruling in zip(rows, rulings, strict=True)
    ]


def _remarks(trial: Trial, judged: Mapping[Card, Effect]) -> list[str]:
    remarks = []
    if not judged:
        remarks.append(
            f"No card could be judged. That takes more cards than one deck holds, and enough {option('games')}."
        )
    elif (reach := statistics.median(3 * effect.error for effect in judged.values())) > 2 * _MATTERS:
        size = in_points(reach).lstrip("+")
        remarks.append(
            f"An effect under about {size} points can pass for fair here. More {option('games')} would find it."
        )
    if (drawn := (trial.matches.score == 0.5).mean()) > 0.25:
        remarks.append(f"{drawn:.0%} of the matches are drawn, which hides the cards' effects. A draw is half a win.")
    return remarks
