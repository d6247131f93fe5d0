"""House rules that ask for a way of playing which their engine has given up move to the one that it has."""

from deckwright.formula.vocabulary import Vocabulary
from deckwright.games import built_in_engines
from deckwright.jobs.upgrade.pending import PendingUpgrade
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import show


def use_fixed_settings(pending: PendingUpgrade, name: str) -> None:
    ruleset = pending.loader.ruleset(name)
    engine = built_in_engines().get(ruleset.spec.engine or "")
    for setting, value in engine.fixed_settings.items() if engine else ():
        if ruleset.settings.get(setting) == value:
            continue
        needed = f"Matches are played only with {setting} as {show(value)}."
        if _decides_verdicts(ruleset, setting):
            pending.notes.append(f"{needed} The formulas of {name} use that name, so change it yourself.")
        else:
            values: dict[tuple[str | int, ...], object] = {("settings", setting): value}
            if setting not in ruleset.settings:
                values["setting_types", setting] = {"const": value}
            pending.set_values(name, values, f"{needed} It now says so.")


def _decides_verdicts(ruleset: Ruleset, setting: str) -> bool:
    spec, vocabulary = ruleset.spec, Vocabulary(ruleset)
    formulas = [formula for rule in spec.rules.values() for formula in rule.formulas().values()]
    formulas += [*spec.cost.values(), *spec.values.values(), *spec.deck_values.values()]
    return setting in spec.deck_values or any(setting in vocabulary.reads(formula).settings for formula in formulas)
