"""The ways in which a formula can fail."""

from deckwright.model import limits


class FormulaError(Exception):
    def __init__(self, message: str, hint: str | None = None, part: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        # The part of the formula whose value is at fault, if it is one value's.
        self.part = part
        # The innermost formula that was being read, where one uses another.
        self.formula: str | None = None


class NullOperandError(FormulaError):
    """Arithmetic or ordering met an absent value."""

    def __init__(self, operand: str) -> None:
        super().__init__(
            f"{operand} has no value to calculate with",
            f"Fill it in, give the field a `default` in the ruleset, or write `({operand} or 0)`.",
            operand,
        )


class CostAsTextError(FormulaError):
    def __init__(self, operand: str = "card.cost") -> None:
        super().__init__(
            f"{operand} is a cost in resources, and cannot be compared with text",
            "Use card.cost_text, the cost as written. `deckwright upgrade FILE` changes a ruleset or template so.",
        )


class BudgetError(FormulaError):
    """The formula asked for more steps or larger numbers than are allowed."""


def nested_too_deeply() -> BudgetError:
    return BudgetError(
        f"with the values that it uses, it is nested more than the limit of {limits.NESTING_WITH_VALUES} deep"
    )


class AlreadyReportedError(Exception):
    """The formula read a value whose problem has its own finding, so there is nothing more to say."""
