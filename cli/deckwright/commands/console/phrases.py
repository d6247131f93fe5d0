"""Parts of reports that several commands show."""

from typing import TYPE_CHECKING

from deckwright.jobs.validate import Verdict
from deckwright.model.names import counted
from deckwright.model.values import show

if TYPE_CHECKING:
    from deckwright.jobs.simulate import Matchup

_LONGEST_FRACTION = 40


def totals_line(verdict: Verdict) -> str:
    return ", ".join(_total(verdict, rule) for rule in verdict.totals)


def _total(verdict: Verdict, rule: str) -> str:
    least, most = verdict.bounds[rule]
    limit = f"/{show(most)}" if most is not None else f" (min {show(least)})" if least is not None else ""
    return f"{rule} {show(verdict.totals[rule])}{limit}"


def win_rate_in_words(match: "Matchup") -> str:
    if match.games:
        return (
            f"{match.win_rate:.1%} of {counted(match.games, 'match', 'matches')} (95% interval "
            f"{match.interval[0]:.1%} to {match.interval[1]:.1%})"
        )
    fraction = f" ({match.exact})" if match.exact is not None and len(str(match.exact)) <= _LONGEST_FRACTION else ""
    return f"{match.win_rate:.4%} of the time, exactly{fraction}"
