"""A small game with a deck in each format, and what tests do to its cards."""

from pathlib import Path

GAME = "format: 1\nid: wilds\nsources: [cards.csv]\nfields:\n  attack: {type: integer}\n"


CARDS = "Name,Cost,Attack\nWolf,3,2\nBear,5,4\n"


DECKS = {
    "a.txt": "# Mine\n2x Wolf # fast\n1 Bear\n",
    "b.yaml": "game: game.yaml\ncards:\n  - 2 Wolf  # fast\n  - 1 Bear\n  - {name: Wolf, notes: spare}\n",
    "c.yaml": "game: game.yaml\ncards:\n  Wolf: 2\n  Bear: 1\n",
    "decks/d.csv": "Qty,Card Name\n2,Wolf\n1,Bear\n",
}


def change(studio, file, key, home=None, **answers):
    return studio("change_cells", file=file, row={"key": key, "answers": answers}, home=home)


def paste(studio, text, file="cards.csv", below=()):
    columns = [each["name"] for each in studio("card_cells", file=file, keys=[], added=[])["columns"]]
    return studio.answer("paste_rows", file=file, text=text, added=[], columns=columns, below=list(below), query={})


def saved(studio, file="cards.csv", name=None):
    studio("save", file=file)
    return Path(name or file).read_text("utf-8-sig")


def decks():
    return {name: Path(name).read_text("utf-8") for name in DECKS}
