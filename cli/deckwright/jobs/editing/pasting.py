"""A deck as text to paste elsewhere, and what a pasted list would do to one."""

import re
from dataclasses import dataclass, replace

from deckwright.jobs.editing.standing import with_copies
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import Finding, errors_in
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN
from deckwright.write.decks import as_text, as_yaml, written_deck
from deckwright.write.splicing.cards.written import is_defined_in

_PASTED = "the pasted list"


@dataclass(frozen=True)
class BadLine:
    """`number` is 0 for a fault of no one line. `mended` has, for each word that may be meant, the line with it."""

    number: int
    finding: Finding
    mended: dict[str, str]


def as_list(deck: Deck) -> str:
    """Without the files that it names. The cards that it defines itself bring their definitions along."""
    played = replace(deck, entries=[entry for entry in deck.entries if entry.count])
    written = written_deck(played, deck.at.source.folder, lambda card: is_defined_in(deck, card))
    written.head = {"choices": deck.choices} if deck.choices else {}
    has_definitions = any(line.defines and line.fields.keys() != {"name"} for line in written.lines)
    return (as_yaml(written).removeprefix(b"format: 1\n") if has_definitions else as_text(written)).decode()


def with_list(loader: Loader, deck: Deck, text: str, section: str, replaces: bool) -> tuple[Deck, list[BadLine]]:
    """The deck with the list's sound lines. Those under no heading go to `section`."""
    file = card_file_from(_PASTED, text.encode("utf-8", "replace"))
    # The list means this deck's cards, whatever files it names.
    file.pools, file.source.folder = [], deck.at.source.folder
    defines_cards = any(is_defined_in(deck, card) for card in deck.copies())
    pools = [*map(str, deck.pool_files), *([deck.file] if defines_cards else [])]
    pasted = replace(loader, pools=pools, choices={}).deck_under(deck.ruleset, file)
    misspelt_choices = (found for found in pasted.choice_findings if "does not choose" not in found.message)
    faults = [found for found in errors_in([*pasted.findings, *misspelt_choices]) if _is_in_list(found)]
    faulty = {(found.card, found.id) for found in faults}
    known = {(card.name, card.id): card for card in deck.copies()}
    own = {card: replace(card, at=deck.at) for card in pasted.copies() if card.at.source.name == _PASTED}
    deck = replace(deck, entries=[]) if replaces else deck
    for entry in pasted.entries:
        if not entry.card.unreadable and (key := (entry.card.name, entry.card.id)) not in faulty:
            where = section if entry.section == MAIN and not pasted.section_places else entry.section
            deck = with_copies(deck, known.get(key) or own.get(entry.card, entry.card), where, entry.count)
    stated = {name: value for name, value in pasted.choices.items() if value != deck.ruleset.spec.choices[name].default}
    return replace(deck, choices=deck.choices | stated), [_bad_line(found, text) for found in faults]


def _is_in_list(finding: Finding) -> bool:
    return finding.at is None or finding.at.source.name == _PASTED


def _bad_line(finding: Finding, text: str) -> BadLine:
    number = finding.at.source.file_line(finding.at.line) if finding.at and finding.at.line else 0
    line = "".join(text.split("\n")[number - 1 : number])
    words = (finding.card if finding.rule == "unknown-card" else None, isinstance(finding.at, Node) and finding.at.text)
    wrong = next((word for word in words if word and word in line), None)
    meant = re.findall(r'"([^"]+)"', finding.hint or "") if (finding.hint or "").startswith("Did you mean") else []
    mended = {word: line.replace(wrong, word, 1) for word in meant if wrong}
    return BadLine(number, replace(finding, at=None, hint=None if mended else finding.hint), mended)
