"""Spellcasters."""

from deckwright.engine import Engine
from deckwright.games.spellcasters.board import board_lines
from deckwright.games.spellcasters.bot import SensibleBot
from deckwright.games.spellcasters.cards import is_only_text
from deckwright.games.spellcasters.effects import HANDLERS
from deckwright.games.spellcasters.match import Spellcasters
from deckwright.model.values import Number

ENGINE = Engine(
    match=Spellcasters,
    bot=SensibleBot(),
    board=board_lines,
    fields=("kind", "mana"),
    settings={
        **dict.fromkeys(("classes", "ember_thresholds", "zombie"), dict),
        **dict.fromkeys(("ember_extra_damage", "ember_extra_targets", "ember_per_burning", "max_ember"), int),
        **dict.fromkeys(("cards_per_turn", "max_structures", "max_effects_per_turn", "max_turns"), int),
        "ember_mana_factor": Number,
    },
    has_secrets=True,
    verbs=frozenset(HANDLERS),
    is_only_text=is_only_text,
)
