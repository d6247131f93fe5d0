"""The ruleset that `cost --fit` writes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from deckwright.checks.cost_report import Fit
from deckwright.formula.errors import FormulaError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.load.guessing.inference import game_names, ruleset_head
from deckwright.load.yaml.flow import flow
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, field_key
from deckwright.model.options import option
from deckwright.model.ruleset import Ruleset
from deckwright.write.decks import game_reference
from deckwright.write.splicing.spelling import inline
from deckwright.write.splicing.values import unquoted


def ruleset_with_estimate(path: Path, game: Ruleset, fit: Fit) -> bytes:
    """It extends the game or, for a sheet that has none, repeats what was worked out from its columns."""
    game_id, title = game_names(str(path))
    if game.is_inferred:
        body = _requiring_only_what_is_priced(game, fit)
    else:
        title, body = game.title, f"extends: {flow(game_reference(game, path.parent))}\n"
    lines = list(_estimate_lines(game, fit)) if fit.terms else []
    if fit.budgets:
        lines += [
            "# The budgets that the cards keep to.",
            "rules:",
            *(f"  {each.as_a_rule()}" for each in fit.budgets),
        ]
    text = f"{ruleset_head(game_id, title)}{body}\n" + "\n".join(lines) + "\n"
    _require_usable(game, fit)
    return text.encode()


def _estimate_lines(game: Ruleset, fit: Fit) -> Iterator[str]:
    yield "# What a card should cost, going by the others. Edit it freely: it replaces no printed cost."
    if fit.target != game.spec.estimate_of:
        yield f"estimate_of: {flow(fit.target)}"
    if worth := {name: None for name in game.spec.worth if name not in fit.worth} | fit.worth:
        yield f"worth: {flow(worth)}"
    yield "estimate:"
    for term in fit.terms:
        remark = f"{term.interval_in_words()}, from {counted(term.cards, 'card')}"
        yield f"  {flow(term.name)}: {inline(unquoted(term.formula))}  # {remark}"
    new_names = {field_key(term.name) for term in fit.terms}
    yield from (f"  {flow(name)}: null" for name in game.spec.estimate if field_key(name) not in new_names)


def _require_usable(game: Ruleset, fit: Fit) -> None:
    """An option's formula may read things that an estimate may not."""
    spec = game.spec.model_copy(update={"estimate": {term.name: term.formula for term in fit.terms}})
    vocabulary = Vocabulary(replace(game, spec=spec))
    try:
        if any("deck" in vocabulary.reads(term.formula).roots for term in fit.terms):
            raise FormulaError("it reads `deck`")
    except FormulaError as error:
        hint = f"Let {option('where')} and {option('using')} read only a card's own fields."
        raise usage_error(f"The formula cannot be saved as an estimate: {error.message}.", hint) from None


def _requiring_only_what_is_priced(game: Ruleset, fit: Fit) -> str:
    """So that a new card can be priced before the rest of it is filled in."""
    read = Vocabulary(game).fields_read(term.formula for term in fit.terms)
    stats = [name for name in game.required if name in read and game.fields[name].is_numeric]
    body = re.sub(r"(?m)^(?:format|id|title): .*\n", "", game.text)
    return re.sub(r"(?m)^required: .*$", lambda _: f"required: {flow(stats)}", body)
