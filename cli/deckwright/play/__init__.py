"""Match engines, bots and simulation."""
