"""Finds the columns that together are a card's cost, where that is plain."""

import re
from collections.abc import Sequence

from deckwright.load.formats.headings import spaced
from deckwright.load.guessing.column_roles import Column
from deckwright.load.guessing.numbers import whole_numbers
from deckwright.model.names import singulars
from deckwright.model.resources import COST_WORDS, resource_called

_MATERIALS = (
    "wood lumber timber stone ore iron steel metal clay brick coal gold silver copper wheat grain food sheep wool cloth"
    " glass oil gas mineral crystal ruby emerald sapphire diamond onyx holz stein erz lehm eisen getreide wolle bois"
    " pierre argile fer blé madera piedra hierro oro"
)
# As a bare heading, one of these is as likely to be a stat.
_POWERS = "mana energy coin money blood bone soul fire water earth air light dark generic colorless colourless"
_COLORS = "white blue green red black yellow purple"
_SLOT = re.compile(rf"(?:{COST_WORDS}) ?(?:[a-z]+ ?)?[1-9](?: ?[a-z]+)?")
_LARGEST_AMOUNT = 20


def resource_columns(columns: Sequence[Column]) -> list[Column]:
    priced_tabs = {source for column in columns if column.role == "cost" for source in column.rows}
    free = {
        column.heading: column
        for column in columns
        if column.role in ("stat", "kind", "detail") and priced_tabs.isdisjoint(column.rows)
    }
    words = {heading: spaced(heading).lower() for heading in free}

    def among(headings: list[str], known: str) -> list[str]:
        return [each for each in headings if set(singulars(resource_called(words[each]))) & set(known.split())]

    # Numbers alone, under Cost 1 and Cost 2, are the prices of two levels or two abilities.
    slots = [heading for heading in free if _SLOT.fullmatch(words[heading])]
    if len(slots) > 1 and any(free[heading].role != "stat" for heading in slots):
        return [free[heading] for heading in slots]
    numbers = [heading for heading, column in free.items() if column.role == "stat" and heading not in slots]
    # Build Cost and Upkeep Cost are not paid together.
    costs = [heading for heading in numbers if re.search(rf"\b(?:{COST_WORDS})\b", words[heading])]
    if len(costs) > 1 and 2 * len(known := among(costs, f"{_MATERIALS} {_POWERS} {_COLORS}")) > len(costs):
        return [free[heading] for heading in known]
    bare = among([each for each in numbers if _holds_amounts(free[each])], f"{_MATERIALS} {_COLORS}")
    return [free[heading] for heading in bare] if len(bare) > 2 and not costs else []


def _holds_amounts(column: Column) -> bool:
    """Small whole numbers, of which some card needs none."""
    numbers = whole_numbers(column.cells)
    is_small = len(numbers) == len(column.cells) and all(0 <= number <= _LARGEST_AMOUNT for number in numbers)
    return is_small and (0 in numbers or len(numbers) < column.rows.total())
