"""What a card does beside its damage."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.model.values import show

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


def read_effect(value: object) -> Effect:
    """From `push`, or from `{push: [2, 1, 0]}`. House rules may have effects of any other shape."""
    if isinstance(value, str):
        return Effect(value)
    if isinstance(value, dict) and len(value) == 1:
        ((verb, amounts),) = value.items()
        if amounts and isinstance(amounts, list) and all(isinstance(each, int) and each >= 0 for each in amounts):
            return Effect(verb, tuple(amounts))
    return Effect(show(value))


def extra_strength(effects: Sequence[Effect], bracket: int) -> int:
    return sum(effect.amount(bracket) for effect in effects if effect.verb == STRENGTH)


def by_bracket(numbers: Sequence[int]) -> str:
    return "/".join(map(str, numbers if len(set(numbers)) > 1 else numbers[:1]))
