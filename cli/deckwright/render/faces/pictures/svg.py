"""An SVG file as pixels. This runs in a worker, since a few lines of SVG can ask for any amount of time or memory."""

import base64
import io
import math
import re
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from deckwright.model.names import name_key, quote, suggest
from deckwright.model.progress import Progress
from deckwright.render.drawing.paint import rgba

_SVG = "http://www.w3.org/2000/svg"
_LONGEST_SIDE, _PROBE_SIDE = 4000, 1500
_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color")
_DECLARATION = re.compile(rf"(?<![\w-])({'|'.join(_PAINTS)})\s*:\s*([^;{{}}!]+)(!\s*important)?")
_DEFINITION = re.compile(r"(--[\w-]+)\s*:\s*([^;{}!]+)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_KEYWORDS = ("none", "inherit", "currentcolor", "context-fill", "context-stroke", "url(")
_MOST_STEPS = 8
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


class DrawnSvg(NamedTuple):
    """With no `png`, `problem` says why. Beside one, it says what was left out."""

    png: bytes | None
    problem: str | None = None
    hint: str = "Open it in a drawing program, and save it again as plain SVG."


def is_svg(data: bytes) -> bool:
    return (
        re.search(rb"<(?:\w+:)?svg[\s>]", data[:4096]) is not None and data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<"
    )


def linked_files(data: bytes) -> list[str]:
    links = re.findall(rb"""<(?:\w+:)?image\b[^<>]*?href\s*=\s*["'](?!data:|#)([^"'<>]{1,500})["']""", data)
    return list(dict.fromkeys(link.decode(errors="replace") for link in links))


def draw(data: bytes, embedded: Mapping[str, str], part: str, width: int, height: int, progress: Progress) -> DrawnSvg:
    """Just covers the given size. `embedded` has a data address for each linked file that may be shown.

    Given a `part`, only the object with that id or label is drawn, without the room around it.
    """
    import resvg_py

    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        return DrawnSvg(None, f"is not sound SVG ({error})")
    if _uses_itself(root):
        return DrawnSvg(None, "has a part that uses itself")
    left_out, unknown = _cut_links(root, embedded), _mend_colors(root)
    for element in root.iter():
        element.tag = element.tag if element.tag.startswith("{") else f"{{{_SVG}}}{element.tag}"
    ElementTree.register_namespace("", _SVG)
    objects = _objects_in(root) if part else {}
    if part and name_key(part) not in objects:
        return DrawnSvg(None, f"has no object called {quote(part)}", suggest(part, objects, "Give the object that id."))
    if part:
        _keep_only(root, objects[name_key(part)])
    text = ElementTree.tostring(root, "unicode")
    has_text = "<text" in text

    def render(across: int, down: int) -> bytes:
        return bytes(resvg_py.svg_to_bytes(text, width=across, height=down, dpi=96, skip_system_fonts=not has_text))

    try:
        text = _trimmed(text, render(_PROBE_SIDE, _PROBE_SIDE)) if part else text
        # A first small drawing tells its shape, however that is written.
        small = render(200, 200)
        own_width, own_height = int.from_bytes(small[16:20]), int.from_bytes(small[20:24])
        factor = min(max(width / own_width, height / own_height), _LONGEST_SIDE / 200)
        png = render(math.ceil(own_width * factor), math.ceil(own_height * factor))
    except ValueError as error:
        return DrawnSvg(None, f"cannot be drawn ({str(error).rstrip('.')})")
    if left_out:
        return DrawnSvg(png, "links to something that is not a picture on this computer")
    return DrawnSvg(png, f"has the colour {unknown[0][:40]}" if unknown else None)


def _links(element: Element) -> list[str]:
    return [name for name in element.attrib if name.rpartition("}")[2] == "href"]


def _cut_links(root: Element, embedded: Mapping[str, str]) -> bool:
    """resvg would open any path that a link gives. True if something that would have shown is gone."""
    left_out = False
    for element in root.iter():
        for name in _links(element):
            if (link := element.attrib[name]) in embedded:
                element.set(name, embedded[link])
            elif not link.startswith(("#", "data:")):
                del element.attrib[name]
                left_out |= element.tag.rpartition("}")[2] in ("image", "use", "feImage")
    return left_out


def _uses_itself(root: Element) -> bool:
    from graphlib import CycleError, TopologicalSorter

    by_id = {f"#{element.get('id')}": element for element in root.iter()}
    needs = {element: list(element) for element in root.iter()}
    for element in (each for each in root.iter() if each.tag.rpartition("}")[2] == "use"):
        needs[element] += [by_id[link] for name in _links(element) if (link := element.attrib[name]) in by_id]
    try:
        TopologicalSorter(needs).prepare()
    except CycleError:
        return True
    return False


def _mend_colors(root: Element) -> list[str]:
    """Into the forms that resvg knows, since it draws any other as black. Gives those that have no such form."""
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


def _objects_in(root: Element) -> dict[str, Element]:
    """By id or by Inkscape's label."""
    named = ((element.get(key), element) for key in (_LABEL, "id") for element in root.iter() if element is not root)
    return {name_key(name): element for name, element in named if name}


def _keep_only(root: Element, wanted: Element) -> None:
    """It keeps the styles and transforms of its groups. All else becomes a definition, since it may use any of it."""
    parents = {child: parent for parent in root.iter() for child in parent}
    line = [wanted]
    while line[-1] is not root:
        line.append(parents[line[-1]])
    for element in line:
        element.attrib.pop("display", None)
        element.set("style", re.sub(r"display\s*:\s*none", "", element.get("style", "")))
    if any(element.tag in (f"{{{_SVG}}}defs", f"{{{_SVG}}}symbol") for element in line):
        wanted.set("id", wanted.get("id", "wanted"))
        line = [SubElement(root, f"{{{_SVG}}}use", href=f"#{wanted.get('id')}"), root]
    for kept, parent in pairwise(line):
        others = Element(f"{{{_SVG}}}defs")
        others.extend([child for child in parent if child is not kept])
        parent[:] = [others, kept]


def _trimmed(text: str, png: bytes) -> str:
    """The drawing, cut down to what shows in a picture of it."""
    from PIL import Image

    picture = Image.open(io.BytesIO(png))
    left, top, right, foot = picture.getbbox() or (0, 0, *picture.size)
    link = f"data:image/svg+xml;base64,{base64.b64encode(text.encode()).decode()}"
    return (
        f'<svg xmlns="{_SVG}" viewBox="{left} {top} {right - left} {foot - top}">'
        f'<image width="{picture.width}" height="{picture.height}" preserveAspectRatio="none" href="{link}"/></svg>'
    )
