"""The CSS of a designer's template: kept to its own cards, with its files embedded and its fonts known."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import tinycss2

from deckwright.model import limits

_THE_CARD = re.compile(r"(?:(?:html|body|:root|\.card)(?![\w-])\s*)+")
_NESTING_RULES = ("media", "supports")
_FETCHING_FUNCTIONS = ("url", "src", "image-set", "-webkit-image-set", "image")
# For each selector that reaches fitted text, the kinds of it; the more particular ones come later.
_FITTED = {
    **dict.fromkeys(("html", "body", ":root", ".card", "*", "div"), ("title", "label", "text")),
    ".label": ("title", "label"),
    ".text": ("text",),
    "p": ("title", "label", "text"),
    ".label p": ("title", "label"),
    ".text p": ("text",),
}

# Given a link, the CSS that is to stand in its place.
Embedder = Callable[[str], str]


def with_files_embedded(css: str, embed: Embedder) -> str:
    return _written(tinycss2.parse_component_value_list(css, skip_comments=True), embed) if "(" in css else css


def _link(token: Any) -> str | None:
    if token.type == "url":
        return str(token.value)
    if token.type == "function" and token.lower_name in _FETCHING_FUNCTIONS:
        inner = (each.value if each.type == "string" else _link(each) for each in token.arguments)
        return next(filter(None, inner), "")
    return None


def _written(tokens: list[Any], embed: Embedder, depth: int = 0) -> str:
    def written(token: Any) -> str:
        if (link := _link(token)) is not None:
            return str(token.serialize()) if link.startswith("#") and token.type == "url" else embed(link)
        if token.type == "function":
            name = tinycss2.serialize_identifier(token.name)
            return f"{name}({_written(token.arguments, embed, depth + 1)})"
        if token.type.endswith(" block"):
            return f"{token.type[0]}{_written(token.content, embed, depth + 1)}{token.type[1]}"
        return "" if token.type == "error" else str(token.serialize())

    return "" if depth > limits.NESTING else "".join(map(written, tokens))


def scoped(css: str, scope: str, embed: Embedder) -> str:
    """A style sheet whose rules reach only the cards of the class `scope`."""
    return "\n".join(_scoped_rules(tinycss2.parse_stylesheet(css, True, True), scope, embed, 0))


def _scoped_rules(rules: list[Any], scope: str, embed: Embedder, depth: int) -> Iterator[str]:
    for rule in rules if depth < limits.NESTING else ():
        if rule.type == "qualified-rule":
            selectors = (_within(scope, selector) for selector in _selectors(rule))
            yield f"{', '.join(selectors)} {{{_written(rule.content, embed)}}}"
        elif rule.type != "at-rule":
            continue
        elif rule.lower_at_keyword == "font-face" and rule.content:
            yield f"@font-face {{{_written(rule.content, embed)}}}"
        elif rule.lower_at_keyword in _NESTING_RULES and rule.content:
            inner = _scoped_rules(tinycss2.parse_rule_list(rule.content, True, True), scope, embed, depth + 1)
            yield f"@{rule.lower_at_keyword}{_written(rule.prelude, embed)}{{{' '.join(inner)}}}"
        elif rule.lower_at_keyword == "import":
            embed("@import")


def _selectors(rule: Any) -> list[str]:
    groups: list[list[Any]] = [[]]
    for token in rule.prelude:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return [" ".join(_written(group, lambda _: "").split()) for group in groups]


def _within(scope: str, selector: str) -> str:
    selector = re.sub(r"(?<![\w.#-])img(?![\w-])", "[data-image]", selector)
    if match := _THE_CARD.match(selector):
        selector = selector[len(match[0].rstrip()) :]
        return f".{scope}" + ("" if selector.lstrip().startswith(("+", "~")) else selector)
    return f".{scope} {selector.lstrip('+~ ')}"


def fonts_in(template: str) -> tuple[dict[str, dict[str, str]], dict[str, list[str]]]:
    """The file of each style of each family that a template declares, and the families that reach its fitted text."""
    files: dict[str, dict[str, str]] = {}
    wanted: dict[str, list[str]] = {}
    for css in re.findall(r"(?is)<style[^>]*>(.*?)</style>", template):
        for rule in tinycss2.parse_stylesheet(css, True, True):
            parsed = tinycss2.parse_declaration_list(getattr(rule, "content", None) or [], True, True)
            values = {each.lower_name: each.value for each in parsed if each.type == "declaration"}
            families = _families(values.get("font-family") or values.get("font") or [])
            if rule.type == "qualified-rule" and families:
                wanted |= dict.fromkeys(_selectors(rule), families)
            elif families and (link := next(filter(None, map(_link, values.get("src", []))), None)):
                weight, slant = (tinycss2.serialize(values.get(key, [])) for key in ("font-weight", "font-style"))
                parts = ["bold"] if re.match(r"\s*(?:bold|[6-9]00)", weight) else []
                style = "_".join([*parts, *(["italic"] if re.search("italic|oblique", slant) else [])])
                files.setdefault(families[0], {})[style or "regular"] = link
    return files, {
        kind: wanted[selector] for selector, kinds in _FITTED.items() if selector in wanted for kind in kinds
    }


def _families(tokens: list[Any]) -> list[str]:
    """In the `font` shorthand they come after the size."""
    start = max(
        (index + 1 for index, token in enumerate(tokens) if token.type in ("dimension", "percentage", "number")),
        default=0,
    )
    text = "".join(
        token.value for token in tokens[start:] if token.type in ("ident", "string", "whitespace", "literal")
    )
    return [name for part in text.split(",") if (name := " ".join(part.lower().split()))]
