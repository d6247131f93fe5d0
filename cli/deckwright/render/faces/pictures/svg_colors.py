"""Puts an SVG's colours in the forms that resvg knows, since it draws any other as black."""

import re
from collections.abc import Collection
from xml.etree import ElementTree

from deckwright.render.drawing.paint import rgba

_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color")
_DECLARATION = re.compile(rf"(?<![\w-])({'|'.join(_PAINTS)})\s*:\s*([^;{{}}!]+)(!\s*important)?")
_DEFINITION = re.compile(r"(--[\w-]+)\s*:\s*([^;{}!]+)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_KEYWORDS = ("none", "inherit", "currentcolor", "context-fill", "context-stroke", "url(")
_MOST_STEPS = 8


def mend_colors(root: ElementTree.Element) -> list[str]:
    """Gives those that cannot be drawn, and have no other colour to fall back on."""
    sheets = [element for element in root.iter() if element.tag.rpartition("}")[2] == "style" and element.text]
    styles = [*(sheet.text or "" for sheet in sheets), *(element.get("style", "") for element in root.iter())]
    variables = {name: value for style in styles for name, value in _DEFINITION.findall(style)}
    unknown: list[str] = []

    def known(value: str, own: dict[str, str]) -> str | None:
        for _ in range(_MOST_STEPS if "var(" in value else 0):
            value = _VARIABLE.sub(lambda use: own.get(use[1]) or variables.get(use[1]) or use[2] or "?", value)[:200]
        # Inkscape adds a colour of the printer's after the usual one.
        value = value.partition("icc-color")[0].strip()
        if value.lower().startswith(_KEYWORDS):
            return value
        color = rgba(value)
        return color and "#" + bytes(round(255 * part) for part in color).hex().removesuffix("ff" * (color[3] == 1))

    def mended(style: str, already: Collection[str] = ()) -> str:
        painted, own = set(already), dict(_DEFINITION.findall(style))

        def declaration(match: re.Match[str]) -> str:
            if color := known(match[2], own):
                painted.add(match[1])
                return f"{match[1]}:{color}{match[3] or ''}"
            unknown.extend([match[2].strip()] * (match[1] not in painted))
            # An empty declaration would end the list, so one that does nothing takes its place.
            return "unknown:0"

        return _DECLARATION.sub(declaration, style)

    for sheet in sheets:
        sheet.text = re.sub(r"\{[^{}]*\}", lambda rule: mended(rule[0]), sheet.text or "")
    for element in root.iter():
        for name in [name for name in _PAINTS if element.get(name)]:
            if element.tag.rpartition("}")[2].startswith(("animate", "set")):
                continue
            if color := known(written := element.attrib.pop(name), {}):
                element.set(name, color)
            else:
                unknown.append(written)
        if style := element.get("style"):
            element.set("style", mended(style, element.attrib))
    return unknown
