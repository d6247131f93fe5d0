"""Rules and cost terms as sentences with blanks: read from a ruleset's formulas, and written back as formulas."""
