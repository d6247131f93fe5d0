"""How well a player stands, roughly, in points of HP. The search bot judges the end of a play-out by it."""

from deckwright.games.spellcasters.arena import Arena

_MANA, _EMBER, _CARD = 2, 1, 1
# Of a card that does something each turn, for each mana that it cost.
_LASTING = 1.5


def standing(arena: Arena, side: int) -> float:
    player, bodies = arena.players[side], arena.bodies
    commands = arena.settings["classes"][player.mage_class]["commands"]
    worth: float = bodies[side].health - sum(fire.amount * fire.turns for fire in bodies[side].fires)
    worth += _MANA * player.mana + _EMBER * player.ember + _CARD * len(player.hand)
    # Only so many minions can attack in a turn.
    attacks = sorted((bodies[each].attack for each in player.minions), reverse=True)
    worth += 2 * sum(attacks[:commands]) + 0.5 * sum(attacks[commands:])
    cards = [card for card, _ in player.environment]
    for each in player.minions + player.structures:
        worth += bodies[each].health / 2
        cards += filter(None, [bodies[each].card])
    return worth + _LASTING * sum(card.mana for card in cards if card.on_resource)
