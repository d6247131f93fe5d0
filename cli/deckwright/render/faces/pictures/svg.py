"""An SVG file as pixels. This runs in a worker, since a few lines of SVG can ask for any amount of time or memory."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree import ElementTree

from deckwright.model.names import name_key, quote, suggest
from deckwright.model.progress import Progress
from deckwright.render.faces.pictures.svg_colors import mend_colors
from deckwright.render.faces.pictures.svg_objects import keep_only, objects_in, trimmed

_SVG = "http://www.w3.org/2000/svg"
_LONGEST_SIDE, _PROBE_SIDE = 4000, 1500


class Drawn(NamedTuple):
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


def draw(data: bytes, embedded: Mapping[str, str], part: str, width: int, height: int, progress: Progress) -> Drawn:
    """Just covers the given size. `embedded` has a data address for each linked file that may be shown.

    Given a `part`, only the object with that id or label is drawn, without the room around it.
    """
    import resvg_py

    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        return Drawn(None, f"is not sound SVG ({error})")
    if _uses_itself(root):
        return Drawn(None, "has a part that uses itself")
    left_out, unknown = _cut_links(root, embedded), mend_colors(root)
    for element in root.iter():
        element.tag = element.tag if element.tag.startswith("{") else f"{{{_SVG}}}{element.tag}"
    ElementTree.register_namespace("", _SVG)
    objects = objects_in(root) if part else {}
    if part and name_key(part) not in objects:
        return Drawn(None, f"has no object called {quote(part)}", suggest(part, objects, "Give the object that id."))
    if part:
        keep_only(root, objects[name_key(part)])
    text = ElementTree.tostring(root, "unicode")
    has_text = "<text" in text

    def render(across: int, down: int) -> bytes:
        return bytes(resvg_py.svg_to_bytes(text, width=across, height=down, dpi=96, skip_system_fonts=not has_text))

    try:
        text = trimmed(text, render(_PROBE_SIDE, _PROBE_SIDE)) if part else text
        # A first small drawing tells its shape, however that is written.
        small = render(200, 200)
        own_width, own_height = int.from_bytes(small[16:20]), int.from_bytes(small[20:24])
        factor = min(max(width / own_width, height / own_height), _LONGEST_SIDE / 200)
        png = render(math.ceil(own_width * factor), math.ceil(own_height * factor))
    except ValueError as error:
        return Drawn(None, f"cannot be drawn ({str(error).rstrip('.')})")
    if left_out:
        return Drawn(png, "links to something that is not a picture on this computer")
    return Drawn(png, f"has the colour {unknown[0][:40]}" if unknown else None)


def _links(element: ElementTree.Element) -> list[str]:
    return [name for name in element.attrib if name.rpartition("}")[2] == "href"]


def _cut_links(root: ElementTree.Element, embedded: Mapping[str, str]) -> bool:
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


def _uses_itself(root: ElementTree.Element) -> bool:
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
