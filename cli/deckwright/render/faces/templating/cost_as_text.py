"""Where a template compares a card's cost with text, which is what `card.cost_text` is for."""

import re

_COST = r"""\bcard(?:\.cost\b|\[\s*["']cost["']\s*\])"""
# Not a numeral, which a cost that is a number never equalled.
_TEXT = r"""(?:"(?![\d.+-]+")[^"\n]{0,200}"|'(?![\d.+-]+')[^'\n]{0,200}')"""
_TEXTS = rf"(?:{_TEXT}|[\[(]\s*{_TEXT}(?:\s*,\s*{_TEXT})*[\s,]*[\])])"
_COMPARED = r"\s*(?:==|!=|(?:not\s+)?in\b)\s*"
_COMPARISON = re.compile(rf"({_COST}){_COMPARED}{_TEXTS}|{_TEXT}{_COMPARED}({_COST})(?!\s*[|.\[])")
_TAG = re.compile(r"\{#.*?(?:#\}|\Z)|(\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z))", re.DOTALL)


def costs_compared_with_text(template: str) -> list[tuple[int, int]]:
    """Where each such `card.cost` starts and ends."""
    tags = (tag.span(1) for tag in _TAG.finditer(template) if tag[1])
    return [match.span(1 if match[1] else 2) for span in tags for match in _COMPARISON.finditer(template, *span)]
