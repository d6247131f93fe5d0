"""The fields that sort cards into kinds, such as a type or a class."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Card
from deckwright.model.ruleset import BUILT_IN_FIELDS

_MOST_KINDS = 12


def kinds_of_card(cards: Sequence[Card], scope: Scope) -> dict[str, list[tuple[Any, list[int]]]]:
    """For each such field, its values with the places of their cards. One card alone is not a kind."""
    ruleset = scope.ruleset
    names = [name for name in ruleset.fields if name not in BUILT_IN_FIELDS]
    names += [name for name in ruleset.spec.values if ruleset.spec.print and name == ruleset.spec.print.color_by]
    kinds = {}
    for name in names:
        members: dict[Any, list[int]] = {}
        for place, card in enumerate(cards):
            with suppress(AlreadyReportedError):
                if isinstance(value := scope.view(card).part(name), str | bool):
                    members.setdefault(value, []).append(place)
        if len(members) <= _MOST_KINDS:
            kinds[name] = [(value, places) for value, places in members.items() if 1 < len(places) < len(cards)]
    return kinds
