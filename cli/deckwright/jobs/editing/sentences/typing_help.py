"""For a formula that is being typed: the words that could come next, and where it is at fault."""

import ast
from dataclasses import dataclass

from deckwright.formula.errors import FormulaError
from deckwright.formula.syntax import parse, part_named, spans_in, text_of
from deckwright.formula.vocabulary import Vocabulary
from deckwright.jobs.editing.sentences.blanks import literal
from deckwright.jobs.editing.sentences.traits import Traits
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import show

_MOST_VALUES = 40
_FUNCTIONS = {
    "min": "the least of some numbers",
    "max": "the greatest of some numbers",
    "abs": "a number without its sign",
    "floor": "rounds down",
    "ceil": "rounds up",
    "round": "rounds to the nearest",
    "len": "how many are in a list",
    "sum": "adds up a list",
    "any": "true if one of a list is",
    "all": "true if all of a list are",
    "number": "a stat, or 0 if it is blank",
    "clause": 'the N of "Deal N damage" in a text',
}


def completions(traits: Traits) -> list[tuple[str, str]]:
    """Each with what it means."""
    ruleset, spec = traits.ruleset, traits.ruleset.spec
    fields = dict.fromkeys([*traits.all, *(name for name, part in spec.fields.items() if not part.ignore)])
    words = {part_named("card", name): f"the card’s {ruleset.title_of(name)}" for name in fields if name != "count"}
    words |= {part_named("deck", name): f"the cards in the deck’s {name} section" for name in spec.sections}
    words |= {part_named("choices", name): "what the deck has chosen" for name in spec.choices}
    words |= dict.fromkeys(spec.deck_values, "a value of the deck")
    words |= {name: f"a setting, now {show(value)[:30]}" for name, value in ruleset.settings.items()}
    words |= {f"{name}(": meaning for name, meaning in _FUNCTIONS.items()}
    words |= {literal(it): each.title for each in traits.all.values() for it in each.choices[:_MOST_VALUES]}
    return list(words.items())


@dataclass(frozen=True)
class FormulaFault:
    """The formula is `before`, `part` and `after`, and `part` is at fault."""

    before: str
    part: str
    after: str
    message: str
    hint: str | None


def fault_in(formula: str, ruleset: Ruleset) -> FormulaFault | None:
    if not (formula := formula.strip()) or not (error := _error(formula, ruleset)):
        return None
    start, end = _place_of(error, formula, ruleset)
    hint = None if "under `" in (error.hint or "") else error.hint
    hint = hint or 'Pick from the list that shows as you type, and put words in quotes: "Fire".'
    message = f"{error.message[0].upper()}{error.message[1:]}."
    return FormulaFault(
        formula[:start], formula[start:end], formula[end:], message, hint.partition(" If it has a comma")[0]
    )


def _error(formula: str, ruleset: Ruleset) -> FormulaError | None:
    try:
        Vocabulary(ruleset).reads(formula)
    except FormulaError as error:
        return error
    return None


def _place_of(error: FormulaError, formula: str, ruleset: Ruleset) -> tuple[int, int]:
    """The shortest part that has the same fault by itself."""
    try:
        parts = [node for node in ast.walk(parse(formula)) if isinstance(node, ast.expr)]
    except FormulaError as unread:
        cause = unread.__context__
        if not isinstance(cause, SyntaxError):
            return 0, len(formula)
        start = min(cause.offset or len(formula), len(formula)) - 1
        return start, max(start + 1, (cause.end_offset or 0) - 1)
    alike = (it for it in parts if (own := _error(text_of(it), ruleset)) and own.message == error.message)
    return min(spans_in(formula, alike), key=lambda span: span[1] - span[0], default=(0, len(formula)))
