"""Formulas and templates that compare `card.cost` with text come to read `card.cost_text`."""

from contextlib import suppress

from deckwright.files.text import decode
from deckwright.jobs.upgrade.draft import Draft
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import counted
from deckwright.model.ruleset import COST_TEXT, Ruleset
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.templating.cost_as_text import costs_compared_with_text
from deckwright.render.faces.templating.running import own_templates
from deckwright.write.splicing.text import FileText, Splice
from deckwright.write.upgrades import formulas_with_cost_text, with_anchored_formulas


def use_cost_text(draft: Draft, name: str) -> None:
    ruleset = draft.loader.ruleset(name)
    for layer in draft.merged(name).own_layers:
        if formulas := formulas_with_cost_text(layer, ruleset):
            _require_cost_text(ruleset, file := layer.source.name)
            draft.put(file, with_anchored_formulas(file, draft.workspace.read(file), formulas))
            changes = (f"{'.'.join(map(str, path))} is now: {' '.join(new.split())}" for path, new in formulas.items())
            draft.set_values(file, formulas, *changes)
    templates = []
    # A template that is missing is for `render` to report.
    with suppress(DeckwrightError):
        templates = own_templates(draft.workspace, layouts_of(ruleset))
    for template in templates:
        use_cost_text_in_template(draft, template.name, ruleset)


def use_cost_text_in_template(draft: Draft, name: str, ruleset: Ruleset | None) -> None:
    data = draft.workspace.read(name)
    file = FileText(name, data, decode(name, data).encoding)
    if (spans := costs_compared_with_text(file.text)) and not (ruleset and ruleset.spec.cost):
        if ruleset:
            _require_cost_text(ruleset, name)
        change = f"It reads card.{COST_TEXT} in {counted(len(spans), 'comparison')} with text."
        draft.put(name, file.spliced(Splice(*span, f"card.{COST_TEXT}") for span in spans), change)


def _require_cost_text(ruleset: Ruleset, name: str) -> None:
    if not ruleset.means_cost_text(COST_TEXT):
        message = f"{name} compares card.cost with text, and so needs card.{COST_TEXT}; but the game has its own."
        raise usage_error(message, f"Give the game's own {COST_TEXT} another name first.")
