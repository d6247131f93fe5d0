"""Edits to a list of cards in plain text."""

import re
from collections.abc import Iterator

from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.write.revising.changes import Changes, Edit, line_starts, names_choice, with_count

_PAIR = re.compile(r"^[ \t]*([^\W\d][\w -]*?)[ \t]*:[ \t]*(\S.*)", re.MULTILINE)


def list_edits(text: str, changes: Changes) -> Iterator[Edit]:
    starts, deck = line_starts(text), changes.before
    pairs = list(_PAIR.finditer(text))
    after_head = max((pair.end() + 1 for pair in pairs if pair[1].lower() in ("game", "name", "pool")), default=0)
    for name, value in changes.chosen.items():
        written = " ".join(show(value).split())
        pair = next((each for each in pairs if names_choice(each[1], name, deck)), None)
        yield Edit(*pair.span(2), written) if pair else Edit(after_head, after_head, f"{name}: {written}\n")
    for entry, count in changes.recounted.items():
        start, end = starts[entry.at.line - 1 : entry.at.line + 1]
        card = start + entry.at.column - 1
        yield Edit(card, end - 1, with_count(text[card : end - 1], entry, count)) if count else Edit(start, end, "")
    last_lines = {entry.section: entry.at for entry in deck.entries}
    for section in dict.fromkeys(line.section for line in changes.added):
        new = [f"{line.count} {line.label}\n" for line in changes.added if line.section == section]
        if at := last_lines.get(section) or deck.section_places.get(section):
            # An `SB:` before the last card of the section is needed before these too.
            prefix = text[starts[at.line - 1] :][: at.column - 1]
            yield Edit(starts[at.line], starts[at.line], "".join(prefix + line for line in new))
        else:
            heading = "Deck" if section == MAIN else section.capitalize()
            yield Edit(len(text), len(text), f"\n{heading}\n{''.join(new)}")
