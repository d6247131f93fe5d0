"""Works out a cost formula from cards that were costed by feel."""
