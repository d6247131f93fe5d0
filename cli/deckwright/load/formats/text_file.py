"""Deck lists as sites and game clients export them, and as people paste them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from deckwright.load.formats.card_lines import SECTION_WORDS, readings, without_bullet
from deckwright.load.formats.listing import CardFile, IsCard, Line, Listing, empty_file, in_no_pool
from deckwright.load.formats.table_file import TableFile, looks_like_table
from deckwright.model import limits
from deckwright.model.finding import Finding, past_limit
from deckwright.model.names import field_key, misspelling_of, quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN, Ruleset, spellings
from deckwright.model.source import Position, Source

_COMMENT = re.compile(r"(?:#+|//+)\s*(.*)")
_KEY_AND_VALUE = re.compile(r"([^\W\d][\w -]{0,30}?)\s*:\s*(\S.*)")
_HEADING = re.compile(
    r"(?P<open>[\[=*-]*)\s*(?P<title>[^\W\d][^:()\[\]]{0,40}?)\s*(?P<colon>:?)\s*"
    r"(?:[(\[](?P<count>[0-9]{1,6})(?: cards?)?[)\]])?\s*(?P<close>:?[\]=*-]*:?)",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=*_~¯‾–—─━═ ]{3,}")
# Lines that programs write for their own use.
_BOOKKEEPING = re.compile(
    r"LAYOUT (?:MAIN|SIDEBOARD):.*|AUTHOR:.*|\[metadata\]|(?:total|total cards) ?:? [0-9]+(?: "
    r"cards)?|[0-9]+ cards(?: total)?",
    re.IGNORECASE,
)
# A block of a program's own lines: what opens it, and what each line in it looks like.
_OWN_BLOCKS = {"[metadata]": re.compile(r"[\w ]+=.*"), "about": re.compile(r"Name .*")}


class TextFile(CardFile):
    is_plain_text = True

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        if not source.text.strip():
            raise empty_file(source)
        lines = source.lines
        # Room is left for a heading or a comment to each card.
        if len(lines) - lines.count("") > 2 * limits.POOL_CARDS:
            raise past_limit(Position(source), "The file has", limits.POOL_CARDS, "cards")
        self._lines = [
            Node(source, number, len(line) - len(line.lstrip()) + 1, line.strip(), "quoted")
            for number, line in enumerate(lines, 1)
            if line or lines[number - 2]
        ]
        self._settled: set[int] = set()
        self._pairs = [
            (match[1], _tail(node, match[2]).under(node.holding(match[1])))
            for node in self._lines
            if ":" in node.text and (match := _KEY_AND_VALUE.fullmatch(node.text))
        ]
        self._read_leading_lines()

    def _read_leading_lines(self) -> None:
        for node in self._lines:
            if not node.text or _COMMENT.match(node.text):
                continue
            if not (match := _KEY_AND_VALUE.fullmatch(node.text)):
                return
            key, value = field_key(match[1]), _tail(node, match[2])
            if key == "game":
                self.game = value
            elif key == "name":
                self.name = value.text
            elif key == "pool":
                self.pools.append(value)
            elif (key, value.text) != ("format", "1"):
                continue
            self._settled.add(node.line)

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        if self.shape or looks_like_table(self.source, ruleset):
            return TableFile(self.source, self.shape).listing(ruleset, is_card)
        choices = spellings(ruleset.spec.choices)
        chosen = {
            key: value
            for key, value in self._pairs
            if (ruleset.choice_named(key) or misspelling_of(key, choices)) and not is_card(f"{key}: {value.text}")
        }
        settled = self._settled | {value.line for value in chosen.values()}
        listing = _ListReader(ruleset, is_card).read([node for node in self._lines if node.line not in settled])
        listing.choices = chosen
        return listing


def _tail(node: Node, text: str) -> Node:
    return Node(node.source, node.line, node.column + len(node.text) - len(text), text, node.style)


@dataclass
class _Heading:
    node: Node
    title: str
    count: int | None
    copies_below: int = 0


class _ListReader:
    def __init__(self, ruleset: Ruleset, is_card: IsCard) -> None:
        self._ruleset = ruleset
        self._is_card = is_card
        self._listing = Listing()
        self._section: Node | None = None
        # The copies that the section's heading still promises, if it gave a number.
        self._promised: int | None = None
        self._grouping: _Heading | None = None
        self._section_comment: Node | None = None
        self._is_arranged = False
        self._block_starts: list[int] = []

    def read(self, nodes: list[Node]) -> Listing:
        own_block, after_blank = None, True
        for node, below in pairwise([*nodes, nodes[-1].holding("")] if nodes else []):
            text = node.text
            if not text:
                after_blank = True
            elif (own_block and own_block.fullmatch(text)) or (
                not self._is_card(text) and (own_block := _OWN_BLOCKS.get(text.lower()))
            ):
                continue
            elif self._read_line(node, _underlines(below.text, text)):
                self._block_starts += [len(self._listing.lines) - 1] * after_blank
                own_block, after_blank = None, False
        self._check_grouping()
        self._split_two_blocks()
        self._check_section_comment()
        return self._listing

    def _read_line(self, node: Node, is_underlined: bool) -> bool:
        """True if the line is a card."""
        text, section = node.text, self._section
        heading = _heading(node)
        if heading and self._ruleset.section_named(heading.title):
            self._start_section(heading)
            return False
        if not self._is_card(without_bullet(text)):
            if comment := _COMMENT.match(text):
                self._note_comment(_tail(node, comment[1]))
                return False
            if _RULE.fullmatch(text) or _BOOKKEEPING.fullmatch(text):
                return False
            is_underlined = is_underlined and not any(self._is_card(each.name) for each in readings(text))
            if heading and self._read_other_heading(heading, is_underlined):
                return False
            if (prefixed := _KEY_AND_VALUE.fullmatch(text)) and self._is_section_word(prefixed[1]):
                self._is_arranged, section = True, node.holding(prefixed[1])
                if prefixed[2].isdigit() and not self._is_card(prefixed[2]):
                    self._start_section(_Heading(node, prefixed[1], int(prefixed[2][:6])))
                    return False
                node = _tail(node, prefixed[2])
        self._add_card(node, section)
        return True

    def _is_section_word(self, word: str) -> bool:
        return bool(self._ruleset.section_named(word)) or field_key(word) in SECTION_WORDS

    def _start_section(self, heading: _Heading) -> None:
        self._check_grouping()
        self._section, self._promised, self._is_arranged = heading.node.holding(heading.title), heading.count, True
        self._listing.headings.append(self._section)

    def _read_other_heading(self, heading: _Heading, is_underlined: bool) -> bool:
        """A heading that names none of the game's sections: a mistake, or a grouping such as `Creatures (24)`."""
        if self._is_section_word(heading.title) or misspelling_of(
            heading.title, spellings(self._ruleset.spec.sections)
        ):
            self._start_section(heading)
            return True
        text = " ".join(heading.node.text.split())
        if (heading.title == text and not is_underlined) or (text[0] in "-*" and text[-1] not in "-*:)"):
            return False
        self._check_grouping()
        if self._is_card(heading.title) and heading.count is not None:
            message = f"{quote(heading.node.text)} could be a heading or {heading.count} copies of a card."
            hint = f"Write `{heading.count} {heading.title}` for the card, or put # before a heading."
            self._listing.findings.append(Finding("ambiguous-card", message, hint, heading.node))
            self._listing.incomplete = True
            return True
        self._grouping, self._is_arranged = heading, True
        current = self._section and self._ruleset.section_named(self._section.text)
        is_fixed = current and self._ruleset.spec.sections[current].fixed
        if is_fixed or (self._promised is not None and self._promised <= 0):
            self._section = self._promised = None
        return True

    def _add_card(self, node: Node, section: Node | None) -> None:
        self._listing.lines.append(Line(node, section))
        counts = (int(copies) for copies, *_ in readings(node.text) if copies and copies.isdigit())
        copies = 1 if self._is_card(node.text) else next(counts, 1)
        if self._grouping:
            self._grouping.copies_below += copies
        if self._promised is not None:
            self._promised -= copies

    def _check_grouping(self) -> None:
        """`Forrest (24)` may be a misspelt card, if the cards under it do not bear it out as a heading."""
        heading, self._grouping = self._grouping, None
        if heading and heading.count not in (None, heading.copies_below):
            message = (
                f"{quote(heading.node.text)} is read as a heading, "
                f"but the cards under it come to {heading.copies_below}."
            )
            hint = f"If it is a card, write `{heading.count} {heading.title}`."
            self._listing.findings.append(Finding("syntax", message, hint, heading.node, "warning"))

    def _note_comment(self, node: Node) -> None:
        heading = _heading(node)
        if heading and self._ruleset.section_named(heading.title) not in (None, MAIN):
            self._section_comment = node.holding(heading.title)

    def _check_section_comment(self) -> None:
        if not (comment := self._section_comment):
            return
        following = next((line for line in self._listing.lines if line.node.line > comment.line), None)
        if following and following.section is None and not any(each.tags for each in readings(following.node.text)):
            message = f"{quote(comment.text)} is a comment, so the cards under it are in the main section."
            hint = "To start that section, remove the # or //."
            self._listing.findings.append(Finding("unknown-section", message, hint, comment, "warning"))

    def _split_two_blocks(self) -> None:
        lines = self._listing.lines
        if self._is_arranged or len(self._block_starts) != 2:
            return
        sections = self._ruleset.spec.sections
        spare = [name for name, part in sections.items() if name != MAIN and not part.fixed and not part.ignore]
        target = self._ruleset.section_named("sideboard") or (spare[0] if len(spare) == 1 else None)
        if target:
            start = self._block_starts[1]
            heading = lines[start].node.holding(target)
            lines[start:] = [Line(line.node, heading) for line in lines[start:]]
            self._listing.headings.append(heading)
            self._listing.notes.append(
                f"The cards after the blank line, from line {heading.line}, are read as the {target}."
            )


def _underlines(rule: str, line: str) -> bool:
    """A rule of any other length may just part the cards above it from those below."""
    return (len(rule) == len(line) or line.isupper()) and bool(_RULE.fullmatch(rule))


def _heading(node: Node) -> _Heading | None:
    match = _HEADING.fullmatch(" ".join(node.text.split())) if len(node.text) < 80 else None
    return _Heading(node, match["title"], int(match["count"]) if match["count"] else None) if match else None
