"""Shows a fitted formula, the cards that it doubts, and cards beside others."""

from collections.abc import Sequence

from deckwright.commands.console.text import safe, say, say_table, styled
from deckwright.jobs.cost import CardCost, CardPair, Comparison, CostReport, Fit, FitGroup, brief
from deckwright.model.names import counted, listed, quote
from deckwright.model.values import is_number

_MOST_ACCUSED, _MOST_OTHERS = 15, 6


def show_fit(report: CostReport, fit: Fit) -> None:
    first, _, rest = fit.summary.partition(". ")
    say(styled(first + ("." if rest else ""), bold=True))
    for sentence in filter(None, rest.replace(". ", ".\n").split("\n")):
        say(safe(sentence))
    if fit.worths:
        say(f"\n{styled('Each resource is worth', bold=True)}:")
        rows = [[brief(each.worth), each.resource, each.interval_in_words(), f"{each.cards:,}"] for each in fit.worths]
        rows[0][2] = "the unit" if fit.worths[0].worth == 1 else rows[0][2]
        say_table([["worth", "", "95% interval", "cards"], *rows], right=[0, 3], indent="  ")
    for group in fit.groups:
        _show_group(fit, group)
    for line in fit.advice:
        say(safe(line))
    _show_cards("To look at again, worst first:", [card for card in report.cards if card.is_accused], report)
    unsure = [card for card in report.cards if card.is_far_off and card.unpriced]
    _show_cards("Far from the estimate, but perhaps for a reason that the formula cannot price:", unsure, report)
    uncosted = [card for card in report.cards if card.estimate is not None and card.gap is None]
    uncosted = [card for card in uncosted if card.actual is None or not is_number(card.cost)]
    _show_cards(f"With no number for {fit.target}:", uncosted, report)
    _show_budgets(fit)
    _show_pairs("Outclassed, by a card that is no worse in anything and costs less:", fit.outclassed, "by")
    _show_pairs("Most alike, but for what they cost:", fit.alike, "and")


def _show_group(fit: Fit, group: FitGroup) -> None:
    label, terms = f"{group.name}: " if group.name else "", fit.terms_of(group)
    if terms or group.name or fit.worths:
        say()
    if terms:
        is_exact = all(term.interval[0] == term.interval[1] and not term.is_kept for term in terms)
        unit = next((f", in {each.resource}," for each in fit.worths if each.worth == 1), "")
        heading = f"{label}{fit.target}{unit} is{'' if is_exact else ' about'}"
        say(f"{styled(heading, bold=True)}, going by {counted(group.cards, 'card')}:")
        rows = [[term.signed_weight(), term.meaning, term.interval_in_words(), f"{term.cards:,}"] for term in terms]
        say_table([["weight", "", "95% interval", "cards"], *rows], right=[0, 3], indent="  ")
    if group.caveat:
        say(safe(group.caveat if terms else label + group.caveat))
    if group.error is not None and group.baseline_error and (group.name or not terms):
        errors = f"{group.error:.2f} on average; guessing the median is off by {group.baseline_error:.2f}"
        say(f"On cards left out of the fit, {'it' if terms else 'the best formula'} is off by {errors}.")


def _show_cards(heading: str, cards: Sequence[CardCost], report: CostReport) -> None:
    if not cards:
        return
    say(f"\n{styled(heading, bold=True)}")
    most = _MOST_ACCUSED if cards[0].is_accused else _MOST_OTHERS
    for card in cards[:most]:
        say(f"  {styled(card.name, bold=True)}: {safe(card.standing(report.target))}")
        say(f"    {safe(card.working())}")
        if card.unpriced:
            say(f"    {unpriced_line(card)}")
    if len(cards) > most:
        say(f"  ... and {len(cards) - most:,} more; --compare lists every card.")


def _show_budgets(fit: Fit) -> None:
    if fit.budgets:
        say(f"\n{styled('Budgets', bold=True)}, each with a line for the `rules` of your ruleset:")
    for budget in fit.budgets:
        breaches = f", but not on {styled(budget.breaches_in_words(), bold=True)}" if budget.breaches else ""
        say(f"  {safe(budget.in_words())}{breaches}.")
        say(f"    {styled(budget.as_a_rule(), dim=True)}")


def _show_pairs(heading: str, pairs: Sequence[CardPair], link: str) -> None:
    if pairs:
        say(f"\n{styled(heading, bold=True)}")
    for pair in pairs[:_MOST_ACCUSED]:
        first, second = (f"{styled(each.card, bold=True)} ({safe(each.written)})" for each in (pair.first, pair.second))
        say(f"  {first} {link} {second}: {safe(pair.second.how_it_differs())}")
    if len(pairs) > _MOST_ACCUSED:
        say(f"  ... and {len(pairs) - _MOST_ACCUSED:,} more; --format json lists them all.")


def show_comparison(comparison: Comparison, target: str) -> None:
    say(styled(f"Cards like {comparison.card}, nearest first:", bold=True))
    rows = [[each.card, each.written, each.how_it_differs()] for each in comparison.like]
    say_table([["card", target, "how it differs"], *rows], right=[1], indent="  ")
    say(safe(comparison.suggestion))


def show_typed_estimate(card: CardCost, target: str) -> None:
    rows = [[name, brief(value)] for name, value in card.estimate_terms.items() if name != "estimate"]
    say_table([*rows, ["estimate", brief(card.estimate)]], right=[1], bold=[len(rows)])
    if card.verdict != "unknown":
        say(safe(card.standing(target)))
    if card.unpriced:
        say(unpriced_line(card))


def unpriced_line(card: CardCost) -> str:
    return safe(f"not priced: {listed(map(quote, card.unpriced), most=4)}")
