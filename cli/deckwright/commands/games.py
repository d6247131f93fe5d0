"""`deckwright games` and `deckwright schema`."""

from typing import Annotated, Any

import typer

from deckwright.commands import options
from deckwright.commands.findings import reporting
from deckwright.commands.terminal import safe, say, say_json, say_table, styled
from deckwright.load.problems import EXAMPLES, allowed
from deckwright.load.ruleset.documents import built_in_games
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.model.field import Field
from deckwright.model.names import listed
from deckwright.model.ruleset import MAIN, Rule, Ruleset
from deckwright.model.values import jsonable, show

GAMES_EXAMPLES = options.examples("deckwright games", "deckwright games dice-duel", "deckwright games my-game.yaml")
SCHEMA_EXAMPLES = options.examples(
    "deckwright schema my-game.yaml > my-game.schema.json", "deckwright schema dice-duel --set max_health=8"
)
_GAME_HELP = "A built-in game or a ruleset file."


def games(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=_GAME_HELP, autocompletion=options.complete_game)
    ] = None,
    format: options.ReportFormat = options.TextOrJson.text,
    settings: options.Settings = None,
) -> None:
    """List the built-in games, or explain one game's fields, cost, rules and settings."""
    as_json = format is options.TextOrJson.json
    with reporting((lambda found: {"games": [], "findings": [each.to_json() for each in found]}) if as_json else None):
        changes = dict(options.pairs(settings, "--set"))
        rulesets = [load_ruleset(name, changes) for name in ([game] if game else built_in_games())]
    if as_json:
        say_json({"games": [_description(ruleset) for ruleset in rulesets], "findings": []})
    elif game:
        _explain(rulesets[0])
    else:
        say_table([[ruleset.id, ruleset.spec.description or ruleset.title] for ruleset in rulesets])
        say("\n`deckwright games GAME` explains one; `deckwright new deck deck.yaml --game GAME` starts a deck.")


def schema(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            help=f"{_GAME_HELP} `ruleset` gives the schema of rulesets.",
            autocompletion=options.complete_game,
        ),
    ],
    settings: options.Settings = None,
) -> None:
    """Print the JSON Schema with which an editor completes and checks a game's deck files."""
    from deckwright.load.deck_schema import deck_schema
    from deckwright.load.ruleset.schema import ruleset_schema

    with reporting():
        changes = dict(options.pairs(settings, "--set"))
        say_json(ruleset_schema() if game == "ruleset" else deck_schema(load_ruleset(game, changes)))


def _description(ruleset: Ruleset) -> dict[str, Any]:
    spec = ruleset.spec
    own_fields = {name: ruleset.fields[name] for name in [*spec.required, *spec.fields] if name in ruleset.fields}
    return {
        "id": ruleset.id,
        "title": ruleset.title,
        "description": spec.description,
        "fields": {name: _field(field, name in ruleset.required) for name, field in own_fields.items()},
        "abilities": {verb: " ".join(ability.text.split()) for verb, ability in spec.abilities.items()},
        "cost": {name: " ".join(formula.split()) for name, formula in spec.cost.items()},
        "values": {name: " ".join(formula.split()) for name, formula in (spec.values | spec.deck_values).items()},
        "choices": {name: _field(field, field.default is None) for name, field in spec.choices.items()},
        "sections": list(spec.sections),
        "rules": {name: _rule(rule, ruleset) for name, rule in spec.rules.items()},
        "settings": jsonable(ruleset.settings),
    }


def _field(field: Field, required: bool) -> str:
    if field.ignore:
        return "ignored"
    conditions = [f"{name} {listed(values, 'or')}".strip() for name, values in field.required_when.items()]
    notes = [
        None if field.notation in ("distance", "placeholder") else allowed(field),
        field.notation and f"written like {EXAMPLES[field.notation]}",
        "required" if required else conditions and f"required with {listed(conditions)}",
        field.default is not None and f"default {show(field.default)}",
    ]
    return f"{field.description or ''} ({'; '.join(note for note in notes if note)})".strip()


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


def _explain(ruleset: Ruleset) -> None:
    described = _description(ruleset)
    say(f"{styled(ruleset.title, bold=True)}: {safe(ruleset.label())}")
    if ruleset.spec.description:
        say(safe(ruleset.spec.description))
    described["cost"] = described["cost"] or {"cost": "as written on each card"}
    described["sections"] = {
        name: section.description or ("counts in no rule" if section.ignore else "")
        for name, section in ruleset.spec.sections.items()
        if name != MAIN
    }
    described["settings"] = dict(_flattened(ruleset.settings))
    for heading in ("fields", "abilities", "cost", "values", "choices", "sections", "rules", "settings"):
        if described[heading]:
            say(f"\n{styled(heading.capitalize(), 'cyan', bold=True)}")
            say_table(list(described[heading].items()), indent="  ")


def _flattened(settings: dict[str, Any], prefix: str = "") -> list[tuple[str, str]]:
    """A table too long for a line is listed by the dotted names that --set takes."""
    rows = []
    for name, value in settings.items():
        if isinstance(value, dict) and len(show(value)) > 90:
            rows += _flattened(value, f"{prefix}{name}.")
        else:
            rows.append((prefix + name, show(value)))
    return rows
