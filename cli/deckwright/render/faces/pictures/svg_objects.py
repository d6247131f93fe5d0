"""One object of a larger SVG, as designers keep all their icons in one drawing."""

import base64
import io
import re
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from deckwright.model.names import name_key

_SVG = "{http://www.w3.org/2000/svg}"
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def objects_in(root: Element) -> dict[str, Element]:
    """By id or by Inkscape's label."""
    named = ((element.get(key), element) for key in (_LABEL, "id") for element in root.iter() if element is not root)
    return {name_key(name): element for name, element in named if name}


def keep_only(root: Element, wanted: Element) -> None:
    """It keeps the styles and transforms of its groups. All else becomes a definition, since it may use any of it."""
    parents = {child: parent for parent in root.iter() for child in parent}
    line = [wanted]
    while line[-1] is not root:
        line.append(parents[line[-1]])
    for element in line:
        element.attrib.pop("display", None)
        element.set("style", re.sub(r"display\s*:\s*none", "", element.get("style", "")))
    if any(element.tag in (f"{_SVG}defs", f"{_SVG}symbol") for element in line):
        wanted.set("id", wanted.get("id", "wanted"))
        line = [SubElement(root, f"{_SVG}use", href=f"#{wanted.get('id')}"), root]
    for kept, parent in pairwise(line):
        others = Element(f"{_SVG}defs")
        others.extend([child for child in parent if child is not kept])
        parent[:] = [others, kept]


def trimmed(text: str, png: bytes) -> str:
    """The drawing, cut down to what shows in a picture of it."""
    from PIL import Image

    picture = Image.open(io.BytesIO(png))
    left, top, right, foot = picture.getbbox() or (0, 0, *picture.size)
    link = f"data:image/svg+xml;base64,{base64.b64encode(text.encode()).decode()}"
    return (
        f'<svg xmlns="{_SVG[1:-1]}" viewBox="{left} {top} {right - left} {foot - top}">'
        f'<image width="{picture.width}" height="{picture.height}" preserveAspectRatio="none" href="{link}"/></svg>'
    )
