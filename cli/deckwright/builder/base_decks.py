"""What a random deck is built on: its choices, and the cards of its fixed sections."""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckwright.builder.constraints import (
    NotSolvableError,
    Quota,
    SizedScope,
    binding_choices,
    select,
)
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import usage_error
from deckwright.model.options import option

_MOST_BASES = 64


def choice_options(files: Sequence[Deck], pinned: Sequence[str]) -> dict[str, list[Any]]:
    """The values that each choice takes: all that the game lists, unless it is pinned or there is no list."""
    options = {}
    for name, choice in files[0].ruleset.spec.choices.items():
        written = [deck.choices[name] for deck in files if name in deck.choices]
        written = [value for index, value in enumerate(written) if value not in written[:index]]
        options[name] = written if name in pinned or not choice.enum else choice.enum
        if not options[name]:
            raise usage_error(f"The decks have to choose their {name}.", f"Add {option('choices', f'{name}=VALUE')}.")
    return options


def base_decks(
    files: Sequence[Deck], cards: Sequence[Card], choices: dict[str, list[Any]], generator: random.Random
) -> list[Deck]:
    """Every combination of choices and fixed cards or, of very many, a sample with about equal shares of each."""
    ruleset, first = files[0].ruleset, {name: values[0] for name, values in choices.items()}
    empty = replace(files[0], entries=[], findings=[], choice_findings=[], restated=[], choices=first)
    names = binding_choices(ruleset)
    fixed = [name for name in ruleset.counted_sections if ruleset.spec.sections[name].fixed]
    axes: list[list[Any]] = [*(choices[name] for name in names), *(_fillings(at, files, cards, empty) for at in fixed)]
    if math.prod(map(len, axes)) <= _MOST_BASES:
        combinations = list(itertools.product(*axes))
    else:
        count = max(_MOST_BASES, *map(len, axes))
        combinations = list(zip(*(generator.sample((axis * count)[:count], count) for axis in axes), strict=True))
    return [
        replace(
            empty,
            choices=first | dict(zip(names, combination, strict=False)),
            entries=[entry for filling in combination[len(names) :] for entry in filling],
        )
        for combination in combinations
    ]


def _fillings(section: str, files: Sequence[Deck], cards: Sequence[Card], empty: Deck) -> list[list[Entry]]:
    """What the files put there, and each card that the section's own rules single out."""
    listed = {
        tuple((entry.card, entry.count) for entry in deck.entries if entry.section == section and entry.count): None
        for deck in files
    }
    quotas, scope = [Quota(card, section) for card in cards], SizedScope(empty, {})
    forbidden: set[int] = set()
    for rule in empty.ruleset.spec.rules.values():
        if rule.each and rule.severity == "error" and section in (rule.sections or ()):
            try:
                forbidden.update(select(rule, quotas, scope).forbidden)
            except NotSolvableError:
                continue
    if forbidden or not any(listed):
        listed |= {((card, 1),): None for index, card in enumerate(cards) if index not in forbidden}
    return [[Entry(card, count, section, card.at) for card, count in filling] for filling in listed]
