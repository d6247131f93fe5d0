"""The Spellcasters bot."""
