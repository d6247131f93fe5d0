"""Where each part of a YAML or JSON text starts and ends, which the reader's nodes do not keep."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import yaml

from deckwright.load.yaml.reader import LATE_COLON, parsed_text
from deckwright.model.source import Source
from deckwright.write.splicing.text import FileText
from deckwright.write.splicing.values import unquoted

COMMENT = re.compile(r"#.*")
# What a file may have and the parser may not see. Each is masked with text of its own length.
_FENCE = re.compile(r"(?m)^```(?=\w*[ \t]*$)")
_NOT_YAML = re.compile("\\\\\\\\|\\\\u[dD][89a-fA-F]|[\t\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


@dataclass(eq=False)
class Part:
    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    end: int
    # Its line and column, as the reader gives them.
    position: tuple[int, int]
    holder: "Part | None" = None
    key: "Part | None" = None
    items: "list[Part]" = field(default_factory=list)
    text: str = ""
    # A scalar's quote, `|` or `>`.
    style: str = ""
    in_brackets: bool = False
    has_anchor: bool = False
    # For an alias, what it stands for.
    target: "Part | None" = None
    is_aliased: bool = False

    @property
    def name(self) -> str:
        return self.key.text if self.key else ""

    @property
    def value(self) -> Any:
        if self.target:
            return self.target.value
        if self.kind == "list":
            return [item.value for item in self.items]
        if self.kind == "mapping":
            bases = [item.value for item in self.items if item.name == "<<"]
            bases = [each for base in bases for each in (base if isinstance(base, list) else [base])]
            inherited = {key: value for base in reversed(bases) for key, value in base.items()}
            return inherited | {item.name: item.value for item in self.items if item.name != "<<"}
        return self.text if self.style else None if self.text in ("", "~", "null") else unquoted(self.text)

    def walk(self) -> "Iterator[Part]":
        """In the order of the text, keys too."""
        if self.key:
            yield self.key
        yield self
        for item in self.items:
            yield from item.walk()


def _parts_of(text: str, is_json: bool) -> Part | None:
    """The document of a text that the reader has read."""
    own = _FENCE.sub("#  ", text)
    as_read = parsed_text(Source("", own))
    if is_json:
        own = LATE_COLON.sub(r'":\1', _NOT_YAML.sub(_masked, own))
    events = _events(as_read)
    # JSON is respelt for the reader, so its values and positions come from one text and its spans from the other.
    pairs = ((each, each) for each in events) if own == as_read else zip(events, _events(own), strict=True)
    anchors: dict[str, Part] = {}
    documents = [_part(pair, pairs, text, anchors) for pair in pairs if isinstance(pair[0], yaml.NodeEvent)]
    return next((part for part in documents if part.kind != "scalar" or part.text), None)


def _events(text: str) -> Any:
    return yaml.parse(text, yaml.CBaseLoader)


def _masked(match: re.Match[str]) -> str:
    return match[0] if match[0] == "\\\\" else "\\u00" if len(match[0]) > 1 else " "


def _part(pair: tuple[Any, Any], rest: Iterator[tuple[Any, Any]], text: str, anchors: dict[str, Part]) -> Part:
    event, span = pair
    position = event.start_mark.line + 1, event.start_mark.column + 1
    part = Part("scalar", span.start_mark.index, span.end_mark.index, position)
    if isinstance(event, yaml.AliasEvent):
        part.kind, part.target = "alias", anchors[event.anchor or ""]
        part.target.is_aliased, part.text = True, part.target.text
        return part
    if event.anchor:
        anchors[event.anchor], part.has_anchor = part, True
    if isinstance(event, yaml.ScalarEvent):
        part.text, part.style = event.value, event.style or ""
        part.end = part.start + len(text[part.start : part.end].rstrip())
        return part
    part.kind = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
    part.in_brackets = bool(event.flow_style)
    while not isinstance((pair := next(rest))[0], yaml.CollectionEndEvent):
        item = _part(pair, rest, text, anchors)
        if part.kind == "mapping":
            key, item = item, _part(next(rest), rest, text, anchors)
            item.key, key.holder = key, part
        item.holder = part
        part.items.append(item)
    # A block ends only where the next thing starts, past any comments. So does `a: 1` as an item of `[...]`.
    is_closed = part.in_brackets and pair[1].end_mark.index > pair[1].start_mark.index
    part.end = pair[1].end_mark.index if is_closed else part.items[-1].end
    return part


class Tree:
    def __init__(self, file: FileText) -> None:
        self.file = file
        self.is_json = False
        with suppress(ValueError, RecursionError):
            self.is_json = isinstance(json.loads(file.text), list | dict)
        self.root = _parts_of(file.text, self.is_json)

    @cached_property
    def outline(self) -> str:
        """The text with its scalars blanked, so that each `#`, comma and dash in it is syntax or in a comment."""
        pieces, at, text = [], 0, self.file.text
        for part in self.root.walk() if self.root else ():
            if part.kind in ("scalar", "alias"):
                start = self.file.line_end(part.start) if part.style in ("|", ">") else part.start
                pieces += [text[at:start], "_" * (part.end - start)]
                at = max(start, part.end)
        return "".join([*pieces, text[at:]])

    @cached_property
    def syntax(self) -> str:
        """With its comments blanked too."""
        return COMMENT.sub(lambda match: " " * len(match[0]), self.outline)

    def entry_start(self, item: Part) -> int:
        """At its key or its dash."""
        if item.key or not item.holder or item.holder.in_brackets:
            return (item.key or item).start
        return self.syntax.rfind("-", 0, item.start)
