"""Writes a small game of a designer's own."""

from pathlib import Path


def own_game(cards, rules, methods, seats="{min: 1, max: 6}"):
    """Gives the options that play it. The cards are in cards.csv."""
    Path("cards.csv").write_text(cards, "utf-8")
    fields = "fields: {points: {type: integer, default: 0}}"
    Path("game.yaml").write_text(f"format: 1\nid: mine\nseats: {seats}\n{fields}\n{rules}\n", "utf-8")
    head = 'from deckwright.engine import CardGame, effect\n\nclass Mine(CardGame):\n    game = "game.yaml"\n'
    Path("game.py").write_text(head + methods, "utf-8")
    return {"game": "game.yaml", "engine_file": "game.py"}
