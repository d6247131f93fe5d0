"""One thing that is wrong, and the exceptions that carry such things."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from deckwright.model import limits
from deckwright.model.source import Position
from deckwright.model.values import jsonable

Severity = Literal["error", "warning"]
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Finding:
    """A problem, where it is, and what to do about it."""

    rule: str
    message: str
    hint: str | None = None
    at: Position | None = field(default=None, repr=False)
    severity: Severity = "error"
    card: str | None = None
    id: str | None = None
    actual: Any = None
    limit: Any = None

    @property
    def file(self) -> str | None:
        return self.at.source.name if self.at else None

    @property
    def line(self) -> int | None:
        return self.at.line if self.at and self.at.line else None

    @property
    def column(self) -> int | None:
        return self.at.column if self.at and self.at.line else None

    def to_json(self) -> dict[str, Any]:
        keys = ("rule", "severity", "message", "hint", "file", "line", "column", "card", "id", "actual", "limit")
        return {key: jsonable(getattr(self, key)) for key in keys}

    def __str__(self) -> str:
        return " ".join(filter(None, [f"{self.at}:" if self.at else None, self.message, self.hint]))


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    """Each finding once: files and tabs in the order that they first come up, and each from top to bottom."""

    def part(found: Finding) -> tuple[str | None, str | None]:
        return found.file, found.at.source.tab if found.at else None

    distinct = {(found.rule, found.message, part(found), found.line, found.column): found for found in findings}
    parts = list(dict.fromkeys(map(part, distinct.values())))
    return sorted(distinct.values(), key=lambda found: (parts.index(part(found)), found.line or 0, found.column or 0))


class DeckwrightError(Exception):
    """A job could not be done. `findings` says why."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = in_reading_order(findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class CardsError(DeckwrightError):
    """The fault is in the deck or its cards, not in the request or the ruleset."""


def usage_error(message: str, hint: str | None = None) -> DeckwrightError:
    return DeckwrightError(Finding("usage", message, hint))


def too_large(at: Position, what: str = "The file") -> CardsError:
    message = f"{what} is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB."
    return CardsError(Finding("too-large", message, None, at, limit=limits.FILE_BYTES))


def past_limit(at: Position | None, subject: str, limit: int, things: str, hint: str | None = None) -> CardsError:
    message = f"{subject} more than the limit of {limit:,} {things}."
    return CardsError(Finding("too-large", message, hint, at, limit=limit))


def all_or_faults(
    read: Callable[[_Item], _Result], items: Iterable[_Item], kind: type[DeckwrightError] = DeckwrightError
) -> list[_Result]:
    """Raises one error of this kind for all the items that fail with it, and not only for the first."""
    results, faults = [], list[Finding]()
    for item in items:
        try:
            results.append(read(item))
        except kind as error:
            faults += error.findings
    if faults:
        raise kind(*faults)
    return results
