"""A game in words, and as a schema for editors."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.load.loader import Loader
from deckwright.load.ruleset.inheritance import built_in_games as built_in_games
from deckwright.load.shipped import shipped_decks
from deckwright.load.values.problems import allowed
from deckwright.model.field import Field
from deckwright.model.names import listed
from deckwright.model.notations import notation_of
from deckwright.model.ruleset import Rule, Ruleset
from deckwright.model.values import Report, show


@dataclass(frozen=True)
class GameDescription(Report):
    """Each mapping goes from a name to what it means, in a line; `settings` has their values."""

    id: str
    title: str
    description: str | None
    fields: dict[str, str]
    abilities: dict[str, str]
    cost: dict[str, str]
    estimate: dict[str, str]
    # The field that `estimate` is an estimate of.
    estimate_of: str
    values: dict[str, str]
    choices: dict[str, str]
    sections: dict[str, str]
    rules: dict[str, str]
    settings: dict[str, Any]
    # The ruleset's file and any changed settings.
    label: str = field(repr=False)
    # Names that stand for decks wherever a file is taken.
    starters: list[str]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"sections": list(self.sections)}


def describe(loader: Loader, game: str) -> GameDescription:
    ruleset = loader.ruleset(game)
    spec = ruleset.spec
    own_fields = {name: ruleset.fields[name] for name in [*spec.required, *spec.fields] if name in ruleset.fields}
    return GameDescription(
        id=ruleset.id,
        title=ruleset.title,
        description=spec.description,
        fields={name: _field(part, name in ruleset.required) for name, part in own_fields.items()},
        abilities={verb: " ".join(ability.text.split()) for verb, ability in spec.abilities.items()},
        cost=_formulas(spec.cost),
        estimate=_formulas(spec.estimate),
        estimate_of=spec.estimate_of,
        values=_formulas(spec.values | spec.deck_values),
        choices={name: _field(part, part.default is None) for name, part in spec.choices.items()},
        sections={
            name: section.description or ("counts in no rule" if section.ignore else "shared" if section.shared else "")
            for name, section in spec.sections.items()
        },
        rules={name: _rule(rule, ruleset) for name, rule in spec.rules.items()},
        settings=ruleset.settings,
        label=ruleset.label(),
        starters=[Path(file).stem for file in shipped_decks(ruleset)],
    )


def schema(loader: Loader, game: str) -> dict[str, Any]:
    """The JSON Schema of a game's deck files or, for the word `ruleset`, that of rulesets."""
    from deckwright.write.deck_schema import deck_schema
    from deckwright.write.ruleset_schema import ruleset_schema

    return ruleset_schema() if game == "ruleset" else deck_schema(loader.ruleset(game))


def _formulas(named: dict[str, str]) -> dict[str, str]:
    return {name: " ".join(formula.split()) for name, formula in named.items()}


def _field(part: Field, required: bool) -> str:
    if part.ignore:
        return "ignored"
    notation = notation_of(part)
    conditions = [f"{name} {listed(values, 'or')}".strip() for name, values in part.required_when.items()]
    notes = [
        None if notation.describes_itself else allowed(part),
        notation.example and f"written like {notation.example}",
        "required" if required else conditions and f"required with {listed(conditions)}",
        part.default is not None and f"default {show(part.default)}",
    ]
    return f"{part.description or ''} ({'; '.join(note for note in notes if note)})".strip()


def _rule(rule: Rule, ruleset: Ruleset) -> str:
    def bound(formula: str) -> str:
        return f"{formula} ({show(ruleset.settings[formula])})" if formula in ruleset.settings else formula

    subject = f"each card: {rule.each}" if rule.each else rule.check or rule.count or f"sum of {rule.sum}"
    clauses = [subject, rule.sections and f"in {listed(rule.sections)}", rule.per and f"per {rule.per}"]
    if rule.min and rule.min == rule.max:
        clauses.append(f"exactly {bound(rule.min)}")
    else:
        clauses += [rule.min and f"at least {bound(rule.min)}", rule.max and f"at most {bound(rule.max)}"]
    clauses += [rule.where and f"where {rule.where}", rule.when and f"when {rule.when}"]
    formal = " ".join(", ".join(clause for clause in clauses if clause).split())
    explanation = f"{rule.description} ({formal})" if rule.description else formal
    return f"Warning: {explanation}" if rule.severity == "warning" else explanation
