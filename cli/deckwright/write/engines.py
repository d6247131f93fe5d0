"""The commented games that `new engine` writes."""

import json
import keyword
import re
import textwrap
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from string import Template

from deckwright.formula.clauses import clause_pattern, clauses_of, texts_in
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.write.decks import game_reference

KINDS = ("duel", "shared", "market")

# For each number that a game needs, the names that a field with that meaning may have, likeliest first.
_POINTS = ("points", "vp", "victory", "victory_points", "score", "prestige", "value")
_ROLES: dict[str, dict[str, tuple[str, ...]]] = {
    "duel": {
        "attack": ("attack", "atk", "power", "strength", "damage", "dmg", "might"),
        "health": ("health", "hp", "life", "toughness", "defense", "defence", "def", "armor", "armour"),
    },
    "shared": {"points": _POINTS},
    "market": {"coins": ("coins", "coin", "money", "gold", "treasure", "income", "trade"), "points": _POINTS},
}

# For each method that a game may get: its wordings, parted by bars, and its body.
_DRAW = ("Draw N cards|+N cards", "self.me.draw(number)")
_DISCARD = (
    "for card in self.chance.sample(player.hand, min(number, len(player.hand))):\n    self.put(card, player.discard)"
)
_DISCARDS = {
    "discard_cards": ("Discard N cards", _DISCARD.replace("player", "self.me")),
    "force_discard": (
        "Each other player discards N cards|Each opponent discards N cards|Your opponent discards N cards",
        f"for player in self.others:\n{textwrap.indent(_DISCARD, '    ')}",
    ),
}
_SCORES = {
    "gain_points": ("Gain N points|Score N points|+N points|Gain N VP|+N VP", "self.me.score += number"),
    "lose_points": ("Lose N points|-N points", "self.me.score -= number"),
    "take_points": (
        "Each other player loses N points|Each opponent loses N points",
        "for player in self.others:\n    player.score -= number",
    ),
}
_EFFECTS = {
    "duel": {
        "deal_damage": (
            "Deal N damage|Deal N damage to the opponent|Deal N damage to your opponent|Deal N damage to any target",
            "for player in self.others[:1]:\n    self.hurt(player, number)",
        ),
        "damage_all": (
            "Deal N damage to all enemies|Deal N damage to each enemy|Deal N damage to all enemy minions",
            "for player in self.others:\n    for card in player.field:\n        self.wound(card, number)",
        ),
        "heal": ("Restore N health|Gain N health|Gain N life|Heal N|Heal N health", "self.me.life += number"),
        "gain_energy": ("Gain N energy|Gain N mana|+N energy|+N mana", "self.me.energy += number"),
        "charge": ("Charge|Haste|Swift|Rush", "card.ready = True"),
        "taunt": ("Taunt|Guard", "card.draws_attacks = True"),
        "draw_cards": _DRAW,
        **_DISCARDS,
    },
    "shared": {
        "draw_cards": _DRAW,
        "play_again": ("Play again|Play another card|Take another turn", "self.plays_left += 1"),
        "steal": (
            "Steal a card|Steal a random card",
            "for player in [player for player in self.others if player.hand][:1]:\n"
            "    self.put(self.chance.choice(player.hand), self.me.hand)",
        ),
        **_SCORES,
        **_DISCARDS,
    },
    "market": {
        "draw_cards": (_DRAW[0], "self.draw(self.me, number)"),
        "gain_coins": ("+N coins|Gain N coins|+$N|+N gold|Gain N gold|+N money", "self.purse += number"),
        "gain_buys": ("+N buy|+N buys", "self.buys += number"),
        "gain_actions": ("+N actions", "self.actions += number"),
        **_SCORES,
        **_DISCARDS,
    },
}
# For a ruleset that does not say which cards are the market.
_STOCKING = """\
        # The ruleset has no shared section, so the cheapest cards are the starting decks, and the rest are for sale.
        self.market, cheapest = [], min(card.cost for card in self.cards())
        for card in self.cards():
            if card.cost > cheapest:
                self.put(card, self.market)
"""


def markets_of(ruleset: Ruleset) -> list[str]:
    return [name for name in ruleset.shared_sections if name != MAIN]


def usual_kind(ruleset: Ruleset) -> str:
    return "shared" if MAIN in ruleset.shared_sections else "market" if markets_of(ruleset) else "duel"


def fields_for_roles(ruleset: Ruleset, kind: str) -> dict[str, str | None]:
    """A field of numbers for each role: by its name if possible, and else the first that is free."""
    fields = ruleset.spec.fields.items()
    free = [name for name, field in fields if {"integer", "number"} & set(field.type) and not field.ignore]
    chosen = {role: next((name for name in names if name in free), None) for role, names in _ROLES[kind].items()}
    spare = (name for name in free if name not in (*chosen.values(), "cost", "id"))
    return {role: name or next(spare, None) for role, name in chosen.items()}


def starter_engine(path: Path, ruleset: Ruleset, kind: str, cards: Iterable[Card]) -> str:
    game, effects = game_reference(ruleset, path.parent), _effects(kind, ruleset, cards)
    name = "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", ruleset.id))
    is_usable = name[:1].isalpha() and not keyword.iskeyword(name) and name != "CardGame"
    market = next(iter(markets_of(ruleset)), "market").replace("-", "_")
    texts = " or ".join(
        f"card.{each}" if _is_attribute(each) else f"card[{_literal(each)}]" for each in ruleset.text_fields
    )
    parts = {
        "name": name if is_usable else "MyGame",
        "game": _literal(game),
        "imports": "CardGame, effect" if effects else "CardGame",
        "effects": "".join(effects),
        "market": f"self.{market}" if _is_attribute(market) else f"getattr(self, {_literal(market)})",
        "has_text": f"({texts})" if " or " in texts else texts,
        "zones": "" if markets_of(ruleset) else '    shared_zones = {"market": "everyone"}\n',
        "stocking": "" if markets_of(ruleset) else _STOCKING,
    }
    for role, field in fields_for_roles(ruleset, kind).items():
        parts[role] = field if field and _is_attribute(field) else role
        # Where the text gives the coins or points, a card has none beside them.
        is_in_text = any(f"def gain_{role}(" in effect for effect in effects)
        parts[f"{role}_value"] = _number_in(field, ruleset) if field else "0" if is_in_text else "card.cost or 1"
    return Template(files(__package__).joinpath("starter_engines", f"{kind}.txt").read_text("utf-8")).substitute(parts)


def _effects(kind: str, ruleset: Ruleset, cards: Iterable[Card]) -> list[str]:
    """A method for each common clause that the cards have."""
    texts = {
        (text, card.name) for card in cards for name in ruleset.text_fields for text in texts_in(card.fields.get(name))
    }
    clauses = {clause for text, name in texts for clause in clauses_of(text[: limits.CLAUSE_TEXT_CHARACTERS], name)}
    methods = []
    for method, (wordings, body) in _EFFECTS[kind].items():
        patterns = {wording: clause_pattern(wording) for wording in wordings.split("|")}
        if found := [
            each for each, pattern in patterns.items() if any(pattern.place_in(clause) == 0 for clause in clauses)
        ]:
            given = ", number" if patterns[found[0]].read else ", card" if body.startswith("card.") else ""
            lines = [
                *(f'@effect("{each}")' for each in found),
                f"def {method}(self{given}):",
                textwrap.indent(body, "    "),
            ]
            methods.append("\n" + textwrap.indent("\n".join(lines), "    ") + "\n")
    return methods


def _number_in(field: str, ruleset: Ruleset) -> str:
    value = f"card.{field}" if _is_attribute(field) else f"card[{_literal(field)}]"
    if set(ruleset.spec.fields[field].type) <= {"integer", "number", "null"}:
        return f"{value} or 0"
    return f"{value} if isinstance({value}, int) else 0"


def _is_attribute(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name)


def _literal(text: str) -> str:
    """A ruleset may be a stranger's, so its words go into the code only as strings."""
    return json.dumps(text, ensure_ascii=False)
