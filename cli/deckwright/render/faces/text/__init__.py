"""The words on a card: their markup, their fonts, and fitting them into boxes."""
