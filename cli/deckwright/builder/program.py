"""An integer program, and HiGHS to solve it."""

import math
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from deckwright.model import limits
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Number, simplest

Terms = Mapping[int, Number]

_SAFE_FACTOR, _BASE = 10**5, 10**4
# Digits beyond these are dropped in a way that only loosens the row; the answer is judged afterwards in any case.
_LONGEST_FACTOR = 10**40

_LARGEST_COST = 10**8


class _Inequality(NamedTuple):
    terms: Terms
    least: Number | None
    most: Number | None


def _whole_scale(terms: Terms, largest_allowed: int) -> Number:
    """Makes the factors the smallest whole numbers in the same ratios or, if those are vast, of the size allowed."""
    factors = set(terms.values()) - {0}
    if not factors:
        return 1
    scale = Fraction(math.lcm(*(each.denominator for each in factors)), math.gcd(*(each.numerator for each in factors)))
    largest = max(max(factors), -min(factors))
    return simplest(min(scale, Fraction(largest_allowed) / largest))


def _whole_rows(row: _Inequality, new_carry: Callable[[], int]) -> Iterator[_Inequality]:
    """Rows of small whole factors that together allow the same counts. `new_carry` adds a whole variable of 0 or more.

    HiGHS's tolerance is a millionth, so with larger factors it accepts a sum that is a hair over its limit.
    """
    scale = _whole_scale(row.terms, _LONGEST_FACTOR)
    terms = row.terms if scale == 1 else {index: factor * scale for index, factor in row.terms.items()}
    least = None if row.least is None else math.ceil(row.least * scale)
    most = None if row.most is None else math.floor(row.most * scale)
    if all(factor.denominator == 1 and -_SAFE_FACTOR <= factor <= _SAFE_FACTOR for factor in set(terms.values())):
        yield _Inequality(terms, least, most)
        return
    for sign, limit in ((1, most), (-1, least)):
        if limit is not None:
            whole = {index: math.floor(sign * factor) for index, factor in terms.items()}
            yield from _long_addition(whole, sign * limit, new_carry)


def _long_addition(terms: dict[int, int], most: int, new_carry: Callable[[], int]) -> Iterator[_Inequality]:
    """One row for every four digits, each passing its carry to the next."""
    while max(map(abs, terms.values())) > _SAFE_FACTOR:
        digits = {index: factor % _BASE for index, factor in terms.items() if factor % _BASE}
        carry = new_carry()
        yield _Inequality(digits | {carry: -_BASE}, None, most % _BASE)
        terms = {index: factor // _BASE for index, factor in terms.items() if factor // _BASE} | {carry: 1}
        most //= _BASE
    yield _Inequality(terms, None, most)


@dataclass
class Solution:
    """`values` is None if none was found. `proved` says that it is the best, or that there is none."""

    values: list[int] | None
    proved: bool
    objective: Number = 0


@dataclass
class Program:
    """Minimises the sum of `costs` over whole numbers, each from its `least` to its `most`."""

    least: list[int] = field(default_factory=list)
    most: list[int] = field(default_factory=list)
    costs: dict[int, Number] = field(default_factory=dict)
    _rows: list[_Inequality] = field(default_factory=list)
    _impossible: bool = False

    def variable(self, least: int, most: int, cost: Number = 0) -> int:
        self.least.append(least)
        self.most.append(most)
        if cost:
            self.costs[len(self.most) - 1] = cost
        return len(self.most) - 1

    def require(self, terms: Terms, least: Number | None = None, most: Number | None = None) -> None:
        """Also narrows the variables' own bounds where the row plainly does, which keeps later big-M rows tight."""
        terms = {index: factor for index, factor in terms.items() if factor and self.most[index]}
        if not terms:
            self._impossible |= (least is not None and least > 0) or (most is not None and most < 0)
            return
        if most is not None and all(factor > 0 for factor in terms.values()):
            for index, factor in terms.items():
                self.most[index] = min(self.most[index], most // factor)
                self._impossible |= self.most[index] < self.least[index]
            if len(terms) == 1 and least is None:
                return
        if least is not None or most is not None:
            self._rows.append(_Inequality(terms, least, most))

    def prefer(self, copies: Terms, total: int, cost: Number) -> None:
        """Each copy more or fewer than `total` has this cost."""
        distance = self.variable(0, limits.DECK_COPIES, cost)
        self.require({**copies, distance: 1}, least=total)
        self.require({**copies, distance: -1}, most=total)

    def span(self, terms: Terms) -> tuple[Number, Number]:
        """The least and the most that a sum can be, going by the variables' own bounds."""
        ends = [sorted((factor * self.least[index], factor * self.most[index])) for index, factor in terms.items()]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    def solve(self, seconds: float, gap: float = 0, progress: Progress = UNWATCHED) -> Solution:
        """`gap` is how far from the best, as a share of it, is good enough."""
        if self._impossible or not self.most:
            return Solution(None if self._impossible else [], proved=True)
        if seconds <= 0:
            return Solution(None, proved=False)
        import highspy

        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in {"output_flag": False, "time_limit": float(seconds), "mip_rel_gap": float(gap)}.items():
            solver.setOptionValue(option, value)
        solver.passModel(self._as_highs(highspy))
        _run_interruptibly(solver, progress)
        status, statuses = solver.getModelStatus(), highspy.HighsModelStatus
        # Every variable is bounded, so "unbounded or infeasible" can only be the latter.
        if status in (statuses.kInfeasible, statuses.kUnboundedOrInfeasible):
            return Solution(None, proved=True)
        if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return Solution(None, proved=False)
        values = [round(value) for value in solver.getSolution().col_value[: len(self.most)]]
        return Solution(
            values, status == statuses.kOptimal, sum(cost * values[index] for index, cost in self.costs.items())
        )

    def _as_highs(self, highspy: Any) -> Any:
        lower, upper = list(self.least), list(self.most)
        # No digit is as large as the base, so no carry is more than all the counts together.
        largest_carry = sum(self.most) + 1

        def new_carry() -> int:
            lower.append(0)
            upper.append(largest_carry)
            return len(upper) - 1

        rows = [whole for row in self._rows for whole in _whole_rows(row, new_carry)]
        model, scale = highspy.HighsLp(), _whole_scale(self.costs, _LARGEST_COST)
        model.num_col_, model.num_row_ = len(upper), len(rows)
        model.col_cost_ = [float(self.costs.get(index, 0) * scale) for index in range(len(upper))]
        model.col_lower_, model.col_upper_ = lower, upper
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(upper)
        model.row_lower_ = [-math.inf if row.least is None else float(row.least) for row in rows]
        model.row_upper_ = [math.inf if row.most is None else float(row.most) for row in rows]
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = list(accumulate((len(row.terms) for row in rows), initial=0))
        matrix.index_ = [index for row in rows for index in row.terms]
        matrix.value_ = [float(factor) for row in rows for factor in row.terms.values()]
        return model


def _run_interruptibly(solver: Any, progress: Progress) -> None:
    """Python sees Ctrl-C only between its own steps, so the solver gets a thread and this one waits."""
    solver.HandleUserInterrupt = True
    finished = threading.Event()

    def run() -> None:
        try:
            solver.run()
        finally:
            finished.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not finished.wait(0.1):
            progress.stop_if_cancelled()
    except BaseException:
        solver.cancelSolve()
        finished.wait(0.5)
        raise
