"""Says how far a fit can be believed and, where there is none, what would help."""

from collections import Counter
from collections.abc import Iterator, Sequence

from deckwright.analysis.columns import Column
from deckwright.checks.costs import CardCost
from deckwright.checks.fit_report import Fit
from deckwright.model.names import counted, listed
from deckwright.model.options import option
from deckwright.model.values import is_number, show

FEWEST_TO_FIT = 10


def summary(fit: Fit, cards: Sequence[CardCost], judged: int) -> str:
    """How many cards were judged, how well, and why the others were not."""
    if not judged:
        reason = "the formula is only a rough guide" if fit.terms else f"there is no formula for {fit.target}"
        sentences = [f"Judged 0 of {counted(len(cards), 'card')}: {reason}."]
    else:
        accused = sum(card.is_accused for card in cards)
        wrong = f"{accused:,} look wrong" if accused > 1 else f"{accused or 'none'} looks wrong"
        share = "all" if judged == len(cards) else f"{'only ' if 2 * judged < len(cards) else ''}{judged:,} of"
        sentences = [f"Judged {share} {counted(len(cards), 'card')}, and {wrong}."]
    if fit.terms and fit.error is not None and fit.baseline_error:
        sentences.append(
            f"On cards left out of the fit, the formula is off by {fit.error:.2f} on average;"
            f" guessing the median is off by {fit.baseline_error:.2f}."
        )
    reasons = Counter(_why_not_judged(card, fit.target) for card in cards if card.verdict in (None, "unknown"))
    if fit.terms and (parts := [f"{count:,} {reason}" for reason, count in reasons.most_common() if reason]):
        sentences.append(f"Not judged: {listed(parts)}.")
    unpriced = [card for card in cards if card.unpriced and card.gap is not None]
    if judged and (near := sum(not card.is_far_off for card in unpriced)):
        sentences.append(
            f"Of those that it cannot price, {near:,} {'is' if near == 1 else 'are'} near the estimate anyway."
        )
    if fit.budgets:
        breaches = sum(len(budget.breaches) for budget in fit.budgets)
        broken = f"{breaches:,} cards break" if breaches > 1 else f"{breaches or 'no'} card breaks"
        sentences.append(f"Found {counted(len(fit.budgets), 'budget')}, which {broken}.")
    return " ".join(sentences)


def _why_not_judged(card: CardCost, target: str) -> str:
    if not is_number(card.actual):
        is_paid = target == "cost" and is_number(card.cost)
        return "with a resource of unknown worth" if is_paid else f"with no number for {target}"
    if card.estimate is None:
        return "in a group with no formula"
    return "with something that the formula cannot price" if card.unpriced else ""


def advice_for(target: str, columns: Sequence[Column], costed: Sequence[int], is_grouped: bool) -> Iterator[str]:
    """`costed` has the rows of the cards that have a number for the target."""
    numbers = [column.name for column in columns if column.kind == "number"]
    if not costed:
        if numbers:
            yield f"To explain another number, name it with {option('target')}: {listed(numbers, 'or', most=8)}."
        if target == "cost":
            yield "If several columns together are the cost, list them under `resources` in the ruleset."
        return
    columns = [column for each in columns if (column := each.among(costed)).filled]
    if not columns:
        yield f"The cards have nothing to compare but their {target}. Add columns for their stats, or their text."
        return
    if len(costed) >= FEWEST_TO_FIT:
        yield f"Tried: {listed((column.heading for column in columns), most=12)}."
    for column in (column for column in columns if column.holds_abilities):
        if 2 * (different := len(set(map(show, column.filled)))) > len(costed) >= FEWEST_TO_FIT:
            yield (
                f"A price is learnt from what three cards share, and {column.heading} has {different:,} wordings."
                " A column of numbers or keywords for what the cards do would help."
            )
            break
    for column in (column for column in columns if column.tells_kinds_apart and not is_grouped):
        if sum(count >= FEWEST_TO_FIT for count in Counter(map(show, column.filled)).values()) > 1:
            yield f"If each {column.heading} is priced in its own way, try {option('by', column.name)}."
    yield f"To price one card by comparison, use {option('like')}."
    yield f"To start from prices that you are sure of, write them under `estimate` and add {option('keep', True)}."
