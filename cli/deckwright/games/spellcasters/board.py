"""Spellcasters as lines for a terminal."""

from deckwright.engine import BoardLine
from deckwright.games.spellcasters.arena import Arena, View
from deckwright.games.spellcasters.cards import Card, extra_damage, extra_targets, price_in_words
from deckwright.games.spellcasters.moves import prompt
from deckwright.games.spellcasters.state import Body
from deckwright.games.spellcasters.targeting import PICKED


def board(view: View) -> list[BoardLine]:
    side, arena = view.side, view.arena
    player = arena.players[side]
    lines: list[BoardLine] = [*_seat_lines(arena, 1 - side), *_seat_lines(arena, side), [("Your hand", None)]]
    for number, card in enumerate(player.stacks(), 1):
        copies, price = player.hand.count(card), price_in_words(card, player.ember, arena.settings)
        details = f"{_kind(card)}, {price}{_rules(card)}{_ember_powers(card, player.ember, arena)}"
        lines.append(_line(f"[{number}]", f"{card.name} x{copies}" if copies > 1 else card.name, card, details))
    asked = prompt(arena, arena.question) if arena.question else "Waiting for your opponent"
    return [*lines, [(f"{arena.phase} phase. {asked}.", None)]]


def _seat_lines(arena: Arena, side: int) -> list[BoardLine]:
    player, mage = arena.players[side], arena.bodies[side]
    totals = (
        f": {mage.health} HP, {player.mana} mana, {player.ember} Ember, {len(player.hand)} in hand, "
        f"{len(player.deck)} in deck, {player.dead_minions} dead{_fires(mage)}"
    )
    lines: list[BoardLine] = [[(f"{mage.name} ({player.mage_class})", player.mage_class), (totals, None)]]
    for zone in (player.minions, player.structures):
        for number, body in enumerate((arena.bodies[each] for each in zone), 1):
            attack = f"attack {body.attack}, " if body.kind == "minion" else ""
            spent = ", has attacked" if body.id in arena.have_attacked else ""
            details = f"{attack}health {body.health}/{body.full_health}{spent}{_fires(body)}{_rules(body.card)}"
            lines.append(_line(f"{body.kind} [{number}]", body.name, body.card, details))
    for card, turns in player.environment:
        stay = f"turns left: {turns}" if turns else "stays"
        lines.append(_line("environment", card.name, card, stay + _rules(card)))
    return lines


def _line(label: str, name: str, card: Card | None, details: str) -> BoardLine:
    return [(f"  {label} ", None), (name, card.piece.fields.get("class") if card else None), (f"  {details}", None)]


def _kind(card: Card) -> str:
    if card.kind == "minion":
        return f"minion {card.attack}/{card.health}"
    if card.kind == "structure":
        return f"structure, health {card.health}"
    return f"{card.kind}, duration {card.duration}" if card.duration else card.kind


def _fires(body: Body) -> str:
    return "".join(f", burning {fire.amount} x{fire.turns}" for fire in body.fires)


def _rules(card: Card | None) -> str:
    return f" - {card.piece.wording}" if card and card.piece.wording else ""


def _ember_powers(card: Card, ember: int, arena: Arena) -> str:
    damage, targets = extra_damage(card, ember, arena.settings), extra_targets(card, ember, arena.settings)
    powers = []
    if damage and any(effect.verb in ("damage", "drain") for effect in card.effects):
        powers.append(f"+{damage} damage")
    if targets and any(effect.target in PICKED for effect in card.effects):
        powers.append(f"+{targets} {'target' if targets == 1 else 'targets'}")
    return f" [Ember: {', '.join(powers)}]" if powers else ""
