"""A broken rule as a finding: its id, its place, and words for it where the ruleset gives none."""

import re
from typing import Any, NamedTuple

from deckwright.model.deck import Deck, Entry
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed
from deckwright.model.ruleset import MAIN, Rule
from deckwright.model.values import Number, show


class Breach(NamedTuple):
    entry: Entry | None
    actual: Any
    limit: Any
    bounds: tuple[Number | None, Number | None] | None = None
    # The value of `per` for the group that is out of bounds.
    group: Any = None
    certain: bool = True


def finding_for(rule_id: str, rule: Rule, breach: Breach, deck: Deck) -> Finding:
    entry = breach.entry
    card = entry.card if entry and (rule.each or rule.per) else None
    message, hint = _bounds_wording(rule, breach, deck) if breach.bounds else _condition_wording(rule, breach)
    actual = show(breach.actual) if breach.certain else f"at least {show(breach.actual)}"
    blanks = {"card": entry.card.name if entry else "The deck", "actual": actual, "limit": show(breach.limit)}

    def filled(text: str | None) -> str | None:
        return text and re.sub(r"\{(card|actual|limit)\}", lambda match: blanks[match[1]], text)

    places = (deck.section_places.get(section) for section in [*(rule.sections or []), MAIN])
    at = entry.at if entry else next(filter(None, places), deck.at)
    return Finding(
        rule_id,
        filled(rule.message) or message,
        filled(rule.hint) or hint,
        at,
        rule.severity,
        card.name if card else None,
        card.id if card else None,
        breach.actual,
        breach.limit,
    )


def _condition_wording(rule: Rule, breach: Breach) -> tuple[str, str]:
    subject = breach.entry.card.name if breach.entry else "The deck"
    sides = "" if breach.actual is breach.limit is None else f" ({show(breach.actual)} against {show(breach.limit)})"
    requirement = rule.description.rstrip(".") if rule.description else f"`{rule.each or rule.check}` must be true"
    return (
        f"{subject} breaks the rule: {requirement}{sides}.",
        "Change or replace it." if breach.entry else "Change the deck.",
    )


def _bounds_wording(rule: Rule, breach: Breach, deck: Deck) -> tuple[str, str]:
    least, most = breach.bounds or (None, None)
    too_many, gap = breach.actual > breach.limit, abs(breach.actual - breach.limit)
    limit = show(breach.limit)
    if least == most:
        bound = f"it must be exactly {limit}"
    else:
        bound = f"the most allowed is {limit}" if too_many else f"the least allowed is {limit}"
    only_main = rule.sections == [MAIN] and len(deck.ruleset.spec.sections) == 1
    place = "the deck" if rule.sections is None or only_main else f"the {listed(rule.sections)} section"
    which = f" where `{rule.where}`" if rule.where else ""
    is_one_card = bool(breach.entry) and breach.group == (breach.entry and breach.entry.card.name)
    if rule.per:
        which += (
            f" of {breach.group}" if is_one_card else f" with {rule.per.removeprefix('card.')} {show(breach.group)}"
        )
    about = "" if breach.certain else "at least "
    if rule.sum:
        what = re.sub(r"^card\.(\w+)$", r"\1", rule.sum)
        hint = f"Swap or {'take out' if too_many else 'add'} cards to {'lose' if too_many else 'gain'} {show(gap)}."
        return f"The total of {what} in {place}{which} is {about}{show(breach.actual)}; {bound}.", hint
    nouns = ("different name",) if rule.count == "names" else ("copy", "copies") if is_one_card else ("card",)
    hint = f"{'Take out' if too_many else 'Add'} {counted(-(-gap // 1), *nouns)}."
    return f"{place[0].upper()}{place[1:]} has {about}{counted(breach.actual, *nouns)}{which}; {bound}.", hint
