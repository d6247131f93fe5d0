"""Edits to the lists of cards, and the choices, in a YAML or JSON file."""

from collections.abc import Iterator
from typing import Any

import yaml

from deckwright.load.yaml.flow import as_json, flow
from deckwright.model.deck import Entry
from deckwright.model.names import field_key
from deckwright.model.ruleset import MAIN
from deckwright.model.values import jsonable
from deckwright.write.decks import as_item
from deckwright.write.revising.changes import CannotReviseError, Changes, Edit, names_choice, with_count


class YamlEditor:
    """Works on PyYAML's own nodes, since those know where they end."""

    def __init__(self, text: str, changes: Changes, is_json: bool) -> None:
        self._text = text
        self._changes = changes
        self._ruleset = changes.before.ruleset
        self._write = (lambda value: as_json(jsonable(value))) if is_json else flow
        try:
            self._root: Any = yaml.compose(text, yaml.CBaseLoader)
        except yaml.YAMLError:
            raise CannotReviseError from None

    def edits(self) -> Iterator[Edit]:
        recounted = {
            (entry.at.line, entry.at.column): (entry, count) for entry, count in self._changes.recounted.items()
        }
        redefined = {(entry.at.line, entry.at.column): line for entry, line in self._changes.redefined.items()}
        yield from self._choices()
        lists = dict(self._lists(self._root, MAIN))
        for section in dict.fromkeys([*lists, *(line.section for line in self._changes.added)]):
            new = [self._write(as_item(line)) for line in self._changes.added if line.section == section]
            if section not in lists:
                yield self._new_section(section, new)
                continue
            items: list[tuple[Any, str | None]] = []
            for item in lists[section].value:
                place = item.start_mark.line + 1, item.start_mark.column + 1
                entry, count = recounted.pop(place, (None, 1))
                text = self._recounted(item, entry, count) if count else None
                if line := redefined.pop(place, None):
                    if "#" in (text or ""):
                        raise CannotReviseError
                    text = self._write(as_item(line))
                items.append((item, text))
            yield from (self._in_brackets if lists[section].flow_style else self._in_lines)(lists[section], items, new)
        if recounted or redefined:
            raise CannotReviseError

    def _choices(self) -> Iterator[Edit]:
        if not (chosen := dict(self._changes.chosen)):
            return
        if not isinstance(root := self._root, yaml.MappingNode):
            raise CannotReviseError
        holder = next((value for key, value in root.value if field_key(key.value) == "choices"), None)
        if holder is not None and not (isinstance(holder, yaml.MappingNode) and holder.value):
            raise CannotReviseError
        for key, value in [*root.value, *(holder.value if holder else [])]:
            if name := next((each for each in chosen if names_choice(key.value, each, self._changes.before)), None):
                yield Edit(key.end_mark.index, self._end(value), f": {self._write(chosen.pop(name))}")
        if chosen and holder:
            yield self._pairs_before(holder.value[0][0], holder, chosen)
        elif chosen:
            cards = (key for key, _ in root.value if field_key(key.value) in ("cards", "sections"))
            yield self._pairs_before(next(cards, root.value[-1][0]), root, {"choices": chosen})

    def _pairs_before(self, key: Any, holder: Any, pairs: dict[str, Any]) -> Edit:
        start, indent = key.start_mark.index, " " * key.start_mark.column
        on_a_line = f"\n{indent}" if self._text[:start].endswith(f"\n{indent}") or not holder.flow_style else " "
        after = f",{on_a_line}" if holder.flow_style else on_a_line
        return Edit(
            start, start, "".join(f"{self._write(name)}: {self._write(value)}{after}" for name, value in pairs.items())
        )

    def _lists(self, node: Any, section: str) -> Iterator[tuple[str, Any]]:
        if isinstance(node, yaml.SequenceNode):
            yield section, node
        for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
            is_holder = field_key(key.value) in ("cards", "sections")
            if inner := MAIN if is_holder else self._ruleset.section_named(key.value):
                yield from self._lists(value, inner)

    def _end(self, node: Any) -> int:
        """A block ends only where the next thing starts, past any comments."""
        if isinstance(node, yaml.ScalarNode) or node.flow_style:
            return len(self._text[: node.end_mark.index].rstrip())
        return self._end(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])

    def _recounted(self, item: Any, entry: Entry | None, count: int) -> str:
        start, end = item.start_mark.index, self._end(item)
        if entry is None:
            return self._text[start:end]
        if isinstance(item, yaml.ScalarNode):
            return self._text[start:end].replace(item.value, with_count(item.value, entry, count), 1)
        meanings = [self._ruleset.card_keys.get(field_key(key.value)) for key, _ in item.value]
        if "count" in meanings or meanings == [None]:
            _, value = item.value[meanings.index("count") if "count" in meanings else 0]
            return f"{self._text[start : value.start_mark.index]}{count}{self._text[self._end(value) : end]}"
        pair = f"{self._write('count')}: {count}"
        if not item.flow_style:
            return f"{pair}\n{' ' * item.start_mark.column}{self._text[start:end]}"
        after_first = self._end(item.value[0][1])
        return f"{self._text[start:after_first]}, {pair}{self._text[after_first:end]}"

    def _in_lines(self, holder: Any, items: list[tuple[Any, str | None]], new: list[str]) -> Iterator[Edit]:
        for item, text in items:
            start, end = item.start_mark.index, self._end(item)
            line_end = self._text.index("\n", end) + 1
            yield Edit(self._text.rfind("\n", 0, start) + 1, line_end, "") if text is None else Edit(start, end, text)
        indent = " " * (items[0][0].start_mark.column - 2)
        yield Edit(line_end, line_end, "".join(f"{indent}- {text}\n" for text in new))

    def _in_brackets(self, holder: Any, items: list[tuple[Any, str | None]], new: list[str]) -> Iterator[Edit]:
        if not new and all(text == self._text[item.start_mark.index : self._end(item)] for item, text in items):
            return
        if not items:
            yield Edit(holder.start_mark.index + 1, holder.start_mark.index + 1, ", ".join(new))
            return
        starts, ends = [item.start_mark.index for item, _ in items], [self._end(item) for item, _ in items]
        if any("#" in self._text[end:start] for end, start in zip(ends, starts[1:], strict=False)):
            raise CannotReviseError
        lead = self._text[holder.start_mark.index + 1 : starts[0]]
        separator = f",\n{' ' * items[0][0].start_mark.column}" if "\n" in lead else ", "
        yield Edit(starts[0], ends[-1], separator.join([*(text for _, text in items if text is not None), *new]))

    def _new_section(self, section: str, new: list[str]) -> Edit:
        if self._root.flow_style or not isinstance(self._root, yaml.MappingNode):
            raise CannotReviseError
        name = "cards" if section == MAIN else section
        holders = (value for key, value in self._root.value if field_key(key.value) == "sections")
        inner = [pair for holder in holders if isinstance(holder, yaml.MappingNode) for pair in holder.value]
        for key, value in [*self._root.value, *inner]:
            if field_key(key.value) == field_key(name) and value.value == "":
                end, indent = self._text.index("\n", key.end_mark.index) + 1, " " * key.start_mark.column
                return Edit(end, end, "".join(f"{indent}  - {text}\n" for text in new))
        lines = "".join(f"  - {text}\n" for text in new)
        return Edit(len(self._text), len(self._text), f"{flow(name)}:\n{lines}")
