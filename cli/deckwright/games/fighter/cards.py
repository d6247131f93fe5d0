"""A Fighter card as a match reads it: its numbers by bracket, its effects, and the names that its choices give it."""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from deckwright.engine import Piece
from deckwright.model.notations import placeholder_pattern
from deckwright.model.values import Number, show

AERIAL, HEAL, STRENGTH = "aerial", "heal", "strength"
_WORDS = {
    "push": "push the foe {}",
    "pull": "pull the foe {}",
    "forward": "move forward {}",
    "backward": "move backward {}",
    AERIAL: "jump into the air",
    HEAL: "heal yourself {} HP",
    STRENGTH: "+{} strength",
}

_HEIGHT = re.compile(r"\b(?:high|mid|low)\b")


class Effect(NamedTuple):
    """`amounts` has one number, or one for each bracket."""

    verb: str
    amounts: tuple[int, ...] = (1,)

    def amount(self, bracket: int) -> int:
        return self.amounts[min(bracket, len(self.amounts) - 1)]

    def in_words(self, on_an_attack: bool, bracket: int | None = None) -> str:
        """With no bracket, for all of them."""
        if self.verb not in _WORDS:
            return self.verb
        words = _WORDS[self.verb].format(by_bracket(self.amounts) if bracket is None else self.amount(bracket))
        return f"{words} on your next attack" if self.verb == STRENGTH and not on_an_attack else words


def _read_effect(value: object) -> Effect:
    """From `push`, or from `{push: [2, 1, 0]}`. House rules may have effects of any other shape."""
    if isinstance(value, str):
        return Effect(value)
    if isinstance(value, dict) and len(value) == 1:
        ((verb, amounts),) = value.items()
        if amounts and isinstance(amounts, list) and all(isinstance(each, int) and each >= 0 for each in amounts):
            return Effect(verb, tuple(amounts))
    return Effect(show(value))


def _extra_strength(effects: Sequence[Effect], bracket: int) -> int:
    return sum(effect.amount(bracket) for effect in effects if effect.verb == STRENGTH)


def by_bracket(numbers: Sequence[int]) -> str:
    return "/".join(map(str, numbers if len(set(numbers)) > 1 else numbers[:1]))


class Version(NamedTuple):
    """A card once its choices are made. `words` is what a person types to make them."""

    words: tuple[str | int, ...]
    name: str
    height: str | None


class Card(NamedTuple):
    """`strength`, `nearest` and `farthest` have a number for each bracket, or none if the card does not say."""

    name: str
    cost: Number
    versions: tuple[Version, ...]
    strength: tuple[int, ...]
    nearest: tuple[int, ...]
    farthest: tuple[int, ...]
    effects: tuple[Effect, ...]
    aerial_effects: tuple[Effect, ...]
    is_trigger: bool
    blocks: tuple[str, ...]
    # Its strength with what its own effects add.
    on_ground: tuple[int, ...]
    in_air: tuple[int, ...]

    def spaces_off(self, distance: int, bracket: int) -> int:
        """How far the distance is from the card's range: 0 when it is in range."""
        if self.nearest and distance < self.nearest[bracket]:
            return self.nearest[bracket] - distance
        if self.farthest and distance > self.farthest[bracket]:
            return distance - self.farthest[bracket]
        return 0

    def range_in_words(self, bracket: int | None = None) -> str:
        """With no bracket, for all of them. Empty for a card with no range."""
        which = slice(None) if bracket is None else slice(bracket, bracket + 1)
        nearest, farthest = by_bracket(self.nearest[which]), by_bracket(self.farthest[which])
        if nearest and farthest:
            return f"exactly {nearest}" if nearest == farthest else f"{nearest} to {farthest}"
        return f"at least {nearest}" if nearest else farthest and f"within {farthest}"

    def damage(self, bracket: int, in_air: bool, boost: int) -> int:
        """If it hits."""
        return (self.in_air if in_air else self.on_ground)[bracket] + boost if self.strength else 0

    def effects_from(self, in_air: bool) -> tuple[Effect, ...]:
        """A card that takes its player into the air gets its own aerial effects too."""
        if self.aerial_effects and (in_air or any(effect.verb == AERIAL for effect in self.effects)):
            return self.effects + self.aerial_effects
        return self.effects

    def version(self, words: Sequence[object]) -> Version | None:
        return next((version for version in self.versions if version.words == tuple(words)), None)


def read_card(piece: Piece) -> Card:
    fields, reach = piece.fields, piece.fields.get("range") or {}
    choices = tuple((placeholder, tuple(options)) for placeholder, options in (fields.get("choose") or {}).items())
    strength = tuple(fields.get("strength") or ())
    effects = tuple(map(_read_effect, fields.get("effects") or ()))
    aerial_effects = tuple(map(_read_effect, fields.get("aerial_effects") or ()))
    return Card(
        name=piece.name,
        # A card that gave actions back could make a turn endless.
        cost=max(0, piece.cost),
        versions=_versions(piece.name, choices),
        strength=strength,
        nearest=tuple(reach.get("min") or ()),
        farthest=tuple(reach.get("max") or ()),
        effects=effects,
        aerial_effects=aerial_effects,
        is_trigger=bool(fields.get("trigger")),
        blocks=tuple(fields.get("blocks") or ()),
        on_ground=_strengthened(strength, effects),
        in_air=_strengthened(strength, effects + aerial_effects),
    )


@lru_cache(maxsize=1024)
def _strengthened(strength: tuple[int, ...], effects: tuple[Effect, ...]) -> tuple[int, ...]:
    return tuple(damage + _extra_strength(effects, bracket) for bracket, damage in enumerate(strength))


def is_only_text(piece: Piece) -> bool:
    deeds = ("strength", "effects", "aerial_effects", "blocks")
    return bool(piece.fields.get("text")) and not any(map(piece.fields.get, deeds))


def bracket_of(hp: int, brackets: Sequence[int]) -> int:
    """Counted from 0. `brackets` has the least health of each."""
    for bracket, least in enumerate(brackets):
        if hp >= least:
            return bracket
    return len(brackets) - 1


@lru_cache(maxsize=1024)
def _versions(name: str, choices: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[Version, ...]:
    placeholders = [placeholder for placeholder, _ in choices]
    versions: dict[tuple[str | int, ...], Version] = {}
    for picks in itertools.product(*(options for _, options in choices)):
        words, chosen = tuple(map(_as_typed, picks)), _filled_in(name, placeholders, picks)
        height = _HEIGHT.search(chosen.lower())
        versions.setdefault(words, Version(words, chosen, height[0] if height else None))
    return tuple(versions.values())


def _filled_in(name: str, placeholders: Sequence[str], picks: Sequence[str]) -> str:
    """In one pass, so that an option is never taken for another placeholder."""
    if not placeholders:
        return name
    pattern = "|".join(f"({placeholder_pattern(placeholder).pattern})" for placeholder in placeholders)
    return re.sub(pattern, lambda found: picks[(found.lastindex or 1) - 1], name, flags=re.IGNORECASE)


def _as_typed(option: str) -> str | int:
    word = "-".join(option.lower().split())
    return int(word) if word.isdecimal() else word
