"""Splices for YAML and JSON. A comment is never taken out: one in a part that goes stays on a line of its own."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from deckwright.load.yaml.flow import as_json
from deckwright.model.values import jsonable, parse_number
from deckwright.write.splicing.parts import COMMENT, Part, Tree
from deckwright.write.splicing.spelling import Entries, Lines, Verbatim, after_key, block_entry, inline
from deckwright.write.splicing.text import FileText, Splice, refusal
from deckwright.write.splicing.values import origins, renamed, same


class _New(NamedTuple):
    # The item that it follows; None at the start.
    after: Part | None
    key: str | None
    value: Any


class _Lifted(str):
    """The lines of an item that moves. Only the later ones are indented."""


class TreeSplicer:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._file, self._text = tree, tree.file, tree.file.text
        self._splices: list[Splice] = []
        self._added: dict[Part, list[_New]] = {}
        # Each with whether the comment after it goes too.
        self._removed: dict[Part, bool] = {}

    def put(self, part: Part, value: Any) -> None:
        """Changes no more of the part than differs."""
        if same(part.value, value):
            return
        if part.items and value and part.kind == "mapping" and isinstance(value, dict):
            self._put_entries(part, value)
        elif part.items and value and part.kind == "list" and isinstance(value, list):
            self._put_items(part, value)
        else:
            self._replace(part, value)

    def add(self, holder: Part, key: str | None, value: Any, after: Part | None) -> None:
        self._check_unshared(holder)
        self._added.setdefault(holder, []).append(_New(after, key, value))

    def remove(self, item: Part) -> None:
        if not item.holder:
            raise refusal(self._file.name, "nothing would be left of it")
        self._check_unshared(item.holder, *item.walk())
        self._removed[item] = False

    def take(self, item: Part, value: str) -> str:
        """Removes a scalar from a list of lines, and gives its new value with its comment, to add to another."""
        self.remove(item)
        self._removed[item] = True
        return Verbatim(inline(value, quote=item.style) + self._text[item.end : self._file.line_end(item.end)])

    def splices(self) -> Iterator[Splice]:
        yield from self._splices
        holders = {*self._added, *(item.holder for item in self._removed if item.holder)}
        # Where several end together, what is added to the innermost comes first.
        for holder in sorted(holders, key=lambda holder: -len(list(_ancestry(holder)))):
            yield from (self._in_brackets if holder.in_brackets else self._in_lines)(holder)

    def _put_entries(self, mapping: Part, values: dict[str, Any]) -> None:
        items, old, after = {item.name: item for item in mapping.items}, mapping.value, None
        # At the top of a file, a new key has been given its usual place and not the old one's.
        for was, now in renamed(old, values, anywhere=not mapping.holder):
            if was in items and (label := items[was].key):
                self._check_unshared(mapping)
                self._splices.append(Splice(label.start, label.end, self._inline(now, mapping.in_brackets)))
                items[now] = items.pop(was)
        for key, value in values.items():
            if key in items:
                self.put(after := items[key], value)
            elif key not in old or not same(old[key], value):
                self.add(mapping, key, value, after or items.get("<<"))
        for key in items.keys() - values.keys() - {"<<"}:
            self.remove(items[key])

    def _put_items(self, holder: Part, values: Sequence[Any]) -> None:
        items = holder.items
        known = origins([item.value for item in items], values)
        order, kept = [known.get(at, -1) for at in range(len(values))], set(known.values())
        opcodes = SequenceMatcher(None, range(len(items)), order, autojunk=False).get_opcodes()
        for tag, start, end, new_start, new_end in opcodes:
            after, spare = items[start - 1] if start else None, [at for at in range(start, end) if at not in kept]
            for at, value in enumerate(values[new_start:new_end], new_start):
                if tag == "equal" or (spare and at not in known):
                    self.put(after := items[known[at] if tag == "equal" else spare.pop(0)], value)
                else:
                    self.add(holder, None, self._lifted(items[known[at]], value) if at in known else value, after)
            for at in spare:
                self.remove(items[at])

    def _lifted(self, item: Part, value: Any) -> Any:
        """Takes an item out, to be added elsewhere in its list: as it is written, with the comments above and in it."""
        start, end = self._tree.entry_start(item), self._file.line_end(item.end)
        if not item.holder or item.holder.in_brackets or not self._starts_a_line(start):
            self.remove(item)
            return value
        self._check_unshared(item.holder, *item.walk())
        self._splices.append(Splice(top := self._top(start), end + 1, ""))
        (inner := TreeSplicer(self._tree)).put(item, value)
        text = FileText(self._file.name, self._text.encode(), None).spliced(inner.splices()).decode()
        return _Lifted(text[top + self._column(start) : end - len(self._text)])

    def _top(self, start: int) -> int:
        """Of the comments just above an entry that starts a line."""
        comment, top = f"{self._indent(start)}#", self._file.line_start(start)
        while top and self._tree.outline.startswith(comment, above := self._file.line_start(top - 1)):
            top = above
        return top

    def _check_unshared(self, part: Part, *inner: Part) -> None:
        if shared := next((each for each in (*_ancestry(part), *inner) if each.is_aliased), None):
            reason = f"line {shared.position[0]} has an anchor (&), so other parts of the file would change with it"
            raise refusal(self._file.name, reason)

    def _replace(self, part: Part, value: Any) -> None:
        self._check_unshared(part, *part.walk())
        holder, start, end = part.holder, part.start, part.end
        in_brackets = bool(holder and holder.in_brackets)
        if part.style == "|" and isinstance(value, str) and (block := self._block_scalar(part, value)):
            self._splices.append(block)
            return
        if self._tree.is_json or in_brackets or not isinstance(value, list | dict):
            text = self._inline(value, in_brackets, part)
            text = f" {text}" if start == end else text
            if part.key and start == end and ":" not in self._tree.syntax[part.key.end : end]:
                start, end, text = part.key.end, part.key.end, f":{text}"
            elif part.key and "\n" in self._text[part.key.end : start]:
                start, text = part.key.end, f": {text}"
        elif part.key:
            start, text = part.key.end, f":{after_key(value, self._column(part.key.start))}"
        else:
            start = self._tree.entry_start(part)
            text = block_entry(None, value, self._column(start)) if holder else inline(value)
        line_end, comments = self._file.line_end(end), self._comments(start, end)
        line_break = "\n" + " " * self._column(self._tree.entry_start(part))
        if in_brackets:
            text, comments = text + "".join(f"  {comment}{line_break} " for comment in comments), []
        elif "\n" in text and not self._tree.is_json:
            # The comment after the old value stays on the first line of the new.
            first, _, later = text.partition("\n")
            text, end = f"{first}{self._text[end:line_end]}\n{later}", line_end
        self._splices.append(Splice(start, end, text))
        self._splices += [Splice(line_end, line_end, line_break + comment) for comment in comments]

    def _block_scalar(self, part: Part, value: str) -> Splice | None:
        start, lines = self._file.line_end(part.start), value.strip().split("\n")
        if not (first := re.match(r"\n+( +)", self._text[start : part.end])) or not "".join(lines).isprintable():
            return None
        return Splice(start, part.end, "".join(f"\n{first[1]}{line}" if line else "\n" for line in lines))

    def _inline(self, value: Any, in_brackets: bool, like: Part | None = None) -> str:
        if self._tree.is_json:
            is_spread = like and like.items and "\n" in self._text[like.start : like.end]
            indent = self._indent(like.start) if like else ""
            return as_json(jsonable(value), 2 if is_spread else None).replace("\n", f"\n{indent}")
        if like and like.kind == "scalar" and isinstance(value, str):
            is_figure = not like.style and parse_number(value) is not None and value.isascii()
            return value.strip() if is_figure else inline(value, in_brackets, like.style.strip("|>"))
        return inline(value, in_brackets)

    def _column(self, at: int) -> int:
        return at - self._file.line_start(at)

    def _indent(self, at: int) -> str:
        line = self._text[self._file.line_start(at) : at]
        return line[: len(line) - len(line.lstrip())]

    def _starts_a_line(self, at: int) -> bool:
        return len(self._indent(at)) == self._column(at)

    def _comments(self, start: int, end: int) -> list[str]:
        return [self._text[slice(*found.span())] for found in COMMENT.finditer(self._tree.outline, start, end)]

    def _in_lines(self, holder: Part) -> Iterator[Splice]:
        first = self._tree.entry_start(holder.items[0])
        indent = " " * self._column(first)
        is_spaced = not holder.holder and "\n\n" in self._tree.outline[holder.start : holder.end].strip()
        for after, key, value in self._added.get(holder, []):
            like = after or holder.items[0]
            if like.items and not like.in_brackets and type(value) in (dict, list) and (key is None or holder.holder):
                value = Entries(value) if isinstance(value, dict) else Lines(value) if like.kind == "list" else value
            text = value if isinstance(value, _Lifted) else block_entry(key, value, len(indent))
            if after:
                end = self._file.line_end(after.end) + 1
                yield Splice(end, end, "\n" * (is_spaced and "\n" in text) + f"{indent}{text}\n")
            elif self._starts_a_line(first):
                top = self._top(first) if key is None and like.items and holder.holder else first - len(indent)
                yield Splice(top, top, f"{indent}{text}\n")
            else:
                yield Splice(first, first, f"{text}\n{indent}")
        for index, item in enumerate(holder.items):
            if item not in self._removed:
                continue
            start, end = self._tree.entry_start(item), self._file.line_end(item.end)
            comments = [] if self._removed[item] else self._comments(start, end)
            following = holder.items[index + 1 : index + 2]
            if self._starts_a_line(start):
                yield Splice(start - len(indent), end + 1, "".join(f"{indent}{each}\n" for each in comments))
            elif not comments and self._is_next_in_line(item, following):
                yield Splice(start, self._tree.entry_start(following[0]), "")
            else:
                yield Splice(start, end, f"\n{indent}".join(comments))

    def _is_next_in_line(self, item: Part, following: list[Part]) -> bool:
        """Whether the next key can move up beside the dash, in this one's place."""
        if not following or following[0] in self._removed:
            return False
        is_followed = any(new.after is item for new in self._added.get(item.holder or item, []))
        return not is_followed and not self._text[item.end : self._tree.entry_start(following[0])].strip()

    def _in_brackets(self, holder: Part) -> Iterator[Splice]:
        syntax, items = self._tree.syntax, holder.items
        if not items or syntax[holder.end - 1] not in "]}":
            raise refusal(self._file.name, f"line {holder.position[0]} has no braces around a card's keys")
        limits = [*(self._tree.entry_start(item) for item in items[1:]), holder.end]
        commas = {item: syntax.find(",", item.end, limit) for item, limit in zip(items, limits, strict=True)}
        kept = [item for item in items if item not in self._removed]
        for anchor in (None, *kept):
            new = [each for each in self._added.get(holder, []) if self._kept_before(holder, each.after) is anchor]
            has_more = commas[items[-1]] >= 0 or (bool(kept) and anchor is not kept[-1])
            yield from self._after_item(holder, anchor, new, commas[anchor] if anchor else -1, has_more)
        for item in items:
            if item in self._removed:
                is_last = not kept or item.start > kept[-1].start
                yield self._without_item(item, max(item.end, commas[item] + 1), is_last)

    def _kept_before(self, holder: Part, after: Part | None) -> Part | None:
        earlier = holder.items[: holder.items.index(after) + 1] if after else []
        return next((item for item in reversed(earlier) if item not in self._removed), None)

    def _after_item(
        self, holder: Part, anchor: Part | None, new: list[_New], comma: int, has_more: bool
    ) -> Iterator[Splice]:
        """`anchor` is None for the opening bracket. `has_more`: a comma is needed after the last that is added."""
        if not new and (has_more or comma < 0):
            return
        like, syntax = anchor or holder.items[0], self._tree.syntax
        end = anchor.end if anchor else len(syntax[: self._tree.entry_start(like)].rstrip())
        start, line_end = self._tree.entry_start(like), self._file.line_end(end)
        texts = [self._bracketed(each, like) for each in new]
        gap = f"\n{self._indent(start)}" if self._starts_a_line(start) else " "
        is_comment_next = "#" in self._tree.outline[end:line_end] and not syntax[end:line_end].strip(", ")
        if new and is_comment_next and comma < line_end:
            gap = f"\n{self._indent(start) if gap != ' ' else ' ' * self._column(start)}"
            yield Splice(end, end, "," if anchor and comma < 0 else "")
            yield Splice(line_end, line_end, gap + f",{gap}".join(texts) + "," * has_more)
        elif anchor:
            yield Splice(end, end, "".join(f",{gap}{text}" for text in texts))
            yield from [Splice(comma, comma + 1, "")] if comma >= 0 and not has_more else []
        elif gap == " ":
            yield Splice(end, end, ", ".join(texts) + ", " * has_more)
        else:
            yield Splice(end, end, gap + f",{gap}".join(texts) + "," * has_more)

    def _bracketed(self, new: _New, like: Part) -> str:
        value = self._inline(new.value, True, like if like.items else None)
        return value if new.key is None else f"{self._inline(new.key, True)}: {value}"

    def _without_item(self, item: Part, end: int, is_last: bool) -> Splice:
        start, line_end = self._tree.entry_start(item), self._file.line_end(end)
        line_start, indent = self._file.line_start(start), self._indent(start)
        comments = "".join(f"{comment}\n{indent} " for comment in self._comments(start, end))
        if self._starts_a_line(start) and not comments and not self._text[end:line_end].strip():
            return Splice(line_start, line_end + 1, "")
        if is_last and not comments and not self._starts_a_line(start):
            return Splice(len(self._text[:start].rstrip(" ")), end, "")
        spaces = len(self._text[end:line_end]) - len(self._text[end:line_end].lstrip(" "))
        is_alone = self._starts_a_line(start) and not self._tree.syntax[end:line_end].strip()
        keeps_spaces = (is_last or self._text[end + spaces] == "#") and not is_alone
        return Splice(start, end if keeps_spaces else end + spaces, f" {comments}" if comments else "")


def _ancestry(part: Part | None) -> Iterator[Part]:
    while part:
        yield part
        part = part.holder
