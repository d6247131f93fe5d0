"""The pictures on a card: art, icons and the built-in symbols."""
