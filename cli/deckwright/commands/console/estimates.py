"""Shows a fitted formula, and the cards that it doubts."""

from collections.abc import Sequence

from deckwright.commands.console.text import safe, say, say_table, styled
from deckwright.jobs.cost import CardCost, CostReport, Fit, FitGroup, brief
from deckwright.model.names import counted, listed, quote

_MOST_LISTED = 15


def show_fit(report: CostReport, fit: Fit) -> None:
    for number, group in enumerate(fit.groups):
        if number:
            say()
        _show_group(fit, group)
    if not fit.terms:
        return
    accused = [card for card in report.cards if card.is_accused]
    _show_cards("To look at again, worst first:", accused, report)
    if not accused and any(card.verdict == "fair" for card in report.cards):
        say("\nNo card that the formula can price looks wrong.")
    unsure = [card for card in report.cards if card.is_far_off and card.unpriced]
    _show_cards("Far from the estimate, but perhaps for a reason that the formula cannot price:", unsure, report)
    uncosted = [card for card in report.cards if card.estimate is not None and card.gap is None]
    _show_cards(f"With no number for {fit.target}:", uncosted, report)
    if unjudged := sum(card.gap is not None and bool(card.unpriced) for card in report.cards):
        say(f"\nNot judged, for something that the formula cannot price: {counted(unjudged, 'card')}.")


def _show_group(fit: Fit, group: FitGroup) -> None:
    label, terms = f"{group.name}: " if group.name else "", fit.terms_of(group)
    if terms:
        is_exact = all(term.interval[0] == term.interval[1] for term in terms)
        heading = f"{label}{fit.target} is{'' if is_exact else ' about'}"
        say(f"{styled(heading, bold=True)}, going by {counted(group.cards, 'card')}:")
        rows = [[term.signed_weight(), term.meaning, term.interval_in_words(), f"{term.cards:,}"] for term in terms]
        say_table([["weight", "", "95% interval", "cards"], *rows], right=[0, 3], indent="  ")
    if group.caveat:
        say(safe(group.caveat if terms else label + group.caveat))
    if group.error is not None and group.baseline_error:
        errors = f"{group.error:.2f} on average; guessing the median is off by {group.baseline_error:.2f}"
        say(f"On cards left out of the fit, {'it' if terms else 'the best formula'} is off by {errors}.")


def _show_cards(heading: str, cards: Sequence[CardCost], report: CostReport) -> None:
    if cards:
        say(f"\n{styled(heading, bold=True)}")
    for card in cards[:_MOST_LISTED]:
        say(f"  {styled(card.name, bold=True)}: {safe(card.standing(report.target))}")
        say(f"    {safe(card.working())}")
        if card.unpriced:
            say(f"    {unpriced_line(card)}")
    if len(cards) > _MOST_LISTED:
        say(f"  ... and {len(cards) - _MOST_LISTED:,} more; --compare lists every card.")


def show_typed_estimate(card: CardCost, target: str) -> None:
    rows = [[name, brief(value)] for name, value in card.estimate_terms.items() if name != "estimate"]
    say_table([*rows, ["estimate", brief(card.estimate)]], right=[1], bold=[len(rows)])
    if card.verdict != "unknown":
        say(safe(card.standing(target)))
    if card.unpriced:
        say(unpriced_line(card))


def unpriced_line(card: CardCost) -> str:
    return safe(f"not priced: {listed(map(quote, card.unpriced), most=4)}")
