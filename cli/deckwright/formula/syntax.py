"""Formula text to a syntax tree."""

import ast
import json
import keyword
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache

from deckwright.formula.errors import FormulaError
from deckwright.model import limits

_KEYWORD_MARK = "__keyword"
# Strings and numbers are matched only so that what is inside them is left alone.
_TOKENS = re.compile(
    r"""  "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' | \b[0-9][0-9.]*
        | \.\s*(?P<attribute>\w+) | \$(?P<setting>\w+) | (?P<space>\s) """,
    re.VERBOSE,
)
_HABITS = (
    (r"(?<![=!<>])=(?!=)", "Use == to compare."),
    (r"&&|\|\||!(?!=)", "Use the words and, or and not."),
    (r"\bif\b(?!.*\belse\b)", "A condition is written `a if condition else b`."),
    (r"[0-9]\s*[x×]\s|[0-9][a-z(]", "Use * to multiply."),
)


@lru_cache(maxsize=1024)
def parse(source: str) -> ast.expr:
    if len(source) > limits.FORMULA_CHARACTERS:
        raise FormulaError(
            f"it has {len(source):,} characters; the limit is {limits.FORMULA_CHARACTERS:,}",
            "Move parts of it into `values`.",
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_TOKENS.sub(_as_python, source).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError("it is not a complete expression", _syntax_hint(source)) from None
    if nesting_of(tree) > limits.NESTING:
        raise FormulaError(f"it is nested more than {limits.NESTING} deep", "Move parts of it into `values`.")
    return tree


def _as_python(match: re.Match[str]) -> str:
    if match["attribute"] and keyword.iskeyword(match["attribute"]):
        return match[0] + _KEYWORD_MARK
    return " " if match["space"] else match["setting"] or match[0]


def spans_in(source: str, nodes: Iterable[ast.expr]) -> Iterator[tuple[int, int]]:
    """Where in a formula's own text each of some parts of its tree starts and ends."""
    origins, done = list[int](), 0
    for match in _TOKENS.finditer(source):
        origins += [*range(done, match.start()), *[match.start()] * len(_as_python(match))]
        done = match.end()
    origins += range(done, len(source) + 1)
    python = _TOKENS.sub(_as_python, source)
    # The tree counts bytes, from the first that is no space.
    margin, data = len(python) - len(python.lstrip()), python.lstrip().encode()
    for node in nodes:
        start, end = (margin + len(data[:offset].decode()) for offset in (node.col_offset, node.end_col_offset))
        yield origins[start], origins[end]


def attribute_name(node: ast.Attribute) -> str:
    return node.attr.removesuffix(_KEYWORD_MARK)


def part_named(whole: str, name: str) -> str:
    """The formula that reads a part, such as `card.attack` or `card["hit points"]`."""
    is_plain = name.isidentifier() and unicodedata.is_normalized("NFKC", name) and not name.endswith(_KEYWORD_MARK)
    return f"{whole}.{name}" if is_plain else f"{whole}[{json.dumps(name, ensure_ascii=False)}]"


def text_of(node: ast.AST) -> str:
    return ast.unparse(node).replace(_KEYWORD_MARK, "")


def _syntax_hint(source: str) -> str:
    if source.count("(") != source.count(")") or source.count("[") != source.count("]"):
        return "Its brackets do not pair up. If it has a comma in it, put the whole formula in quotes."
    hints = (hint for pattern, hint in _HABITS if re.search(pattern, source))
    return next(hints, 'Formulas look like `2 * card.attack + 1` or `card.type == "fire"`.')


def nesting_of(tree: ast.AST) -> int:
    level, count = [tree], 0
    while level:
        level, count = [child for node in level for child in ast.iter_child_nodes(node)], count + 1
    return count
