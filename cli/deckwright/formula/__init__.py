"""The expression language of rulesets: a bounded, exact subset of Python's expressions."""
