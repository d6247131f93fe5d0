"""What a line says beside a card's name, where that tells two cards apart: a level, a set or an id."""

import re
from collections.abc import Sequence

from deckwright.load.cards.pool import Pools
from deckwright.load.cards.reader import RawCard
from deckwright.load.formats.card_lines import CardLine
from deckwright.model.names import field_key, misspelling_of, name_key

_BRACKETED = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_NUMBERING = re.compile(r".*(?:id|no|nr|num|number|position|code|#)")
_TELLS_NOTHING = ("name", "cost", "count", "qty", "quantity", "copies")


def qualified(reading: CardLine, matches: list[RawCard], pools: Pools) -> list[RawCard] | str:
    """The cards that a line can still mean. If it asks for a variant that there is not, the name of the nearest."""
    variants = pools.variants_of(reading.name)
    said = [name_key(each) for aside in reading.asides for each in _BRACKETED.findall(aside)]
    if named := [raw for raw in variants if set(_qualifiers(raw)) <= set(said)]:
        most = max(len(_qualifiers(raw)) for raw in named)
        return _best([raw for raw in named if len(_qualifiers(raw)) == most], reading.asides)
    for aside in reading.asides:
        # `Strike +` and `Wolf •` may be cards of their own, written with a space.
        if not aside[0].isalnum() and (marked := pools.roughly_called(reading.name + aside)):
            return _best(marked, reading.asides)
    if other := _other_card_with_id(reading.asides, matches, pools):
        return other
    if not variants and len(matches) == 1:
        return matches
    best = _best([*matches, *variants], reading.asides)
    if not (plain := [raw for raw in best if raw in matches]):
        return [*matches, *best]
    for each in said:
        if not any(_agreements(raw, [f"({each})"]) for raw in plain) and (near := _near_variant(each, variants)):
            return near
    return plain


def agreeing(line: RawCard, matches: list[RawCard]) -> list[RawCard]:
    """Of the cards that have a row's name, those that its other cells, such as its set, fit."""
    for key, cell in line.values.items():
        alike = [raw for raw in matches if key in raw.values and name_key(raw.values[key].text) == name_key(cell.text)]
        matches = alike or matches
    return matches


def _qualifiers(raw: RawCard) -> list[str]:
    return _BRACKETED.findall(name_key(raw.name)) or [raw.name]


def _other_card_with_id(asides: Sequence[str], matches: list[RawCard], pools: Pools) -> str | None:
    """`Fox (F1)`, once F1 has another name. A bare word or number is likelier to be a tag or a level than an id."""
    for aside in asides:
        said = whole[1] if (whole := _BRACKETED.fullmatch(aside)) else ""
        is_like_an_id = any(map(str.isdigit, said)) and any(map(str.isalpha, said))
        if is_like_an_id and (others := pools.with_id(said)) and not any(_agreements(raw, [aside]) for raw in matches):
            return others[0].display_name
    return None


def _near_variant(said: str, variants: list[RawCard]) -> str | None:
    """`Wolf (Alpah)` is a misspelling, and `Wolf [3]` beside `Wolf (2)` a level. Neither is a set's code."""
    for raw in variants:
        own = _qualifiers(raw)[0]
        if (said.isdigit() and own.isdigit() and said != "0") or misspelling_of(f"({said})", [f"({own})"]):
            return raw.display_name
    return None


def _best(raws: list[RawCard], asides: Sequence[str]) -> list[RawCard]:
    scores = [_agreements(raw, asides) for raw in raws]
    return [raw for raw, score in zip(raws, scores, strict=True) if score == max(scores)]


def _agreements(raw: RawCard, asides: Sequence[str]) -> int:
    """A number that stands alone in brackets may be any field's. The 4 of `Core #4` can only be the card's number."""
    cells = {field_key(key): field_key(cell.text) for key, cell in raw.node.entries.items() if cell.text}
    values = {text for key, text in cells.items() if key not in _TELLS_NOTHING}
    numbers = {text.lstrip("0") for key, text in cells.items() if _NUMBERING.fullmatch(key)}
    count = 0
    for aside in asides:
        parts = [part.strip() for part in re.split(r"[()\[\]{}<>|#:,]|(?<= )(?=[0-9]+$)", aside) if part.strip()]
        if whole := _BRACKETED.fullmatch(aside):
            count += field_key(whole[1]) in values
        count += field_key("".join(parts)) == field_key(raw.id) != ""
        count += sum(part.lstrip("0") in numbers if part.isdigit() else field_key(part) in values for part in parts)
    return count
