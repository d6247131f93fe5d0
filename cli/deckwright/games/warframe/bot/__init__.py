"""The bot: it looks for a kill, and otherwise buys by rules of thumb."""
