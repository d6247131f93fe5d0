"""Says why no legal deck exists: the fewest rules that cannot hold together, in the game's own terms."""

from collections.abc import Sequence

from deckwright.builder.program import Program
from deckwright.builder.search import Goal, Search
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed
from deckwright.model.options import option
from deckwright.model.values import Number, show


def explain_conflict(search: Search, rule_ids: Sequence[str], start: str, supply: str) -> Finding:
    """`start` opens the message, and `supply` names where the cards come from: `the pool`."""
    needed = [name for name in rule_ids if name not in search.unsolvable]
    for name in reversed(list(needed)):
        others = [other for other in needed if other != name]
        without = search.best(others, Goal())
        if without.values is None and without.proved:
            needed = others
    ruleset = search.deck.ruleset
    by_kind = sorted(needed, key=lambda name: ruleset.spec.rules[name].count is None)
    shortfall = next(filter(None, (_shortfall(search, name, needed, supply) for name in by_kind)), None)
    if shortfall:
        reason, actual, limit = shortfall
    elif len(needed) == 1 and (
        breach := next(
            (each for each in judge(Scope(search.deck)).findings if each.rule == needed[0] and each.card), None
        )
    ):
        reason, actual, limit = (
            f"{needed[0]} is broken by cards that have to stay. {breach.message.rstrip('.')}",
            breach.actual,
            breach.limit,
        )
    else:
        together = "cannot be met" if len(needed) == 1 else "cannot all be met"
        reason, actual, limit = f"{listed(needed)} {together} with {supply}", None, None
    fixed = [name for name, section in ruleset.spec.sections.items() if section.fixed]
    hint = f"Add cards to the pool, ask for less, or change a rule with {option('settings')}."
    if any(set(ruleset.spec.rules[name].sections or ["main"]) <= set(fixed) for name in needed):
        hint = (
            f"The {listed(fixed)} section is yours to fill: list it in the deck, "
            f'or give build --include "{fixed[0]}: 1 Name".'
        )
    return Finding("no-legal-deck", f"{start}: {reason}.", hint, actual=actual, limit=limit)


def _shortfall(search: Search, name: str, conflict: list[str], supply: str) -> tuple[str, Number, Number] | None:
    """How near one rule's total can get to its bound while the others hold."""
    if not (bounds := search.fixed_bounds(name)):
        return None
    rule, terms = search.deck.ruleset.spec.rules[name], search.selection(name).groups[None]
    others = [other for other in conflict if other != name]
    under = f" under {listed(others)}" if others else ""
    if rule.sections and all(search.deck.ruleset.spec.sections[section].fixed for section in rule.sections):
        supply = f"the {listed(rule.sections)} section, which is never changed,"
    for sign, bound in ((-1, bounds[0]), (1, bounds[1])):
        if bound is None:
            continue

        def toward_the_bound(program: Program, sign: int = sign) -> None:
            program.costs = {index: sign * amount for index, amount in terms.items()}

        nearest = search.best(others, Goal(toward_the_bound, first_will_do=False))
        total = sign * nearest.objective
        if nearest.values is not None and nearest.proved and sign * (total - bound) > 0:
            amount = counted(int(total), "card") if rule.count else f"a total of {show(total)}"
            if sign < 0:
                return f"{supply} allows {amount}{under}; {name} needs {show(bound)}", total, bound
            return f"{supply} gives at least {amount}{under}; {name} allows {show(bound)}", total, bound
    return None
