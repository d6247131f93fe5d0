"""The numbered objects that a PDF is made of."""

import re
import zlib
from collections.abc import Callable

from deckwright.files.own_output import marked_as_ours

# A resource is named by its kind and its object's number, so a drawing tells which it needs.
_RESOURCE = re.compile(r"/([XGSF][0-9]+) ")
_KINDS = {"X": "XObject", "G": "ExtGState", "S": "Shading", "F": "Font"}


class PdfFile:
    """Each object is handed to `write` as soon as it is made, so that a long file is never held whole."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._length = 0
        self._places: list[int] = []
        self._put(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def _put(self, data: bytes) -> None:
        self._write(data)
        self._length += len(data)

    def reserve(self) -> int:
        """A number for an object that others refer to before it can be written."""
        self._places.append(0)
        return len(self._places)

    def add(self, entries: str, stream: bytes | None = None, number: int | None = None) -> int:
        """A dictionary, and perhaps its stream."""
        number = number or self.reserve()
        self._places[number - 1] = self._length
        if stream is None:
            self._put(f"{number} 0 obj\n<<{entries}>>\nendobj\n".encode())
        else:
            self._put(f"{number} 0 obj\n<<{entries}/Length {len(stream)}>>\nstream\n".encode())
            self._put(stream)
            self._put(b"\nendstream\nendobj\n")
        return number

    def add_packed(self, entries: str, stream: bytes) -> int:
        return self.add(f"{entries}/Filter/FlateDecode", zlib.compress(stream, 3))

    def finish(self, root: int, info: int) -> None:
        size, places = len(self._places) + 1, "".join(f"{place:010} 00000 n \n" for place in self._places)
        trailer = f"trailer\n<</Size {size}/Root {root} 0 R/Info {info} 0 R>>\nstartxref\n{self._length}\n%%EOF\n"
        self._put(marked_as_ours(f"xref\n0 {size}\n0000000000 65535 f \n{places}{trailer}".encode()))


def resources_of(drawing: str) -> str:
    names = sorted(set(_RESOURCE.findall(drawing)))
    lists = {kind: "".join(f"/{name} {name[1:]} 0 R" for name in names if name[0] == kind) for kind in _KINDS}
    return f"/Resources<<{''.join(f'/{_KINDS[kind]}<<{listed}>>' for kind, listed in lists.items() if listed)}>>"


def in_hex(text: str) -> str:
    """As UTF-16, in which nothing that it says can end a string."""
    return text.encode("utf-16-be", "replace").hex()
