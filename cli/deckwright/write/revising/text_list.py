"""Edits to a list of cards in plain text."""

from collections.abc import Iterator

from deckwright.model.ruleset import MAIN
from deckwright.write.revising.changes import Changes, Edit, line_starts, with_count


def list_edits(text: str, changes: Changes) -> Iterator[Edit]:
    starts, deck = line_starts(text), changes.before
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
