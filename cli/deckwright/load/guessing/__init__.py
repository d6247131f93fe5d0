"""A ruleset for a sheet that has none, worked out from its columns."""
