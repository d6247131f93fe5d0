"""YAML's syntax errors, in words for someone who did not set out to learn YAML."""

import re

import yaml

from deckwright.model import limits
from deckwright.model.finding import Finding
from deckwright.model.source import Position, Source

QUOTE_HINT = "If this is text, put all of it in quotes."

_VALUE = r"^\s*(?:-\s+)?(?:[^:#{\[]+:\s+)?"
# What the faulty line looks like, and what to say about it. The first match wins.
_TRAPS = (
    (r"^\s*(?://|/\*)", "JSON and YAML have no // comments.", "Remove it or, in YAML, start it with #."),
    (r"^ *\t", "YAML does not allow tabs for indenting.", "Indent with spaces."),
    (r"^(?:<{7}|={7}|>{7})", "This line is left over from a merge conflict.", "Keep one side and remove the markers."),
    (
        _VALUE + r"(?:\{[^{}:]*\}|\[[^\[\]]*\])\s*[^\s,#\]}]",
        "YAML takes text that starts with { or [ for a mapping or a list.",
        QUOTE_HINT,
    ),
    (_VALUE + r"[*&!%@`|>]", "Unquoted text cannot start with * & ! % @ ` | or >.", QUOTE_HINT),
    (
        _VALUE + r"""(?:"[^"]*"|'[^']*')\s*[^\s,:#\]}]""",
        "The text goes on after its closing quote.",
        "Put all of it in the other kind of quotes.",
    ),
    (
        r"""^\s*(?:-\s+)?[^:#{\["']+:\s+[^#{\["']*:(?:\s|$)""",
        "Unquoted text cannot contain a colon and a space.",
        QUOTE_HINT,
    ),
    (
        r"""\{[^"']*:\s+[^\s,:{}\["'][^,:{}\["']*[\[{]""",
        "Between { and }, unquoted text cannot contain a bracket or a brace.",
        "Put the whole text or formula in quotes.",
    ),
)
_UNCLOSED = {
    "while parsing a flow mapping": ("A comma or a closing } is missing", "{"),
    "while parsing a flow sequence": ("A comma or a closing ] is missing", "["),
    "while scanning a quoted scalar": ("A closing quote is missing", "quote"),
}


def syntax_finding(error: yaml.YAMLError, source: Source) -> Finding:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return _control_character(error, source)
    at = _position(error.problem_mark, source)
    problem = error.problem or ""
    if "nesting depth" in problem:
        return too_deep(at)
    if "escape" in problem or "hexdecimal" in problem:
        message = "Between double quotes, a backslash starts an escape."
        return Finding("syntax", message, "Use single quotes, or write \\\\ or /.", at)
    for number in range(max(1, at.line - 1), at.line + 1):
        if space := re.search("(?:^ *|[:-])(\u00a0)", source.line(number)):
            where = Position(source, number, space.start(1) + 1)
            return Finding(
                "syntax", "This is a non-breaking space, which YAML takes for a letter.", "Type an ordinary one.", where
            )
    if comment := re.search(r"(?m)^ *(?://|/\*)", source.text):
        at = Position(source, source.text.count("\n", 0, comment.start()) + 1)
    for pattern, message, hint in _TRAPS:
        if re.search(pattern, source.line(at.line)[:500]):
            return Finding("syntax", message, hint, at)
    start = _position(error.context_mark, source) if error.context_mark else at
    if error.context in _UNCLOSED:
        message, opener = _UNCLOSED[error.context]
        hint = f"Look between this {opener} and line {at.line}." if start.line < at.line else "Add it."
        return Finding("syntax", f"{message}.", hint, start if start.line < at.line else at)
    if error.context == "while scanning a simple key":
        return Finding(
            "syntax", "This line is not `key: value`.", "Add a colon and a space, or start it with `- `.", start
        )
    if "block" in (error.context or "") or "not allowed in this context" in problem:
        hint = "Line it up with its neighbours, and check the line above for a missing `: ` or `- `."
        return Finding("syntax", "This line does not fit the indentation around it.", hint, at)
    return Finding("syntax", f"This cannot be read as YAML or JSON: {problem}.", QUOTE_HINT, at)


def too_deep(at: Position) -> Finding:
    message = f"This is nested deeper than the limit of {limits.NESTING} levels."
    return Finding("too-large", message, None, at, limit=limits.NESTING)


def _position(mark: yaml.Mark, source: Source) -> Position:
    return Position(source, min(mark.line + 1, len(source.lines)), mark.column + 1)


def _control_character(error: yaml.YAMLError, source: Source) -> Finding:
    before = source.text.encode()[: getattr(error, "position", 0)].decode(errors="ignore")
    at = Position(source, before.count("\n") + 1, len(before) - before.rfind("\n"))
    return Finding("syntax", "There is an invisible control character here.", "Delete it.", at)
