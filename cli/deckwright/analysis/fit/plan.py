"""What to fit, checked against the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.model import limits
from deckwright.model.finding import usage_error
from deckwright.model.names import field_key, quote, suggest
from deckwright.model.options import option
from deckwright.model.ruleset import Ruleset


@dataclass(frozen=True)
class FitPlan:
    """Fields are named as the ruleset names them. The formula holds only for cards of which `where` is true."""

    target: str
    by: str | None
    using: Sequence[str]
    most_terms: int
    where: str | None


def plan_fit(
    ruleset: Ruleset, target: str | None, by: str | None, using: Sequence[str], terms: int | None, where: str | None
) -> FitPlan:
    if terms is not None and not 1 <= terms <= limits.FIT_TERMS:
        raise usage_error(
            f"A formula cannot have {terms} terms.", f"Give {option('terms')} from 1 to {limits.FIT_TERMS}."
        )
    target = ruleset.spec.estimate_of if target is None else _field(target, "target", ruleset)
    by = None if by is None else _field(by, "by", ruleset)
    using = list(dict.fromkeys(_field(name, "using", ruleset) for name in using))
    if target in (by, *using):
        raise usage_error(
            f"{target} cannot explain itself.", f"Take it out of {option('by' if by == target else 'using')}."
        )
    return FitPlan(target, by, using, terms or limits.FIT_TERMS, where)


def _field(written: str, option_name: str, ruleset: Ruleset) -> str:
    key = field_key(written.removeprefix("card."))
    name = {field_key(each): each for each in ruleset.spec.values}.get(key) or ruleset.card_keys.get(key, key)
    if name in ruleset.fields and ruleset.fields[name].ignore:
        hint = "Rename its column or, in the ruleset, take away its `ignore`."
        raise usage_error(f"{option(option_name)}: {quote(written)} is one of the fields that are not read.", hint)
    if name in ruleset.fields or name in ruleset.spec.values or ruleset.means_the_tab(name):
        return name
    hint = suggest(written, dict.fromkeys(["cost", *ruleset.spec.fields, "text", *ruleset.spec.values]))
    raise usage_error(f"{option(option_name)}: cards have no field called {quote(written)}.", hint)
