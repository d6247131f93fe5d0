"""The lists of cards, and the choices, in a YAML or JSON file."""

from collections.abc import Iterator, Mapping
from typing import Any

from deckwright.model.deck import Deck, Entry
from deckwright.model.names import field_key
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.write.splicing.cards.lines import LineSplicer
from deckwright.write.splicing.parts import Part, Tree
from deckwright.write.splicing.spelling import Entries, Lines
from deckwright.write.splicing.text import Splice, refusal
from deckwright.write.splicing.tree import TreeSplicer
from deckwright.write.splicing.values import ABSENT, unquoted


class TreeLines(LineSplicer):
    def __init__(self, tree: Tree, deck: Deck, is_cautious: bool) -> None:
        super().__init__(tree.file, deck, is_cautious)
        assert tree.root
        self._root, self._splicer = tree.root, TreeSplicer(tree)
        self._added: dict[str, list[Any]] = {}
        self._chosen: dict[str, Any] = {}
        self._sections: dict[str, Part] = {}
        self._lines = {self._root.position: self._root}
        self._find_sections(self._root, MAIN if self._root.kind == "list" else None)

    def _find_sections(self, part: Part, section: str | None) -> None:
        if section:
            self._sections[section] = part
            lines = part.items if part.kind == "list" or self._is_by_name(part) else [part]
            self._lines |= {(line.key if line is not part and line.key else line).position: line for line in lines}
            return
        for item in part.items:
            inner = MAIN if field_key(item.name) == "cards" else self._deck.ruleset.section_named(item.name)
            if inner or (field_key(item.name) == "sections" and part is self._root):
                self._find_sections(item, inner)

    def _is_by_name(self, part: Part) -> bool:
        """As in `Kindle: 4`, or `Kindle: {mana: 1}`."""
        return part.kind == "mapping" and bool(part.items) and not any(self._meaning(item.name) for item in part.items)

    def _line(self, entry: Entry) -> Part:
        if not (line := self._lines.get((entry.at.line, entry.at.column))):
            raise refusal(self._file.name, f"{entry.card.name} is listed through an alias (*)")
        return line

    def _named(self, line: Part) -> Part | None:
        """The value under the card's name, where that is its key."""
        if line.holder and line.key and line not in self._sections.values():
            return line
        return line.items[0] if len(line.items) == 1 and self._is_by_name(line) else None

    def change(self, entry: Entry, count: int, fields: Mapping[str, Any]) -> None:
        line, fields = self._line(entry), dict(fields)
        named = self._named(line)
        if line.kind == "mapping" and not named:
            self._change_mapping(line, entry, count, fields)
            return
        name = next((show(fields.pop(key)) for key in list(fields) if self._meaning(key) == "name"), None)
        if named and named.key and named.kind == "mapping":
            self._splicer.put(named.key, name or named.key.text)
            self._change_mapping(named, entry, count, fields)
        elif fields:
            whole = {"name": name or entry.card.original_name, "count": count} | fields
            self._splicer.put(line, whole if line is not named else {"count": count} | fields)
        elif named and named.key and (type(named.value) is int or named.value is None):
            self._splicer.put(named.key, name or named.key.text)
            self._splicer.put(named, count)
        else:
            # To YAML, `2 Ash: Reborn` has a key.
            text = named.key if named and named.key else line
            rest = f": {named.text}" if named else ""
            self._splicer.put(text, self._reworded(text.text + rest, entry, count, name).removesuffix(rest))

    def _change_mapping(self, mapping: Part, entry: Entry, count: int, fields: dict[str, Any]) -> None:
        values = mapping.value
        keys = {self._meaning(key) or field_key(key): key for key in values}
        if count != entry.count and "count" in keys:
            before, digits, after = show(values[keys["count"]]).partition(str(entry.count))
            values[keys["count"]] = unquoted(f"{before}{count}{after}") if digits else count
        elif count != entry.count:
            first, *rest = values.items() or [("count", count)]
            values = dict([first, ("count", count), *rest])
        values |= {keys.get(self._meaning(key) or field_key(key), key): value for key, value in fields.items()}
        self._splicer.put(mapping, {key: value for key, value in values.items() if value is not ABSENT})

    def can_go(self, entry: Entry) -> bool:
        """Not with a key that the reader has set aside, such as a translation."""
        line = self._line(entry)
        keys = (item.name for item in (self._named(line) or line).items)
        return super().can_go(entry) and all(map(self._meaning, keys))

    def remove(self, entry: Entry) -> None:
        if (line := self._line(entry)) in self._sections.values():
            self._splicer.put(line, [])
        else:
            self._splicer.remove(line)

    def add(self, section: str, count: int, fields: Mapping[str, Any]) -> None:
        label, holder = self._label(fields), self._sections.get(section)
        first, *rest = fields.items() or [("count", count)]
        whole = dict([first, *[("count", count)] * (count != 1), *rest])
        if not holder and self._root.kind == "list":
            self._added.setdefault(MAIN, []).append(whole | {"section": section})
        elif holder and self._is_by_name(holder):
            name = next((show(whole.pop(key)) for key in fields if self._meaning(key) == "name"), "")
            self._splicer.add(holder, name, count if label else whole, holder.items[-1])
        else:
            self._added.setdefault(section, []).append(f"{count} {label}" if label and not self._is_cautious else whole)

    def move(self, entry: Entry, section: str, count: int, is_bare: bool) -> bool:
        line, target = self._line(entry), self._sections.get(section)
        is_in_lines = line.holder and line.holder.kind == "list" and not line.holder.in_brackets
        takes_lines = not self._root.in_brackets and self._root.kind == "mapping"
        takes_lines &= not (target and target.items and (target.in_brackets or target.kind != "list"))
        takes_lines &= not (target and target.holder and target.holder.in_brackets)
        if self._is_cautious or not (is_bare and is_in_lines and takes_lines and line.kind == "scalar"):
            return False
        self._added.setdefault(section, []).append(self._splicer.take(line, self._reworded(line.text, entry, count)))
        return True

    def _key(self, name: str) -> Part | None:
        return next((item for item in self._root.items if field_key(item.name) == name), None)

    def _choice_parts(self) -> dict[str, Part]:
        inner = holder.items if (holder := self._key("choices")) else []
        return {
            name: item for item in [*self._root.items, *inner] if (name := self._deck.ruleset.choice_named(item.name))
        }

    def choices(self) -> dict[str, Any]:
        return {name: part.value for name, part in self._choice_parts().items() if part.value is not None}

    def choose(self, name: str, value: Any) -> None:
        if not (part := self._choice_parts().get(name)):
            self._chosen[name] = value
        elif value is ABSENT:
            self._splicer.remove(part)
        else:
            self._splicer.put(part, value)

    def _link_parts(self) -> dict[str, Part]:
        parts = {"game": self._key("game"), "pool": self._key("pool") or self._key("pools")}
        return {key: part for key, part in parts.items() if part and part.value}

    def links(self) -> dict[str, Any]:
        parts = self._link_parts().items()
        return {key: [part.value] if key == "pool" and part.kind != "list" else part.value for key, part in parts}

    def link(self, key: str, value: Any) -> None:
        if not (part := self._link_parts().get(key)):
            super().link(key, value)
        elif value is ABSENT:
            self._splicer.remove(part)
        else:
            self._splicer.put(part, value[0] if key == "pool" and part.kind != "list" and len(value) == 1 else value)

    def splices(self) -> Iterator[Splice]:
        root = self._root
        cards = next((at for at, item in enumerate(root.items) if field_key(item.name) in ("cards", "sections")), 0)
        if self._chosen:
            self._extend("choices", self._chosen, root.items[cards - 1] if cards else None)
        new = Entries()
        for section, lines in self._added.items():
            if not (holder := self._sections.get(section)):
                new[section] = Lines(lines)
            elif holder.kind == "list" and holder.items:
                for line in lines:
                    self._splicer.add(holder, None, line, holder.items[-1])
            else:
                self._splicer.put(holder, Lines([*filter(None, [holder.value]), *lines]))
        if MAIN in new:
            self._extend("cards", new.pop(MAIN), root.items[cards - 1] if cards else root.items[-1])
        if new:
            self._extend("sections", new, root.items[-1])
        return self._splicer.splices()

    def _extend(self, key: str, values: Any, after: Part | None) -> None:
        """`after` is the key that this one follows, if it is new."""
        if self._root.kind != "mapping":
            raise refusal(self._file.name, f"a file that is only a list of cards has no place for {key}")
        if not (holder := self._key(key)):
            self._splicer.add(self._root, key, values, after)
        elif not holder.items:
            self._splicer.put(holder, values)
        else:
            for name, value in values.items():
                self._splicer.add(holder, name, value, holder.items[-1])
