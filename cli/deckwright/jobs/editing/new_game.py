"""A game from nothing but its name and its stats, and one more stat for a game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.folder import free_path
from deckwright.jobs.result import Result
from deckwright.load.ruleset.reader import bare_ruleset, read_ruleset
from deckwright.load.yaml.flow import flow
from deckwright.model.finding import usage_error
from deckwright.model.names import field_key, file_stem, name_key, quote
from deckwright.model.source import Source
from deckwright.write.splicing.values import unquoted
from deckwright.write.tables import csv_bytes

_TYPES = {"number": "integer", "words": "string", "flag": "boolean"}


@dataclass(frozen=True)
class Stat:
    """`values` are those of a choice, with commas between."""

    title: str
    kind: Literal["number", "words", "choice", "flag"] = "number"
    values: str = ""

    @property
    def heading(self) -> str:
        return " ".join(self.title.split())

    @property
    def name(self) -> str:
        """One that a formula can use."""
        name = "_".join(re.findall(r"[^\W_]+", self.title)).lower()
        if not name:
            raise usage_error(f"{quote(self.heading)} is no name for a column.", "Use some letters.")
        return name if name.isidentifier() else f"column_{name}"

    def schema(self) -> dict[str, Any]:
        values = {name_key(each): unquoted(each.strip()) for each in self.values.split(",") if each.strip()}
        if self.kind == "choice" and not values:
            raise usage_error(f"{self.heading} has nothing to choose from.", "List its values, as in Fire, Water.")
        schema: dict[str, Any] = {"enum": [*values.values()]} if self.kind == "choice" else {"type": _TYPES[self.kind]}
        if self.heading.lower() != self.name.replace("_", " ") or self.heading.isupper():
            schema["title"] = self.heading
        return schema | ({} if field_key(self.heading) == field_key(self.name) else {"aliases": [self.heading]})


def new_game(folder: Path, title: str, stats: Sequence[Stat]) -> Result[Path]:
    """Its ruleset, and its sheet of cards, which has only headings."""
    if not (title := " ".join(title.split())):
        raise usage_error("The game has no name yet.")
    sheet, ruleset = (free_path(Workspace(), folder / name) for name in ("cards.csv", "game.yaml"))
    usual, headings, fields = bare_ruleset().card_keys, {"name": "Name"}, []
    for stat in (stat for stat in stats if stat.heading):
        if (key := usual.get(field_key(stat.name), field_key(stat.name))) in headings and key != "name":
            raise usage_error(f"{stat.heading} is listed twice.", "Take one out, or give it another name.")
        headings[key] = stat.heading
        if field_key(stat.name) not in usual:
            fields.append(f"  {flow(stat.name)}: {flow(stat.schema())}")
    lines = [
        "format: 1",
        f"id: {flow(file_stem(title))}",
        f"title: {flow(title)}",
        f"sources: {flow([sheet.name])}",
        "",
        "# What a card may have, beside name, id, cost, text, flavor, image and notes.",
        "fields:" if fields else "fields: {}",
        *fields,
    ]
    read_ruleset(Source(str(ruleset), text := "\n".join([*lines, ""])))
    header = csv_bytes([[*headings.values(), *([] if "text" in headings else ["Text"])]])
    return Result(sheet, {Destination(ruleset): text.encode(), Destination(sheet): header})
